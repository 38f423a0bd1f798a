import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import type { Listing, Section } from './listing';
import { flatten, type Schema, typeOf } from './schema';

function listDefaults(name: string, value: unknown): Section {
  const fields = typeOf(value) === 'object' ? Object.entries(value as object) : [];
  if (fields.length > 0)
    return Object.assign({}, ...fields.map(([field, inner]) => listDefaults(`${name}.${field}`, inner)));
  // Requests and limits follow what the server needs.
  return { [name]: name.startsWith('values.resources.') ? {} : { default: [JSON.stringify(value)] } };
}

function listRoles(folder: string): Section {
  const objects = readdirSync(folder).flatMap((file) =>
    parseAllDocuments(readFileSync(path.join(folder, file), 'utf8')).map(
      (document) => document.toJS() as { kind: string; metadata: { name: string } } | null,
    ),
  );
  return Object.fromEntries(
    objects.flatMap((object) =>
      object?.kind.endsWith('Role') ? [[object.metadata.name, { kind: [object.kind] }]] : [],
    ),
  );
}

/** The chart's values, and the roles that it and the plain manifests ship. `root` is a checkout. */
export function listChart(root: string): Listing {
  const read = (file: string) => readFileSync(path.join(root, 'deploy/chart', file), 'utf8');
  const schema = JSON.parse(read('values.schema.json')) as Schema;
  return {
    'chart values.schema.json': flatten('values', [schema], { document: schema, isInput: true }),
    'chart values.yaml': listDefaults('values', parse(read('values.yaml'))),
    'roles in the chart': listRoles(path.join(root, 'deploy/chart/roles')),
    'roles in the manifests': listRoles(path.join(root, 'deploy/manifests')),
  };
}
