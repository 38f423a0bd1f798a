import { z } from 'zod';
import type { ObjectMeta, Resource } from './types';

/** An object that `sluice install` adds to a cluster. */
export interface AddOn {
  resource: Resource;
  object: {
    apiVersion: string;
    kind: string;
    metadata: { name: string } & Partial<ObjectMeta>;
    spec: object;
  };
}

export const SLUICE_API = { group: 'sluice.dev', version: 'v1alpha1' };
export const DEFINITIONS: Resource = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  plural: 'customresourcedefinitions',
};

/** Preserving unknown fields lets a newer Sluice write new ones before the CRD is upgraded. */
function structuralSchema(schema: z.ZodType, keepsUnknown: boolean): object {
  const structural = z.toJSONSchema(schema, {
    target: 'openapi-3.0',
    io: 'input',
    override: ({ jsonSchema }) => {
      delete jsonSchema.propertyNames;
      if (jsonSchema.type === 'integer')
        Object.assign(jsonSchema, { minimum: undefined, maximum: undefined });
    },
  });
  return { ...structural, ...(keepsUnknown && { 'x-kubernetes-preserve-unknown-fields': true }) };
}

interface Definition {
  kind: string;
  plural: string;
  description: string;
  spec: z.ZodType;
  status: z.ZodType;
  /** Heading to JSON path. */
  columns: Record<string, string>;
  /** For `-o wide`. */
  wideColumns?: Record<string, string>;
  /** People write its spec, so a misspelt field is refused, and the status is a subresource. */
  declarative?: boolean;
  /** Keywords for the schema of the whole object, such as rules that read both spec and status. */
  whole?: object;
}

export function customResourceDefinition({
  kind,
  plural,
  description,
  spec,
  status,
  columns,
  wideColumns = {},
  declarative = false,
  whole,
}: Definition): AddOn {
  const version = {
    name: SLUICE_API.version,
    served: true,
    storage: true,
    ...(declarative && { subresources: { status: {} } }),
    schema: {
      openAPIV3Schema: {
        type: 'object',
        description,
        required: ['spec'],
        properties: { spec: structuralSchema(spec, !declarative), status: structuralSchema(status, true) },
        ...whole,
      },
    },
    additionalPrinterColumns: [
      ...Object.entries(columns).map(([name, jsonPath]) => ({ name, jsonPath, type: 'string' })),
      { name: 'Age', jsonPath: '.metadata.creationTimestamp', type: 'date' },
      ...Object.entries(wideColumns).map(([name, jsonPath]) => ({
        name,
        jsonPath,
        type: 'string',
        priority: 1,
      })),
    ],
  };
  return {
    resource: DEFINITIONS,
    object: {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: `${plural}.${SLUICE_API.group}`, labels: { 'app.kubernetes.io/part-of': 'sluice' } },
      spec: {
        group: SLUICE_API.group,
        scope: 'Cluster',
        names: { kind, plural, singular: kind.toLowerCase(), categories: ['sluice'] },
        versions: [version],
      },
    },
  };
}
