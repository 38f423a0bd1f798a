import type { KubeClient } from '@/lib/kube/client';
import { discover } from '@/lib/kube/discovery';
import { unless } from '@/lib/kube/errors';
import type { KubeObject, Resource } from '@/lib/kube/types';
import { STAND_IN_WRITE } from './cache';
import { waitFor } from './wait';

export const CRDS: Resource = {
  group: 'apiextensions.k8s.io',
  version: 'v1',
  plural: 'customresourcedefinitions',
};

export type Schema = Record<string, unknown>;

export interface Crd {
  apiVersion: string;
  kind: string;
  metadata: { name: string };
  spec: {
    group: string;
    scope: string;
    names: { kind: string; plural: string; shortNames?: string[] };
    versions: ({ name: string; served: boolean; storage: boolean } & Record<string, unknown>)[];
    conversion?: object;
  };
}

/** Shorthands for OpenAPI schemas. Spread one to add to it: `{ ...schema.string, default: 'None' }`. */
export const schema = {
  string: { type: 'string' },
  integer: { type: 'integer' },
  boolean: { type: 'boolean' },
  time: { type: 'string', format: 'date-time' },
  quantity: {
    anyOf: [{ type: 'integer' }, { type: 'string' }],
    pattern: String.raw`^[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$`,
    'x-kubernetes-int-or-string': true,
  },
  /** An object whose fields are kept unchecked. */
  anything: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  oneOf: (...values: string[]): Schema => ({ type: 'string', enum: values }),
  list: (items: Schema): Schema => ({ type: 'array', items }),
  map: (values: Schema): Schema => ({ type: 'object', additionalProperties: values }),
  object: (properties: Record<string, Schema>, required?: string[]): Schema => ({
    type: 'object',
    properties,
    required,
  }),
};

export interface CrdOutline {
  resource: Resource;
  kind: string;
  namespaced: boolean;
  shortNames?: string[];
  /** The top-level fields. With a `status` among them, it is a subresource. */
  fields: Record<string, Schema>;
  /** What `kubectl get` prints: heading to JSON path. */
  columns?: Record<string, string>;
}

export function defineCrd({ resource, kind, namespaced, shortNames, fields, columns }: CrdOutline): Crd {
  const { group, version, plural } = resource;
  const additionalPrinterColumns = columns && [
    ...Object.entries(columns).map(([name, jsonPath]) => ({ name, jsonPath, type: 'string' })),
    { name: 'Age', jsonPath: '.metadata.creationTimestamp', type: 'date' },
  ];
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: namespaced ? 'Namespaced' : 'Cluster',
      names: { kind, plural, shortNames },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          schema: { openAPIV3Schema: schema.object(fields) },
          subresources: fields.status && { status: {} },
          additionalPrinterColumns,
        },
      ],
    },
  };
}

function storedResource({ spec }: Crd): Resource {
  const version = spec.versions.find(({ storage }) => storage)?.name ?? '';
  return { group: spec.group, version, plural: spec.names.plural };
}

/** Resolves once each is served and shows in discovery. */
export async function installCrds(kube: KubeClient, crds: Crd[]): Promise<void> {
  await Promise.all(
    crds.map(async (crd) => {
      await kube.apply(CRDS, crd.metadata, crd, { ...STAND_IN_WRITE, force: true });
      const resource = storedResource(crd);
      await waitFor(
        `the CRD ${crd.metadata.name}`,
        async () =>
          (await discover(kube, { ...resource, versions: [resource.version] })) && kube.list(resource),
      );
    }),
  );
}

/** Removes the CRDs of `domain` and of the groups below it, with their objects. No controller need be up. */
export async function removeCrds(kube: KubeClient, domain: string): Promise<void> {
  const crds = (await kube.list<Crd>(CRDS)).filter(({ spec }) => `.${spec.group}`.endsWith(`.${domain}`));
  await Promise.all(
    crds.map(async (crd) => {
      const resource = storedResource(crd);
      for (const { metadata } of await kube.list<KubeObject>(resource)) {
        if (!metadata.finalizers?.length) continue;
        await unless(
          kube.patch(resource, metadata, { metadata: { finalizers: null } }, STAND_IN_WRITE),
          'notFound',
        );
      }
      await kube.delete(CRDS, crd.metadata);
      await waitFor(
        `${crd.metadata.name} to go`,
        async () => !(await unless(kube.get(CRDS, crd.metadata), 'notFound')),
      );
    }),
  );
}
