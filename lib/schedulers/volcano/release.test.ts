import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  ANY_RELEASE,
  deletesOnlyClosed,
  describeRelease,
  freezesBacklog,
  narrowByRoot,
  releaseFromSchemas,
  terminatesBacklog,
  within,
} from './release';

function openApi(spec: string[], status: string[], groupQueue: object) {
  const fields = (names: string[]) => ({ properties: Object.fromEntries(names.map((name) => [name, {}])) });
  const schemas = {
    'sh.volcano.scheduling.v1beta1.Queue': { properties: { spec: fields(spec), status: fields(status) } },
    'sh.volcano.scheduling.v1beta1.PodGroup': { properties: { spec: { properties: { queue: groupQueue } } } },
  };
  return { components: { schemas } };
}

/** The schemas of release 1.`minor`. */
function schemasOf(minor: number) {
  const since = (fields: Record<string, number>) =>
    Object.keys(fields).filter((name) => fields[name]! <= minor);
  return openApi(
    since({
      weight: 3,
      guarantee: 4,
      type: 6,
      affinity: 7,
      deserved: 9,
      parent: 9,
      priority: 10,
      dequeueStrategy: 14,
    }),
    since({ state: 3, completed: 6, allocated: 7 }),
    minor >= 12 ? { default: 'default' } : {},
  );
}

it.each([
  [3, '1.3'],
  [4, '1.4 to 1.5'],
  [5, '1.4 to 1.5'],
  [6, '1.6'],
  [7, '1.7 to 1.8'],
  [8, '1.7 to 1.8'],
  [9, '1.9'],
  [10, '1.10 to 1.11'],
  [11, '1.11'],
  [12, '1.12 to 1.13'],
  [13, '1.12 to 1.13'],
  [14, '1.14 or later'],
  [16, '1.14 or later'],
])('takes 1.%i for %s', (minor, words) => {
  expect(describeRelease(narrowByRoot(releaseFromSchemas(schemasOf(minor))!, minor >= 11))).toBe(words);
});

it('tells nothing from a document that lacks the kinds', () => {
  for (const document of [{}, { components: { schemas: {} } }, openApi([], [], {})]) {
    expect(releaseFromSchemas(document)).toBeUndefined();
  }
  expect(describeRelease(ANY_RELEASE)).toBeUndefined();
});

it('is sure only of what holds for every version in the range', () => {
  const minor = fc.integer({ min: 3, max: 20 });
  const range = fc.tuple(minor, minor).map((ends) => ends.toSorted((a, b) => a - b) as [number, number]);
  fc.assert(
    fc.property(range, range, ([min, max], [first, last]) => {
      const holds = Array.from(
        { length: max - min + 1 },
        (_, step) => min + step >= first && min + step <= last,
      );
      expect(within({ min, max }, first, last)).toBe(
        holds.every(Boolean) ? 'yes' : holds.some(Boolean) ? 'maybe' : 'no',
      );
    }),
    { seed: 1 },
  );
});

it('says "maybe" where the version is unknown, and where 1.5.0 differs from 1.5.1', () => {
  expect([terminatesBacklog, freezesBacklog, deletesOnlyClosed].map((rule) => rule(ANY_RELEASE))).toEqual([
    'maybe',
    'maybe',
    'maybe',
  ]);
  expect([3, 5, 6].map((minor) => deletesOnlyClosed({ min: minor, max: minor }))).toEqual([
    'yes',
    'maybe',
    'no',
  ]);
});
