// Flattens a JSON Schema to one entry for each field, however it is spelt: inline, by $ref or as a union.

import { createHash } from 'node:crypto';
import type { Facts, Section } from './listing';

export interface Schema {
  $ref?: string;
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  enum?: unknown[];
  const?: unknown;
  pattern?: string;
  format?: string;
  [keyword: string]: unknown;
}

const BOUNDS = {
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
  string: ['minLength', 'maxLength'],
  array: ['minItems', 'maxItems'],
  object: ['minProperties', 'maxProperties'],
};
const CONDITIONS = ['if', 'then', 'else', 'not', 'multipleOf', 'uniqueItems', 'dependentRequired'];
// The pattern for a time is long, and changes with the library that writes it, so it is pinned by what it takes.
const TIMES = {
  utc: '2027-01-05T18:00:00Z',
  offset: '2027-01-05T18:00:00+01:00',
  fraction: '2027-01-05T18:00:00.123Z',
};

const unique = (values: string[]) => [...new Set(values)];
const valuesOf = (schema: Schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
const digest = (value: unknown) =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8);

export function typeOf(value: unknown) {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export function resolve<T extends { $ref?: string }>({ $ref, ...rest }: T, document: object): T {
  if (!$ref) return rest as T;
  const keys = $ref.split('/').slice(1);
  const target = keys.reduce<unknown>((part, key) => (part as Record<string, unknown>)?.[key], document);
  if (!target) throw new Error(`The document has no ${$ref}`);
  return resolve({ ...(target as T), ...rest }, document);
}

function intersect(a: Schema, b: Schema): Schema {
  const required = [...(a.required ?? []), ...(b.required ?? [])];
  return { ...a, ...b, properties: { ...a.properties, ...b.properties }, required };
}

/** The alternatives that a schema allows, each of one type. */
function variantsOf(schema: Schema, document: object): Schema[] {
  const { anyOf, oneOf, allOf, ...own } = resolve(schema, document);
  if (allOf) {
    const whole = allOf.map((part) => resolve(part, document)).reduce(intersect, { ...own, anyOf, oneOf });
    return variantsOf(whole, document);
  }
  const union = anyOf ?? oneOf;
  if (union) return union.flatMap((part) => variantsOf(intersect(own, resolve(part, document)), document));
  return unique([own.type ?? valuesOf(own)?.map(typeOf) ?? 'any'].flat()).map((type) => ({ ...own, type }));
}

/** A limit holds only if each variant that it could apply to has it. */
function ofEach(variants: Schema[], read: (variant: Schema) => unknown) {
  const found = variants.map(read);
  if (found.length === 0 || found.includes(undefined)) return undefined;
  return unique(found.flat().map(String));
}

function limitsOf(variants: Schema[]) {
  const of = (kind: string) => variants.filter(({ type }) => (type === 'integer' ? 'number' : type) === kind);
  const bounds = Object.entries(BOUNDS).flatMap(([kind, keywords]) =>
    keywords.map((keyword) => {
      const all = ofEach(of(kind), (variant) => variant[keyword])?.map(Number) ?? [];
      const widest = /min/i.test(keyword) ? Math.min(...all) : Math.max(...all);
      return [keyword, Math.abs(widest) < Number.MAX_SAFE_INTEGER ? [String(widest)] : undefined] as const;
    }),
  );
  const timesFor = (pattern = '') => Object.entries(TIMES).filter(([, time]) => RegExp(pattern).test(time));
  const defaults = variants.filter((variant) => 'default' in variant);
  return {
    ...Object.fromEntries(bounds),
    times: ofEach(of('string'), ({ format, pattern }) =>
      format === 'date-time' ? timesFor(pattern).map(([name]) => name) : undefined,
    ),
    pattern: ofEach(of('string'), ({ format, pattern }) => (format === 'date-time' ? undefined : pattern)),
    closed: ofEach(of('object'), (variant) => (variant.additionalProperties === false ? [] : undefined)),
    rule: ofEach(variants, (variant) => {
      const conditions = CONDITIONS.map((keyword) => variant[keyword]);
      return conditions.some(Boolean) ? digest(conditions) : undefined;
    }),
    default: ofEach(defaults, (variant) => JSON.stringify(variant.default)),
  };
}

function factsOf(variants: Schema[], required: boolean, isInput: boolean): Facts {
  const scalars = variants.filter(({ type }) => !['null', 'object', 'array'].includes(String(type)));
  const strings = variants.filter(({ type }) => type === 'string');
  const facts = {
    type: unique(variants.map(({ type }) => String(type))),
    required: required ? [] : undefined,
    values: ofEach(strings.length > 0 ? strings : scalars, (variant) =>
      valuesOf(variant)?.filter((value) => value !== null),
    ),
    format: ofEach(strings, ({ format }) => format),
    ...(isInput && limitsOf(variants)),
  };
  return Object.fromEntries(Object.entries(facts).filter(([, values]) => values)) as Facts;
}

export interface Flattening {
  /** What a `$ref` points into. */
  document: object;
  isInput: boolean;
  required?: boolean;
}

/** Names the fields of any of `schemas` as `name.field`, the items of a list `name[]`, and a map's values `name{}`. */
export function flatten(name: string, schemas: Schema[], options: Flattening): Section {
  const { document, isInput } = options;
  const section: Section = {};

  function visit(path: string, alternatives: Schema[], required: boolean, within: string[]) {
    if (alternatives.length === 0) return;
    const variants = alternatives.flatMap((schema) => variantsOf(schema, document));
    section[path] = factsOf(variants, required, isInput);
    // A schema may contain itself.
    const references = alternatives.flatMap(({ $ref }) => $ref ?? []);
    if (references.some((reference) => within.includes(reference))) return;
    const below = (step: string, parts: (Schema | boolean | undefined)[], isRequired = false) =>
      visit(
        path + step,
        parts.filter((part) => typeof part === 'object'),
        isRequired,
        [...within, ...references],
      );
    const objects = variants.filter(({ type }) => type === 'object');
    for (const field of unique(objects.flatMap(({ properties = {} }) => Object.keys(properties)))) {
      const parts = objects.map(({ properties }) => properties?.[field]);
      below(
        `.${field}`,
        parts,
        objects.every((object) => object.required?.includes(field)),
      );
    }
    below(
      '[]',
      variants.map(({ items }) => items),
    );
    below(
      '{}',
      objects.map(({ additionalProperties }) => additionalProperties),
    );
    const keys = ofEach(
      objects,
      ({ propertyNames }) => propertyNames && resolve(propertyNames, document).enum,
    );
    if (keys) section[path].values = keys;
  }

  visit(name, schemas, options.required ?? false, []);
  return section;
}

/** Each kind of server-sent event under its own name, so that a field cannot move from one to another. */
export function flattenEvents(schema: Schema, document: object): Section {
  const events = variantsOf(schema, document).flatMap(({ properties: { event = {}, data = {} } = {} }) => {
    const names = valuesOf(resolve(event, document));
    if (!names) throw new Error('The document describes an event without its name');
    return names.map((name) => flatten(String(name), [data], { document, isInput: false }));
  });
  return Object.assign({}, ...events);
}
