import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseQuery } from '@/lib/model/common/input';
import type { WorkRecord } from '@/lib/model/records';
import { WORK_STATES } from '@/lib/model/vocabulary';
import { WORKLOAD_SORTS, workloadQuerySchema } from '@/lib/model/workloads/workload';
import { Store } from '@/lib/store/store';
import type { ViewerContext } from '@/lib/viewer/context';
import { explainers, searchWork } from '@/lib/viewer/work-search';
import { workRecord } from '@/test/support/records';
import { groupWorkloads } from './groups';
import { ROWS_AT_ONCE, WorkOrder } from './order';

const SEEDED = { seed: 1 };
const NOW = Date.parse('2027-01-01T01:00:00Z');
const minutesAgo = (minutes: number) => new Date(NOW - minutes * 60_000).toISOString().replace('.000', '');
const owner = (kind: string, name: string) => ({ apiVersion: 'v1', kind, name, uid: name });

/** As much of a cluster as a search reads. */
function contextOn(work: WorkRecord[], scope: 'all' | Set<string> = 'all') {
  const store = new Store();
  for (const one of work) store.putWork(one.uid, one);
  const source = { store, watches: { coverage: 'all' }, describe: () => ({ resources: [] }) };
  const cluster = { sources: [source], sourceOf: () => source, clock: { now: () => NOW } };
  const access = { workScope: () => scope, caveat: () => undefined, seesAll: true };
  return { cluster, access } as unknown as ViewerContext;
}

describe('search', () => {
  const work = [
    workRecord('ray', {
      name: 'rayjob-tune-1a2b3',
      owner: owner('RayJob', 'tune-llama'),
      queue: 'localqueue:team:main',
      labels: { user: 'ada' },
      waitingSince: minutesAgo(30),
    }),
    workRecord('torch', {
      namespace: 'vision',
      owner: owner('PyTorchJob', 'tune-vit'),
      queue: 'localqueue:vision:main',
      state: 'admitted',
      booked: [['a100', {}]],
      labels: { user: 'bo' },
    }),
    workRecord('bare', { queue: 'volcano:batch', waitingSince: minutesAgo(5) }),
  ];
  async function found(query: string, context = contextOn(work)) {
    const uids: string[] = [];
    const filter = parseQuery(workloadQuerySchema, new URLSearchParams(query));
    await searchWork([context], filter, explainers(), ({ uid }) => uids.push(uid));
    return uids.sort().join(' ');
  }

  it.each([
    ['', 'bare ray torch'],
    ['q=TUNE', 'ray torch'],
    ['q=tune llama', 'ray'],
    ['q=1a2b3', 'ray'],
    ['q=pytorch', 'torch'],
    ['q=vision/tune-vit', 'torch'],
    ['q=rayjob/tune', 'ray'],
    ['q=batch', 'bare'],
    ['q=local', ''],
    ['q=.*', ''],
    ['queue=volcano:batch,localqueue:team:main', 'bare ray'],
    ['namespace=team&state=pending,admitted', 'bare ray'],
    ['flavor=a100', 'torch'],
    ['ownerKind=rayjob,Workload', 'bare ray'],
    ['waitingLongerThan=5m', 'bare ray'],
    ['waitingLongerThan=301s', 'ray'],
    ['label=user=ada', 'ray'],
    ['label=user,user!=ada', 'torch'],
    ['label=!user', 'bare'],
    ['label=user in (ada,bo)', 'ray torch'],
    ['label=constructor', ''],
  ])('%s finds "%s"', async (query, uids) => expect(await found(query)).toBe(uids));

  it('refuses a mistyped label, which would match all that lacks it', async () => {
    await expect(found('label=!user ada')).rejects.toThrow('"!user ada" is no label selector');
  });

  it("stays within the viewer's namespaces", async () => {
    expect(await found('q=tune', contextOn(work, new Set(['vision'])))).toBe('torch');
  });
});

describe('order', () => {
  const records = fc
    .array(
      fc.record({
        name: fc.constantFrom('a', 'a-2', 'a-02', 'a-10'),
        namespace: fc.constantFrom('x', 'y'),
        state: fc.constantFrom(...WORK_STATES),
        priority: fc.integer({ min: -1, max: 1 }),
        createdAt: fc.nat(3).map(minutesAgo),
      }),
      { maxLength: 60, size: 'max' },
    )
    .map((all) => all.map((fields, index) => workRecord(`uid-${index}`, fields)));
  const sorts = fc.constantFrom(...WORKLOAD_SORTS.flatMap((sort) => [sort, `-${sort}` as const]));

  it('gives any window, and successive pieces, as a full sort would', () => {
    fc.assert(
      fc.property(records, sorts, fc.nat(70), fc.integer({ min: 1, max: 20 }), (all, sort, start, size) => {
        const order = new WorkOrder(sort);
        const rows = all.map((one) => ({ key: order.keyOf(one) }));
        const sorted = rows.toSorted((a, b) => order.compare(a.key, b.key));
        expect(order.window([...rows], start, start + size)).toEqual(sorted.slice(start, start + size));
        const pieces = [];
        for (let at = 0; at < rows.length; at += size) pieces.push(...order.window(rows, at, at + size, at));
        expect(pieces).toEqual(sorted);
      }),
      SEEDED,
    );
  });

  it('gives any window of a long list in slices, as a full sort would', async () => {
    const count = 4 * ROWS_AT_ONCE;
    const all = Array.from({ length: count }, (_, index) =>
      workRecord(`uid-${index}`, { name: `job-${(index * 7919) % 1000}`, priority: index % 3 }),
    );
    const windows = [sorts, fc.nat(count + 100), fc.integer({ min: 1, max: 500 })] as const;
    await fc.assert(
      fc.asyncProperty(...windows, async (sort, start, size) => {
        const order = new WorkOrder(sort);
        const rows = all.map((one) => ({ key: order.keyOf(one) }));
        const sorted = rows.toSorted((a, b) => order.compare(a.key, b.key));
        expect(await order.windowInSlices(rows, start, start + size)).toEqual(
          sorted.slice(start, start + size),
        );
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });

  it.each(['name', 'namespace', 'queue'] as const)('by %s puts 2 before 10', (sort) => {
    const order = new WorkOrder(sort);
    const all = ['x-10', 'x-2', 'x-1']
      .map((name) => workRecord(name, { [sort]: name }))
      .sort((a, b) => order.compare(order.keyOf(a), order.keyOf(b)));
    expect(all.map(({ uid }) => uid)).toEqual(['x-1', 'x-2', 'x-10']);
  });

  it.each([
    ['state', 'urgent old running'],
    ['name', 'running old urgent'],
    ['-createdAt', 'urgent old running'],
    ['waitingSince', 'old urgent running'],
  ] as const)('by %s is %s', (sort, uids) => {
    const since = (minutes: number) => ({
      createdAt: minutesAgo(minutes),
      waitingSince: minutesAgo(minutes),
    });
    const order = new WorkOrder(sort);
    const all = [
      workRecord('running', { ...since(9), state: 'admitted', owner: owner('Job', 'a') }),
      workRecord('urgent', { ...since(1), priority: 1 }),
      workRecord('old', since(5)),
    ].sort((a, b) => order.compare(order.keyOf(a), order.keyOf(b)));
    expect(all.map(({ uid }) => uid).join(' ')).toBe(uids);
  });
});

it('groups by a label, the largest first, with the arrivals of each minute', async () => {
  const flood = [0, 0.5, 1, 4.9, 5, 60].map((minutes, index) =>
    workRecord(`flood-${index}`, { createdAt: minutesAgo(minutes), labels: { user: 'ada' } }),
  );
  const context = contextOn([workRecord('unlabelled', { state: 'succeeded' }), ...flood]);
  expect(await groupWorkloads([context], { by: 'label:user' })).toMatchObject({
    total: 7,
    groups: [
      {
        value: 'ada',
        counts: { pending: 6 },
        arrivals: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 2],
        arrivalsPerMinute: 0.8,
      },
      { value: null, total: 1, counts: { pending: 0 }, arrivalsPerMinute: 0 },
    ],
  });
});
