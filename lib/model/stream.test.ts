import fc from 'fast-check';
import { expect, it } from 'vitest';
import { changedFigures, withFigures } from './queues/figures';
import type { Queue } from './queues/queue';
import { applyDelta, diffQueue } from './stream';

const row = fc.record(
  {
    id: fc.constant('volcano:a'),
    cluster: fc.constant('one'),
    uid: fc.constantFrom('first', 'second'),
    state: fc.constantFrom('open', 'held'),
    counts: fc.option(fc.record({ pending: fc.nat(2) }, { noNullPrototype: true })),
    cause: fc.constantFrom('x', 'y', undefined),
    warnings: fc.array(fc.record({ code: fc.constantFrom('a', 'b') }), { maxLength: 2 }),
  },
  { requiredKeys: ['id', 'cluster', 'uid', 'state', 'counts', 'warnings'] },
) as unknown as fc.Arbitrary<Queue>;

const overTheWire = <T>(value: T): T => JSON.parse(JSON.stringify(value));

it('rebuilds any row from any earlier one, and leaves other rows identical', () => {
  const other = { id: 'volcano:a', cluster: 'two' } as Queue;
  const property = fc.property(fc.option(row, { nil: undefined }), row, (before, after) => {
    const upsert = diffQueue(before, after);
    const list = { queues: [other, ...(before ? [overTheWire(before)] : [])], sources: [], totals: [] };
    const { queues } = applyDelta(
      list,
      overTheWire({ view: 'queues', upserts: upsert ? [upsert] : [], removals: [] }),
    );
    expect(queues[0]).toBe(other);
    expect(queues[1]).toEqual(overTheWire(after));
    if (before?.uid !== after.uid) expect(overTheWire(upsert)).toMatchObject(overTheWire(after));
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

it('rebuilds any row from its figures and an upsert of the rest', () => {
  const property = fc.property(row, row, (before, after) => {
    const figures = changedFigures(before, after);
    const upsert = diffQueue(withFigures(before, figures), after);
    const delta = {
      view: 'queues',
      figures: { one: { [after.id]: figures } },
      upserts: upsert ? [upsert] : [],
      removals: [],
    };
    const list = { queues: [overTheWire(before)], sources: [], totals: [] };
    expect(applyDelta(list, overTheWire(delta)).queues).toEqual([overTheWire(after)]);
    if (before.uid === after.uid && before.counts && after.counts) expect(upsert?.counts).toBeUndefined();
  });
  fc.assert(property, { seed: 5, numRuns: 500 });
});

it('sends only the fields that differ', () => {
  const before = {
    id: 'volcano:a',
    cluster: 'one',
    uid: 'u',
    state: 'held',
    cause: 'x',
    warnings: [],
  } as unknown as Queue;
  expect(diffQueue(before, structuredClone(before))).toBeUndefined();
  expect(diffQueue(before, { ...before, state: 'open', cause: undefined })).toEqual({
    id: 'volcano:a',
    cluster: 'one',
    state: 'open',
    cause: null,
  });
});
