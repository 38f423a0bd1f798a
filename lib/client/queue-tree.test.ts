import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Queue, QueueList } from '@/lib/model/queues/queue';
import { noCounts } from '@/lib/model/vocabulary';
import { matchesSearch } from './queue-filter';
import { foldedKeys } from './queue-folds';
import { comparison } from './queue-order';
import { buildTree, members, queuesUnder, visibleRows } from './queue-tree';

const source = { cluster: 'c', scheduler: 's' };

function queue(name: string, fields: Partial<Queue> = {}) {
  return { ...source, id: `q:${name}`, name, counts: noCounts(), ...fields } as Queue;
}

function pending(count: number) {
  return { counts: { ...noCounts(), pending: count } };
}

function treeOf(queues: Queue[]) {
  return buildTree({ queues, sources: [source], totals: [] } as unknown as QueueList);
}

it('shows every queue once, whatever its parent: missing, itself, or in a loop', () => {
  const outlines = fc.array(
    fc.record({ parent: fc.option(fc.nat(12)), cohort: fc.constantFrom(undefined, 'a', 'b') }),
    { maxLength: 10 },
  );
  fc.assert(
    fc.property(outlines, (drawn) => {
      const queues = drawn.map(({ parent, cohort }, index) =>
        queue(String(index), { cohort, parent: parent === null ? undefined : `q:${parent}` }),
      );
      expect(treeOf(queues).flatMap(queuesUnder).sort(comparison('name'))).toEqual(queues);
    }),
    { seed: 1 },
  );
});

it('sums a cohort, which is unknown if any member is', () => {
  const queues = [
    queue('a', { cohort: 'x', ...pending(2) }),
    queue('b', { cohort: 'x', ...pending(3) }),
    queue('c', { cohort: 'y', counts: null }),
    queue('d', { cohort: 'y', ...pending(1) }),
  ];
  expect(treeOf(queues)[0].children.map(({ counts }) => counts?.pending)).toEqual([5, undefined]);
  expect(queues[0].counts?.pending).toBe(2);
});

it('nests cohorts, so that a parent sums, finds and stops the queues of its whole tree', () => {
  const queues = [
    queue('a', { cohort: 'lab', cohortParents: ['east', 'company'], ...pending(2) }),
    queue('b', { cohort: 'company', ...pending(3) }),
  ];
  const [company] = treeOf(queues)[0].children;
  expect(company).toMatchObject({
    name: 'company',
    counts: { pending: 5 },
    children: [{ name: 'east', children: [{ name: 'lab', counts: { pending: 2 } }] }, { queue: queues[1] }],
  });
  expect(members(company)).toEqual(queues);
  expect(queues.filter((one) => matchesSearch(one, 'company'))).toEqual(queues);
});

it('keeps the way to a match, and hides what is folded', () => {
  const queues = [queue('top'), queue('wanted', { parent: 'q:top' }), queue('other', { parent: 'q:top' })];
  const rows = (folded: string[]) =>
    visibleRows(treeOf(queues), new Set([queues[1]]), new Set(folded))
      .slice(1)
      .map(({ node, depth, matches }) => [node.key, depth, matches]);
  expect(rows([])).toEqual([
    ['q:top c', 0, false],
    ['q:wanted c', 1, true],
  ]);
  expect(rows(['q:top c'])).toEqual([['q:top c', 0, false]]);
});

it.each([
  [[], []],
  [['q:a c'], ['q:a c']],
  [['all'], ['q:a c', 'q:b c']],
  [['all', 'q:a c'], ['q:b c']],
])('reads the folds %j of a URL', (items, keys) => {
  const tree = treeOf(
    ['a', 'b'].flatMap((name) => [queue(name), queue(`${name}1`, { parent: `q:${name}` })]),
  );
  expect([...foldedKeys(items, tree)]).toEqual(keys);
});

it.each([
  ['name', ['n2', 'n10', 'unknown']],
  ['pending', ['n10', 'n2', 'unknown']],
  ['-pending', ['n2', 'n10', 'unknown']],
  ['constructor', ['n2', 'n10', 'unknown']],
])('sorts by %s', (sort, names) => {
  const queues = [queue('unknown', { counts: null }), queue('n10', pending(0)), queue('n2', pending(4))];
  expect(queues.sort(comparison(sort)).map(({ name }) => name)).toEqual(names);
});
