import fc from 'fast-check';
import { expect, it } from 'vitest';
import { group, job, queue, template, volcanoRules } from '@/test/support/volcano-rules';
import { weightedShares } from '../quota/shares';

const GPU = 'nvidia.com/gpu';
const SEEDED = { seed: 1 };
const tasks = (replicas: number, gpus = 1) => [
  { name: 'worker', replicas, template: template({ [GPU]: gpus }) },
];
const using = (gpus: number, spec: object = {}) => ({
  queues: [queue('team', spec, { state: 'Open', allocated: { [GPU]: gpus } })],
});

it.each([
  ['part of its replicas running', { phase: 'Running', running: 3 }, { [GPU]: 1 }, 3],
  ['its gang placed and yet to start', { phase: 'Running' }, { [GPU]: 1 }, 1],
  ['its minimum reserved', { phase: 'Inqueue' }, { [GPU]: 1 }, 1],
  ['no minimum, as it sets only limits', { phase: 'Inqueue' }, { 'limits.cpu': 1 }, undefined],
  ['its placed pods ended', { phase: 'Completed', succeeded: 1 }, { [GPU]: 1 }, undefined],
])('books a job of 6 replicas with %s', (_, status, minResources, booked) => {
  const { addJob, work } = volcanoRules();
  addJob(job('a', 'Running', { minAvailable: 1, tasks: tasks(6) }), status, { minMember: 1, minResources });
  expect(work('a')).toMatchObject({ state: 'admitted', requests: { [GPU]: 6 } });
  expect(work('a').booked?.[0]?.[1][GPU]).toBe(booked);
});

it('books the tasks that run, not the first', () => {
  const { addJob, work } = volcanoRules();
  const spec = { minAvailable: 1, tasks: [{ ...tasks(2, 8)[0], name: 'large' }, ...tasks(2)] };
  const taskStatusCount = { large: { phase: { Pending: 2 } }, worker: { phase: { Running: 2 } } };
  addJob(job('a', 'Running', spec, { taskStatusCount }), { phase: 'Running', running: 2 }, { minMember: 1 });
  expect(work('a').booked).toEqual([['', { [GPU]: 2 }]]);
});

it('splits all that is asked for into used, reserved and waiting, and books the first two', () => {
  const drawn = fc.record({
    replicas: fc.integer({ min: 1, max: 8 }),
    gang: fc.integer({ min: 1, max: 8 }),
    extra: fc.nat(8),
    gpus: fc.integer({ min: 1, max: 4 }),
    phase: fc.constantFrom('Pending', 'Inqueue', 'Running'),
    limitsOnly: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.array(drawn, { minLength: 1, maxLength: 6 }), (draws) => {
      const all = draws.map((one) => {
        const minMember = Math.min(one.gang, one.replicas);
        const running = one.phase === 'Running' ? Math.min(one.replicas, minMember + one.extra) : 0;
        return { ...one, minMember, running };
      });
      const sum = (of: (one: (typeof all)[number]) => number) =>
        all.reduce((total, one) => total + of(one) * one.gpus, 0);
      const used = sum(({ running }) => running);
      const { addJob, quota, store, groups, schedulerState } = volcanoRules(using(used));
      all.forEach(({ replicas, gpus, minMember, phase, running, limitsOnly }, index) => {
        const minResources = limitsOnly ? {} : { [GPU]: minMember * gpus };
        addJob(
          job(`j${index}`, 'Pending', { tasks: tasks(replicas, gpus) }),
          { phase, running },
          { minMember, minResources },
        );
      });
      const reserved = sum((one) => (one.phase === 'Inqueue' && !one.limitsOnly ? one.minMember : 0));
      expect(quota(GPU)).toMatchObject({
        used,
        reserved,
        waiting: sum(({ replicas }) => replicas) - used - reserved,
      });
      expect(store.tally('volcano:team').used.get('')?.[GPU] ?? 0).toBe(used + reserved);
      all.forEach((_, index) => groups.remove(`j${index}-group`));
      expect(schedulerState.ledger.of('volcano:team')).toEqual({
        reserved: {},
        unplaced: {},
        pendingPods: {},
      });
    }),
    SEEDED,
  );
});

it('keeps a reservation apart from use that no work accounts for', () => {
  const { addGroups, quota } = volcanoRules(using(9));
  addGroups(
    group('spark', { minMember: 1, minResources: { [GPU]: 2 } }, { phase: 'Running', running: 5 }),
    group('next', { minMember: 1, minResources: { [GPU]: 4 } }, { phase: 'Inqueue' }),
  );
  expect(quota(GPU)).toMatchObject({ used: 9, reserved: 4, waiting: 0 });
});

it('keeps its sums once a huge reservation has come and gone', () => {
  const { addGroups, groups, quota } = volcanoRules(using(0));
  const reserving = (name: string, gpus: number) =>
    group(name, { minResources: { [GPU]: gpus } }, { phase: 'Inqueue' });
  addGroups(reserving('small', 3), reserving('huge', 1e18));
  groups.remove('huge');
  expect(quota(GPU)?.reserved).toBe(3);
});

it('does not call pods waiting that are placed, and have yet to start', () => {
  const { addJob, quota, why } = volcanoRules(using(4, { capability: { [GPU]: 4 } }));
  addJob(job('a', 'Pending', { tasks: tasks(4) }), { phase: 'Running' }, { minMember: 1 });
  expect(quota(GPU)).toMatchObject({ used: 4, waiting: 0 });
  expect(why('a')).toBeUndefined();
});

it.each([
  [0, 3],
  [2, 2],
  [6, 0],
])('lends only what is idle and not guaranteed: with %i used, %i', (used, lendable) => {
  const { quota } = volcanoRules(
    using(used, { deserved: { [GPU]: 4 }, guarantee: { resource: { [GPU]: 1 } } }),
  );
  expect(quota(GPU)).toMatchObject({ lendable, guarantee: 1 });
});

it('shares out all that is wanted or all that there is, and leaves no queue short beside a lighter one', () => {
  const claim = fc.record({
    weight: fc.integer({ min: 1, max: 9 }),
    demand: fc.nat(50),
    guarantee: fc.constant(0),
  });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 100 }), fc.array(claim, { minLength: 1 }), (total, claims) => {
      const shares = weightedShares(total, claims);
      const add = (amounts: number[]) => amounts.reduce((sum, amount) => sum + amount, 0);
      expect(add(shares)).toBeCloseTo(Math.min(total, add(claims.map(({ demand }) => demand))));
      const levels = claims.map(({ weight }, index) => shares[index]! / weight);
      claims.forEach(({ demand }, index) => {
        if (shares[index]! < demand - 1e-6) expect(levels[index]).toBeCloseTo(Math.max(...levels));
      });
    }),
    SEEDED,
  );
});
