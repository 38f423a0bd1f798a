import { expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { asks, explained, GPU, holds, podSet, pool, told, withStatus } from '@/test/support/kueue-pools';
import { CLUSTER_QUEUE, kubeObject, LOCAL_QUEUE, localQueue } from '@/test/support/kueue-rules';
import { kueueAdmission } from '.';
import type { KueueNeeds, KueueSetup } from './setup';

function live(queues: KubeObject[], work: KubeObject[] = []) {
  const rules = explained([...queues, localQueue()], work);
  const { admission } = rules.driver;
  const poolOf = (id = LOCAL_QUEUE) => admission!.poolOf(rules.store.queue(id)!);
  const setup = () => structuredClone(poolOf()!.setup) as KueueSetup;
  const requestOf = (name: string) => {
    const request = admission!.requestOf(rules.store.work(`uid-${name}`)!);
    return { ...request, needs: request.needs as KueueNeeds | undefined };
  };
  return {
    ...rules,
    poolOf,
    setup,
    requestOf,
    shapeOf: (name = 'job') => kueueAdmission(setup()).shapeOf(requestOf(name)),
  };
}

it('gives a cohort one pool, which outlasts a change of status but not one of quota', () => {
  const member = (name: string, gpus: number) => pool({ a100: gpus }, { cohortName: 'all' }, name);
  const { poolOf, put } = live([member('pool', 4), member('peer', 4), pool({ a100: 4 }, {}, 'apart')]);
  const first = poolOf();
  expect(first).toMatchObject({ queues: [LOCAL_QUEUE], setup: { clusterQueues: { length: 2 } } });
  put('clusterqueues', withStatus(member('peer', 4), { pendingWorkloads: 3 }));
  expect(poolOf('clusterqueue:peer')).toBe(first);
  put('clusterqueues', member('peer', 8));
  expect(poolOf()).not.toEqual(first);
});

it('tells from a reported share that fair sharing is on', () => {
  const weighted = pool({ a100: 4 }, { fairSharing: { weight: 2 } });
  expect(live([weighted]).setup().fairSharing).toBeUndefined();
  expect(
    live([withStatus(weighted, { fairSharing: { weightedShare: 0 } })]).setup().fairSharing,
  ).toHaveLength(2);
});

it.each([
  { admissionScope: { admissionMode: 'UsageBasedAdmissionFairSharing' } },
  { concurrentAdmissionPolicy: {} },
])('has no pool for a queue with %j', (spec) => {
  expect(live([pool({ a100: 4 }, spec)]).poolOf()).toBeUndefined();
});

it('replays the present work: what waits starts once what runs has ended', () => {
  const { setup, requestOf, store } = live(
    [pool({ a100: 4 })],
    [holds('old', 3), asks('job', 2), asks('twin', 2)],
  );
  expect(requestOf('twin').needs).toBe(requestOf('job').needs);
  const model = kueueAdmission(setup());
  const state = model.start({ admitted() {}, evicted() {} });
  state.restore(0, model.shapeOf(requestOf('old')), 0, 0, store.work('uid-old')!.booked!);
  state.submit(1, model.shapeOf(requestOf('job')), 1);
  state.settle(1);
  expect(state.assignmentOf(1)).toBeUndefined();
  state.remove(0);
  state.settle(2);
  expect(state.assignmentOf(1)).toEqual({ booked: [['a100', { [GPU]: 2 }]], borrows: false });
  expect(model.quotaOf(CLUSTER_QUEUE, GPU)).toBe(4);
});

const UNCOVERED = "couldn't assign flavors to pod set main: resource cpu unavailable in ClusterQueue";
const withCores = asks('job', 1, {
  podSets: [podSet(1, { containers: [{ resources: { requests: { cpu: 1 } } }] })],
});

it.each([
  ['too large', asks('job', 5)],
  ['refused for a resource', told(withCores, 'Pending', UNCOVERED)],
])('says in the words of `why` that work never fits: %s', (_, job) => {
  const { shapeOf, why } = live([pool({ a100: 4 })], [job]);
  expect(why()).toMatchObject({ code: 'neverFits', message: shapeOf().neverFits });
});

it('lets a pod set leave the first flavor to a later one that has no other', () => {
  const podSets = [podSet(4), podSet(4, { nodeSelector: { card: 'a100' } }, { name: 'pinned' })];
  const { put, shapeOf, why } = live([pool({ a100: 4, h100: 4 })], [asks('job', 8, { podSets })]);
  for (const card of ['a100', 'h100']) put('resourceflavors', kubeObject(card, { nodeLabels: { card } }, {}));
  expect([shapeOf().neverFits, why()?.code]).toEqual([undefined, 'inLine']);
});
