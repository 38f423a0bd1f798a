import { describe, expect, it } from 'vitest';
import {
  ADMITTED,
  CLUSTER_QUEUE,
  clusterQueue,
  kubeObject,
  kueueRules,
  localQueue,
  NOW,
  RESERVED,
  stopSetBy,
  workload,
} from '@/test/support/kueue-rules';
import { MULTIKUEUE_CONTROLLER } from './resources';

const DISPATCHING = { admissionChecks: ['dispatch'] };

/** Two workers, because a queue with only one gives the worker's name away. */
function manager(metadata = {}) {
  const rules = kueueRules([clusterQueue('pool', DISPATCHING), localQueue()]);
  const check = { controllerName: MULTIKUEUE_CONTROLLER, parameters: { name: 'both' } };
  const setActive = (name: string, status: string) =>
    rules.put('multikueueclusters', kubeObject(name, {}, { conditions: [{ type: 'Active', status }] }));
  rules.put('admissionchecks', kubeObject('dispatch', check, {}));
  rules.put('multikueueconfigs', kubeObject('both', { clusters: ['east', 'west'] }, {}));
  for (const name of ['east', 'west']) setActive(name, 'True');
  return {
    ...rules,
    setActive,
    /** Gives the job's placement after this change of its Workload. */
    report(conditions: string[], status = {}) {
      const object = workload('train', conditions, {}, metadata);
      rules.put('workloads', { ...object, status: { ...(object.status as object), ...status } });
      return rules.driver.dispatcher?.placementOf(rules.store.work('uid-train')!);
    },
    drain(since?: string) {
      const spec = { ...DISPATCHING, stopPolicy: 'HoldAndDrain' };
      rules.put('clusterqueues', clusterQueue('pool', spec, stopSetBy('sluice', since)));
    },
  };
}

describe('a placement', () => {
  it.each([
    ['a job', {}],
    ['an elastic job', { annotations: { 'kueue.x-k8s.io/elastic-job': 'true' } }],
  ])('of %s remembers what Kueue erases, until the quota is given back', (_, metadata) => {
    const { report } = manager(metadata);
    const offeredTo = ['east', 'west'];
    expect(report(RESERVED, { nominatedClusterNames: offeredTo })).toMatchObject({ phase: 'offered' });
    expect(report(ADMITTED, { clusterName: 'west' })).toMatchObject({ worker: 'west', offeredTo });
    for (let change = 0; change < 2; change++)
      expect(report([...ADMITTED, 'Evicted'])).toMatchObject({ message: 'draining on west', offeredTo });
    expect(report(['Evicted'])).toBeUndefined();
    expect(report(ADMITTED, { clusterName: 'east' })).toMatchObject({ worker: 'east', offeredTo: [] });
  });

  it('names no worker that it has not seen', () => {
    expect(manager().report([...ADMITTED, 'Evicted'])).toMatchObject({ message: 'draining on a worker' });
  });
});

describe('a drain', () => {
  it('names the worker that does not stop its work', () => {
    const { report, drain, queueStatus } = manager();
    report(ADMITTED, { clusterName: 'west' });
    drain();
    report([...ADMITTED, 'Evicted']);
    expect(queueStatus(CLUSTER_QUEUE).blockers).toMatchObject([
      { code: 'onWorker', message: 'Not yet stopped on west: 1 workload.' },
    ]);
  });

  it('warns of a lost worker only if it has work, and is stalled by it at once', () => {
    const { report, drain, queueStatus, plan, setActive } = manager();
    report(ADMITTED, { clusterName: 'west' });
    setActive('east', 'False');
    expect(plan(CLUSTER_QUEUE, 'drain').codes).toEqual([]);
    setActive('west', 'False');
    expect(plan(CLUSTER_QUEUE, 'drain').codes).toEqual(['workerLost']);
    expect(plan(CLUSTER_QUEUE, 'hold').codes).toEqual([]);
    expect(plan(CLUSTER_QUEUE, 'delete', { ifBusy: 'cancel' }).codes).toContain('workerLost');
    drain(NOW);
    report([...ADMITTED, 'Evicted']);
    expect(queueStatus(CLUSTER_QUEUE).blockers).toMatchObject([
      { code: 'workerLost', stuck: true, message: expect.stringContaining('cannot reach west:') },
    ]);
  });
});
