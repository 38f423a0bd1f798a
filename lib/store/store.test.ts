import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import { COUNTED_STATES, holdsQuota, isUnfinished, WORK_STATES } from '@/lib/model/vocabulary';
import { queueRecord, workRecord } from '@/test/support/records';
import { Store } from './store';

const TOPS = ['top-a', 'top-b'];
const FEEDERS = ['feeder-a', 'feeder-b', 'feeder-c'];
const key = fc.constantFrom(...'abcdefgh');

const change = fc.oneof(
  fc.record({ putQueue: fc.constantFrom(...TOPS).map((id) => queueRecord(id)) }),
  fc.record({
    putQueue: fc
      .tuple(fc.constantFrom(...FEEDERS), fc.constantFrom(...TOPS))
      .map(([id, parent]) => queueRecord(id, { parent, feedsParent: true })),
  }),
  fc.record({ removeQueue: fc.constantFrom(...TOPS, ...FEEDERS) }),
  fc.record({ removeWork: key }),
  {
    weight: 5,
    arbitrary: fc
      .tuple(
        key,
        fc.constantFrom(...FEEDERS),
        fc.constantFrom(...TOPS),
        fc.constantFrom(...WORK_STATES),
        fc.constantFrom('x', 'y'),
        fc.nat(9),
        fc.nat(8),
      )
      .map(([uid, queue, top, state, namespace, second, gpu]) => ({
        putWork: workRecord(uid, {
          queue,
          state,
          namespace,
          waitingSince: `2027-01-01T00:00:0${second}Z`,
          requests: { gpu },
          ...(holdsQuota(state) && { heldIn: top, booked: [['a100', { gpu }]] }),
        }),
      })),
  },
);

function recount(id: string, queues: Map<string, QueueRecord>, all: WorkRecord[]) {
  const work = all.filter((one) => one.queue === id || (one.heldIn ?? queues.get(one.queue)?.parent) === id);
  const having = (state: string) => work.filter((one) => one.state === state);
  const gpus = (state: string) => having(state).reduce((sum, one) => sum + one.requests.gpu!, 0);
  return {
    counts: Object.fromEntries(COUNTED_STATES.map((state) => [state, having(state).length])),
    oldest: having('pending')
      .map((one) => one.waitingSince)
      .sort()[0],
    gpus: [gpus('admitted'), gpus('reserved'), gpus('pending')],
  };
}

it('matches a recount after each change, and reports every queue whose figures moved', () => {
  const property = fc.property(fc.array(change, { maxLength: 60, size: 'max' }), (changes) => {
    const touched = new Set<string>();
    const store = new Store({
      queueChanged: (id) => touched.add(id),
      contentChanged: (id) => touched.add(id),
    });
    const queues = new Map<string, QueueRecord>();
    const work = new Map<string, WorkRecord>();
    const figures = (id: string, scope?: Set<string>) => {
      const { counts, oldestPendingAt, used, reserved, waiting } = store.tally(id, scope);
      return {
        counts,
        oldest: oldestPendingAt,
        gpus: [used.get('a100')?.gpu ?? 0, reserved.get('a100')?.gpu ?? 0, waiting.gpu ?? 0],
      };
    };

    for (const one of changes) {
      const before = new Map([...TOPS, ...FEEDERS].map((id) => [id, figures(id)]));
      touched.clear();
      if ('putQueue' in one) {
        store.putQueue(one.putQueue);
        queues.set(one.putQueue.id, one.putQueue);
      } else if ('removeQueue' in one) {
        store.removeQueue(one.removeQueue);
        queues.delete(one.removeQueue);
      } else if ('putWork' in one) {
        store.putWork(one.putWork.uid, one.putWork);
        work.set(one.putWork.uid, one.putWork);
      } else {
        store.removeWork(one.removeWork);
        work.delete(one.removeWork);
      }

      const all = [...work.values()];
      const reported = new Set([...touched].flatMap((id) => [id, queues.get(id)?.parent]));
      for (const [id, earlier] of before) {
        expect(figures(id)).toEqual(recount(id, queues, all));
        expect(figures(id, new Set(['x']))).toEqual(
          recount(
            id,
            queues,
            all.filter(({ namespace }) => namespace === 'x'),
          ),
        );
        const below = all.filter(({ queue }) => queue === id || queues.get(queue)?.parent === id);
        expect(store.subtreeTally(id).counts.pending).toBe(
          below.filter(({ state }) => state === 'pending').length,
        );
        const waits = below.flatMap(({ state, waitingSince }) => (state === 'pending' ? [waitingSince] : []));
        expect(store.subtreeTally(id).oldestPendingAt).toBe(waits.sort()[0]);
        if (!reported.has(id)) expect(figures(id)).toEqual(earlier);
      }
      const unfinished = all.filter(({ state }) => isUnfinished(state));
      expect(Object.values(store.total().counts).reduce((a, b) => a + b)).toBe(unfinished.length);
      for (const state of COUNTED_STATES)
        expect(store.total(new Set(['x'])).gpus[state]).toBe(
          all.reduce(
            (sum, one) => sum + (one.state === state && one.namespace === 'x' ? one.requests.gpu! : 0),
            0,
          ),
        );
      expect(store.total()).toEqual(store.total(new Set(['x', 'y'])));
      expect(new Set(store.workIn(new Set(['x'])))).toEqual(
        new Set(all.filter(({ namespace }) => namespace === 'x')),
      );
      expect(
        store
          .queuesFor(new Set(['x']))
          .map(({ id }) => id)
          .sort(),
      ).toEqual([...queues.keys()].filter((id) => store.usersOf(id).includes('x')).sort());
      expect(store.total().withoutQueue).toBe(unfinished.filter(({ queue }) => !queues.has(queue)).length);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
});

it('totals whole GPUs of any vendor, as booked, and outlasts an absurd request', () => {
  const store = new Store();
  const requests = {
    'nvidia.com/gpu': 8,
    'amd.com/gpu': 1,
    'nvidia.com/mig-1g.5gb': 7,
    'nvidia.com/gpumem': 900,
  };
  store.putWork('waits', workRecord('waits', { requests }));
  store.putWork(
    'part',
    workRecord('part', { requests, state: 'admitted', booked: [['a', { 'nvidia.com/gpu': 4 }]] }),
  );
  store.putWork('absurd', workRecord('absurd', { requests: { 'nvidia.com/gpu': 1e18 } }));
  store.removeWork('absurd');
  expect(store.total().gpus).toEqual({ pending: 9, reserved: 0, admitted: 4, suspended: 0 });
});

it('ends its walk where parents form a cycle', () => {
  const store = new Store();
  for (const [id, parent] of [
    ['a', 'b'],
    ['b', 'c'],
    ['c', 'b'],
    ['self', 'self'],
  ] as const)
    store.putQueue(queueRecord(id, { parent }));
  expect(store.ancestors('a').map(({ id }) => id)).toEqual(['b', 'c']);
  expect(
    store
      .descendants('b')
      .map(({ id }) => id)
      .sort(),
  ).toEqual(['a', 'c']);
  expect([store.ancestors('self'), store.descendants('self')]).toEqual([[], []]);
});

it('lets a new object take the place of an old one under the same key', () => {
  const store = new Store();
  store.putWork('team/job', workRecord('old'));
  store.putWork('team/job', workRecord('new'));
  expect([store.work('old'), store.work('new')?.uid, store.total().counts.pending]).toEqual([
    undefined,
    'new',
    1,
  ]);
});

it.each([16 * 2 ** 40, 1e18, 1e308])(
  'has the right sums again once work that asked for %d cores has gone',
  (cpu) => {
    const store = new Store();
    store.putQueue(queueRecord('queue'));
    store.putWork('small', workRecord('small', { requests: { cpu: 0.1 } }));
    store.subtreeTally('queue');
    const slips = ['slip', 'another'];
    for (const uid of slips)
      store.putWork(uid, workRecord(uid, { requests: { cpu }, waitingSince: '2027-02-01T00:00:00Z' }));
    for (const uid of slips) store.removeWork(uid);
    expect([store.tally('queue').waiting, store.subtreeTally('queue').waiting]).toEqual([
      { cpu: 0.1 },
      { cpu: 0.1 },
    ]);
  },
);
