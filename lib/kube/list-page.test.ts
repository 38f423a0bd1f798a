import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readListPage } from './list-page';

const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[],:\né😀a', '"items":[', ',{"metadata":{') });
const plain = fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue()));
// A StatefulSet's claim templates begin as the StatefulSet does.
const nested = fc.array(
  plain.map((metadata) => ({ metadata })),
  { maxLength: 3 },
);
const object = fc.tuple(plain, nested).map(([metadata, items]) => ({ metadata, spec: { items } }));
const objects = fc.array(fc.oneof({ weight: 9, arbitrary: object }, { weight: 1, arbitrary: plain }));

function read(bytes: Buffer, size: number) {
  const { metadata, pieces } = readListPage(bytes, size);
  return { metadata, items: [...pieces].flat() };
}

it('reads what JSON.parse does, wherever the metadata stands and however small the pieces', () => {
  const cases = [objects, awkward, fc.integer({ min: 1, max: 999 }), fc.nat(3)] as const;
  fc.assert(
    fc.property(...cases, (items, text, size, form) => {
      const metadata = { continue: text, a: [{}] };
      const json = JSON.stringify(form % 2 ? { metadata, items } : { items, metadata }, null, form & 2 && 1);
      expect(read(Buffer.from(json), size)).toEqual(JSON.parse(json));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it('parses a page as the API server writes it in pieces', () => {
  const items = Array.from({ length: 100 }, (_, name) => ({ kind: 'Queue', metadata: { name } }));
  const { pieces } = readListPage(Buffer.from(JSON.stringify({ items, metadata: {} })), 400);
  expect(Math.max(...[...pieces].map(({ length }) => length))).toBeLessThan(15);
});

it('never takes a list that was cut short for a whole one', () => {
  fc.assert(
    fc.property(objects, fc.nat(), (items, cut) => {
      const bytes = Buffer.from(JSON.stringify({ metadata: {}, items }));
      expect(() => read(bytes.subarray(0, cut % bytes.length), 7)).toThrow(SyntaxError);
    }),
    { seed: 1, numRuns: 500 },
  );
});
