import { isDeepStrictEqual } from 'node:util';
import type { Crd } from '@/sandbox/support/crds';

interface Schema {
  type?: string;
  default?: unknown;
  enum?: string[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  additionalProperties?: Schema;
}

function compare(path: string, ours: Schema | undefined, theirs: Schema | undefined): string[] {
  if (!ours) return [];
  if (!theirs) return [`${path} does not exist upstream`];
  const differs = {
    type: ours.type !== theirs.type,
    default: ours.default !== undefined && !isDeepStrictEqual(ours.default, theirs.default),
    enum: !!ours.enum && !isDeepStrictEqual(ours.enum.toSorted(), theirs.enum?.toSorted()),
    required: !!ours.required?.some((field) => !theirs.required?.includes(field)),
  };
  return [
    ...Object.entries(differs).flatMap(([aspect, isDifferent]) =>
      isDifferent ? [`${path} differs in ${aspect}`] : [],
    ),
    ...Object.entries(ours.properties ?? {}).flatMap(([field, each]) =>
      compare(`${path}.${field}`, each, theirs.properties?.[field]),
    ),
    ...compare(`${path}[]`, ours.items, theirs.items),
    ...compare(`${path}.*`, ours.additionalProperties, theirs.additionalProperties),
  ];
}

function outline({ spec }: Crd, versionName: string) {
  const version = spec.versions.find(({ name }) => name === versionName) as
    { schema: { openAPIV3Schema: Schema }; subresources?: { status?: object } } | undefined;
  const shape = {
    scope: spec.scope,
    kind: spec.names.kind,
    statusSubresource: !!version?.subresources?.status,
  };
  return { shape, schema: version?.schema.openAPIV3Schema };
}

/** Where our CRDs say something that upstream's do not. They may leave fields and rules out. */
export function disagreements(ours: Crd[], upstream: Crd[]): string[] {
  return ours.flatMap((crd) => {
    const { name } = crd.metadata;
    const version = crd.spec.versions[0]?.name ?? '';
    const counterpart = upstream.find(({ metadata }) => metadata.name === name);
    if (!counterpart) return [`${name} does not exist upstream`];
    const [mine, theirs] = [outline(crd, version), outline(counterpart, version)];
    const shape = isDeepStrictEqual(mine.shape, theirs.shape)
      ? []
      : [`${name} differs in scope, kind or subresources`];
    return [...shape, ...compare(name, mine.schema, theirs.schema)];
  });
}
