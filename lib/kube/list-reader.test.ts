import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ListReader } from './list-reader';

const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[],:\né😀a') });
const objects = fc.array(fc.dictionary(awkward, fc.oneof(awkward, fc.jsonValue())));

function read(bytes: Buffer, size: number) {
  const reader = new ListReader();
  const items = [];
  for (let at = 0; at < bytes.length; at += size) items.push(...reader.read(bytes.subarray(at, at + size)));
  return { ...reader.end(), items };
}

it('reads what JSON.parse does, wherever the chunks are cut', () => {
  const cases = [objects, awkward, fc.integer({ min: 1, max: 99 }), fc.constantFrom(0, 2)] as const;
  fc.assert(
    fc.property(...cases, (items, text, size, indent) => {
      const json = JSON.stringify({ kind: text, items, metadata: { continue: text, a: [{}] } }, null, indent);
      expect(read(Buffer.from(json), size)).toEqual(JSON.parse(json));
    }),
    { seed: 1, numRuns: 500 },
  );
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
