import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { KueueQueue } from '../types';
import { Ledger } from './cohort-ledger';
import { type CohortSpec, growForest, rootOf, subtreeOf, type TreeNode } from './cohort-tree';

const COHORTS = ['a', 'b', 'c', 'd'];
const amount = fc.nat(8);
const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined, freq: 2 });
const quotas = fc
  .record({ nominal: amount, borrowingLimit: maybe(amount), lendingLimit: maybe(amount) })
  .map((limits) => [{ flavor: 'f', resource: 'cpu', ...limits }]);
const cohortName = maybe(fc.constantFrom(...COHORTS));
const forests = fc
  .tuple(
    fc.array(fc.record({ cohort: cohortName, quotas }), { minLength: 1, maxLength: 6 }),
    fc.dictionary(fc.constantFrom(...COHORTS), fc.record({ parent: cohortName, quotas })),
  )
  .map(([queues, cohorts]) =>
    growForest(
      queues.map(
        (queue, index) =>
          ({ ...queue, kind: 'ClusterQueue', id: `q${index}`, name: `q${index}` }) as KueueQueue,
      ),
      new Map<string, CohortSpec>(Object.entries(cohorts)),
    ),
  );

/** The rule as Kueue's manual words it, from the leaves up: what a node has to spare, or undefined if a limit is broken. */
function surplus(node: TreeNode, booked: Map<string, number>): number | undefined {
  const { nominal = 0, borrowingLimit = Infinity, lendingLimit = Infinity } = node.quotas[0] ?? {};
  const below = node.children.map((child) => surplus(child, booked));
  if (below.includes(undefined)) return undefined;
  const balance = (below as number[]).reduce(
    (sum, part) => sum + part,
    nominal - (booked.get(node.queueId ?? '') ?? 0),
  );
  return balance < (node.parent ? -borrowingLimit : 0) ? undefined : Math.min(balance, lendingLimit);
}

it('says that exactly as much is free as can be booked without breaking a limit', () => {
  const property = fc.property(forests, fc.array(fc.tuple(fc.nat(), amount)), ({ byQueueId }, wishes) => {
    const queues = [...byQueueId.values()];
    const booked = new Map<string, number>();
    const ledger = new Ledger('f', 'cpu', (id) => booked.get(id) ?? 0);
    const idle = queues.map((queue) => ledger.free(queue));
    for (const [pick, wish] of wishes) {
      const queue = queues[pick % queues.length]!;
      const having = (more: number) =>
        new Map(booked).set(queue.queueId!, (booked.get(queue.queueId!) ?? 0) + more);
      const free = ledger.free(queue);
      expect(surplus(rootOf(queue), having(free))).toBeDefined();
      expect(surplus(rootOf(queue), having(free + 1))).toBeUndefined();
      booked.set(queue.queueId!, having(Math.min(wish, free)).get(queue.queueId!)!);
      ledger.forgetUsage();
    }
    expect(queues.map((queue) => ledger.most(queue))).toEqual(idle);
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});

it('puts every queue in exactly one tree, even where parents form a cycle', () => {
  const property = fc.property(forests, ({ roots, byQueueId }) => {
    const drawn = roots.flatMap(subtreeOf).flatMap(({ queueId }) => queueId ?? []);
    expect(drawn.sort()).toEqual([...byQueueId.keys()].sort());
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});

it.each([
  ['its own parent', { a: 'a' }, true],
  ['two that name each other', { a: 'b', b: 'a' }, true],
  ['below a cycle', { a: 'b', b: 'c', c: 'b' }, true],
  ['under a cohort that has no object', { a: 'b' }, false],
])('a cohort that is %s', (_, parents, cyclic) => {
  const specs = new Map(Object.entries(parents).map(([name, parent]) => [name, { parent, quotas: [] }]));
  expect(growForest([], specs).roots.map((root) => root.cyclic)).toEqual([cyclic]);
});
