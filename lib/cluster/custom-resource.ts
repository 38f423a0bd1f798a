import { z } from 'zod';
import type { Resource } from '@/lib/kube/types';
import type { AddOn } from '@/lib/schedulers/scheduler';

export const SLUICE_API = { group: 'sluice.dev', version: 'v1alpha1' };
export const DEFINITIONS: Resource = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  plural: 'customresourcedefinitions',
};

/** Unknown fields are kept, so that a later Sluice can add some before the CRD is upgraded. */
function structuralSchema(schema: z.ZodType): object {
  const structural = z.toJSONSchema(schema, {
    target: 'openapi-3.0',
    io: 'input',
    override: ({ jsonSchema }) => {
      delete jsonSchema.propertyNames;
      if (jsonSchema.type === 'integer')
        Object.assign(jsonSchema, { minimum: undefined, maximum: undefined });
    },
  });
  return { ...structural, 'x-kubernetes-preserve-unknown-fields': true };
}

interface Definition {
  kind: string;
  plural: string;
  description: string;
  spec: z.ZodType;
  status: z.ZodType;
  /** Heading to JSON path. */
  columns: Record<string, string>;
}

export function customResourceDefinition({
  kind,
  plural,
  description,
  spec,
  status,
  columns,
}: Definition): AddOn {
  const version = {
    name: SLUICE_API.version,
    served: true,
    storage: true,
    schema: {
      openAPIV3Schema: {
        type: 'object',
        description,
        required: ['spec'],
        properties: { spec: structuralSchema(spec), status: structuralSchema(status) },
      },
    },
    additionalPrinterColumns: [
      ...Object.entries(columns).map(([name, jsonPath]) => ({ name, jsonPath, type: 'string' })),
      { name: 'Age', jsonPath: '.metadata.creationTimestamp', type: 'date' },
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
