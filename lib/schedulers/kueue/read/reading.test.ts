import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { QUEUE_ACTIONS, QUEUE_STATES, WORK_STATES } from '@/lib/model/vocabulary';
import {
  ADMITTED,
  CLUSTER_QUEUE,
  clusterQueue,
  kubeObject,
  kueueRules,
  LOCAL_QUEUE,
  ownedBy,
  RESERVED,
  workload,
} from '@/test/support/kueue-rules';
import { readQueue } from './queue';
import { readWorkload } from './workload';

const SEEDED = { seed: 5, numRuns: 200 };

/** The value with some of its parts, at any depth, replaced by arbitrary JSON. */
function damaged(value: unknown): fc.Arbitrary<unknown> {
  let intact: fc.Arbitrary<unknown> = fc.constant(value);
  if (Array.isArray(value)) intact = fc.tuple(...value.map(damaged));
  else if (typeof value === 'object' && value !== null)
    intact = fc.record(Object.fromEntries(Object.entries(value).map(([key, part]) => [key, damaged(part)])));
  return fc.oneof({ arbitrary: intact, weight: 8 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
}

describe('odd objects', () => {
  const resourceGroups = [{ flavors: [{ name: 'spot', resources: [{ name: 'cpu', nominalQuota: '4' }] }] }];
  const [queue, work] = [
    clusterQueue('pool', { cohortName: 'all', resourceGroups }),
    workload('odd', ADMITTED),
  ].map(({ metadata, spec, status }) =>
    fc.record({ metadata: fc.constant(metadata), spec: damaged(spec), status: damaged(status) }),
  );

  it('are read, shown and planned for, and cost their neighbours nothing', () => {
    const property = fc.property(queue!, work!, (oddQueue, oddWork) => {
      const rules = kueueRules(undefined, [workload('sound', ADMITTED), oddWork]);
      rules.put('clusterqueues', oddQueue);
      const { state, requests } = rules.store.work('uid-odd')!;
      expect(WORK_STATES).toContain(state);
      expect(Object.values(requests).filter((amount) => !Number.isFinite(amount))).toEqual([]);
      expect(QUEUE_STATES).toContain(rules.queueStatus(LOCAL_QUEUE).state);
      for (const action of QUEUE_ACTIONS)
        expect(rules.plan(CLUSTER_QUEUE, action).effects.sound).toBeDefined();
    });
    fc.assert(property, SEEDED);
  });

  it('reads the cohort and the checks of either API version', () => {
    const strategy = { admissionChecks: [{ name: 'gpu' }] };
    for (const spec of [
      { cohort: 'all', admissionChecks: ['gpu'] },
      { cohortName: 'all', admissionChecksStrategy: strategy },
    ])
      expect(readQueue(clusterQueue('pool', spec))).toMatchObject({
        cohort: 'all',
        admissionChecks: ['gpu'],
      });
  });

  it('refuses to stop a queue whose CRD has no stopPolicy', () => {
    const { driver, store } = kueueRules([kubeObject('team', { clusterQueue: 'pool' }, undefined)]);
    expect(driver.actions.refusal(store.queue(LOCAL_QUEUE)!, 'hold')?.reason).toMatch(/has no stopPolicy/);
  });
});

it.each([
  ['no conditions', [], {}, 'pending'],
  ['a reservation', RESERVED, {}, 'reserved'],
  ['an eviction under way', [...ADMITTED, 'Evicted'], {}, 'admitted'],
  ['an eviction behind it', ['Evicted'], {}, 'pending'],
  ['a deactivation that Admitted outlasts', ADMITTED, { active: false }, 'suspended'],
  ['an end for an unknown reason', [...ADMITTED, 'Finished'], { active: false }, 'failed'],
])('reads the state of a Workload with %s', (_, conditions, spec, state) => {
  expect(readWorkload(workload('job', conditions, spec)).state).toBe(state);
});

describe('requests', () => {
  const podSet = fc.record({
    cores: fc.integer({ min: 1, max: 64 }),
    count: fc.integer({ min: 1, max: 50 }),
    done: fc.nat(50),
    cut: fc.nat(50),
  });

  it('are those of the pods that are left, and of no more than were admitted', () => {
    const property = fc.property(fc.array(podSet, { minLength: 1, maxLength: 4 }), (drawn) => {
      const sets = drawn.map(({ cores, count, done, cut }, index) => ({
        name: `set-${index}`,
        cores,
        count,
        done: done % count,
        granted: count - (cut % count),
      }));
      const podSets = sets.map(({ name, count, cores }) => ({
        name,
        count,
        template: { spec: { containers: [{ resources: { limits: { cpu: `${cores}000m` } } }] } },
      }));
      const reclaimablePods = sets.map(({ name, done }) => ({ name, count: done }));
      const podSetAssignments = sets.map(({ name, cores, granted }) => ({
        name,
        count: granted,
        resourceUsage: { cpu: `${cores * granted}` },
      }));
      const read = (status: object) =>
        readWorkload(kubeObject('job', { podSets }, { reclaimablePods, ...status })).requests.cpu;
      const sum = (pods: (set: (typeof sets)[number]) => number) =>
        sets.reduce((total, set) => total + set.cores * pods(set), 0);

      expect(read({})).toBe(sum(({ count, done }) => count - done));
      expect(read({ admission: { podSetAssignments } })).toBeCloseTo(
        sum(({ count, done, granted }) => Math.min(granted, count - done)),
        6,
      );
    });
    fc.assert(property, SEEDED);
  });

  it("are Kueue's own totals where it has given any", () => {
    const status = { resourceRequests: [{ resources: { cpu: '2500m' } }, { resources: { cpu: '1' } }] };
    expect(readWorkload({ ...workload('job'), status }).requests).toEqual({ cpu: 3.5 });
  });
});

describe('one job is one workload', () => {
  const elastic = { ...ownedBy('Job', 'job'), annotations: { 'kueue.x-k8s.io/elastic-job': 'true' } };
  const CONDITIONS = { admitted: ADMITTED, pending: [], finished: [...ADMITTED, 'Finished'] };
  const event = fc.tuple(
    fc.constantFrom('a', 'b', 'c'),
    fc.constantFrom('admitted', 'pending', 'finished', 'deleted'),
  );

  it('however its slices come and go', () => {
    const property = fc.property(fc.array(event), (events) => {
      const rules = kueueRules();
      for (const [name, state] of events) {
        if (state === 'deleted') rules.feed('workloads').remove(name);
        else rules.put('workloads', workload(name, CONDITIONS[state], {}, elastic));
      }
      const left = [...new Map(events).values()].filter((state) => state !== 'deleted');
      const admitted = left.includes('admitted');
      expect([...rules.store.allWork()]).toHaveLength(Math.min(1, left.length));
      expect(rules.store.tally(CLUSTER_QUEUE).counts).toMatchObject({
        admitted: Number(admitted),
        pending: Number(!admitted && left.includes('pending')),
      });
    });
    fc.assert(property, SEEDED);
  });

  it('with a variant for each flavor', () => {
    const variant = (name: string, conditions: string[]) =>
      workload(name, conditions, {}, ownedBy('Workload', 'parent'));
    const { store } = kueueRules(undefined, [
      variant('spot', ADMITTED),
      variant('on-demand', []),
      workload('parent', ADMITTED),
    ]);
    expect(store.tally(CLUSTER_QUEUE).counts).toMatchObject({ admitted: 1, pending: 0 });
  });
});
