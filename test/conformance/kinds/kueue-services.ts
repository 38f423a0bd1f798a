// What the table leaves out: services under a Close or a Hold, and actions on some of their replicas.

import type { KubeObject, Resource } from '@/lib/kube/types';
import type { WorkActionAnswer } from '@/lib/model/actions/workload-action';
import { KINDS } from '@/sandbox/owners';
import { type CaseContext, defineCase } from '../harness';
import { COMMON, KueueKinds } from './kueue-scene';
import { NAME } from './table';

const DEPLOYMENTS = KINDS.Deployment.resource;

async function act(t: CaseContext, { place }: KueueKinds, action: 'hold' | 'close' | 'open') {
  t.expect((await t.api.act(place.queue, { action, waitSeconds: 120 })).body.outcome).toBe('done');
}

/** As `kubectl scale` and an autoscaler do it, or else by editing the object. */
function scale(t: CaseContext, resource: Resource, replicas: number, { edit = false, dryRun = false } = {}) {
  const address = { namespace: t.namespace, name: NAME, ...(!edit && { subresource: 'scale' }) };
  return t.refusal(t.kube.patch(resource, address, { spec: { replicas } }, { dryRun }));
}

/** The API server learns of a closed queue a moment after the write. */
function untilRefused(t: CaseContext, resource: Resource, replicas: number) {
  return t.until('a scale-up to be refused', async () => {
    const answer = await scale(t, resource, replicas, { dryRun: true });
    return answer !== 'accepted' && answer;
  });
}

async function deleteOnePod(t: CaseContext, kinds: KueueKinds) {
  const [{ metadata }] = (await kinds.runningPods()) as [KubeObject];
  await t.kube.delete(KINDS.Pod.resource, metadata);
  await t.until('its Workload to go', async () =>
    (await kinds.workloads()).every((one) => one.metadata.ownerReferences?.[0]?.uid !== metadata.uid),
  );
}

export const closedDeployment = defineCase({
  ...COMMON,
  id: 'services/closed-deployment',
  title:
    'in a closed queue a Deployment replaces its replicas and shrinks, but does not grow, not even from zero',
  async run(t) {
    const kinds = await KueueKinds.open(t, 10);
    await kinds.submit('Deployment', { replicas: 3 });
    await kinds.until('Deployment', { held: 3, pods: 3, workloads: 3 });
    await t.expect.poll(async () => (await t.api.queue(kinds.place.queue))?.counts?.admitted).toBe(3);
    const wait = await t.api.act(kinds.place.queue, { action: 'delete', ifBusy: 'wait', dryRun: true });
    t.expect(wait.body.warnings).toContainEqual({
      code: 'serviceNeverEnds',
      message: t.expect.stringContaining(`Deployment ${t.namespace}/${NAME}`),
    });

    await act(t, kinds, 'close');
    const scaled = await untilRefused(t, DEPLOYMENTS, 7);
    const edited = await scale(t, DEPLOYMENTS, 7, { edit: true });
    await deleteOnePod(t, kinds);
    await kinds.until('Deployment', { held: 3, pods: 3, workloads: 3 });
    await kinds.note('a replica was lost', 'Deployment', { scaled, edited });

    const before = (await kinds.observe('Deployment')).running;
    const template = { metadata: { annotations: { restarted: 'once' } } };
    await t.kube.patch(DEPLOYMENTS, { namespace: t.namespace, name: NAME }, { spec: { template } });
    await t.until(
      'the rollout',
      async () => !(await kinds.observe('Deployment')).running.some((uid) => before.includes(uid)),
    );
    await kinds.until('Deployment', { held: 3, pods: 3, workloads: 3 });

    t.expect(await scale(t, DEPLOYMENTS, 0)).toBe('accepted');
    await t.expect.poll(async () => (await t.api.queue(kinds.place.queue))?.state).toBe('closed');
    // It is no longer on the queue's list, so it is its ReplicaSet that is refused.
    await t.until('the scale-up to be taken', async () => (await scale(t, DEPLOYMENTS, 2)) === 'accepted');
    await kinds.note('scaled up from zero', 'Deployment');

    await act(t, kinds, 'open');
    await t.until('a scale-up to be taken', async () => (await scale(t, DEPLOYMENTS, 7)) === 'accepted');
    await kinds.until('Deployment', { held: 7, pods: 7, workloads: 7 });
    await kinds.note('opened', 'Deployment');
  },
});

export const heldDeployment = defineCase({
  ...COMMON,
  id: 'services/held-deployment',
  title: 'in a held queue a lost replica is not replaced until the queue is opened',
  async run(t) {
    const kinds = await KueueKinds.open(t, 10);
    await kinds.submit('Deployment', { replicas: 2 });
    await kinds.until('Deployment', { held: 2, pods: 2, workloads: 2 });
    await act(t, kinds, 'hold');
    await deleteOnePod(t, kinds);
    await kinds.until('Deployment', { held: 1, pods: 1, workloads: 2 });
    await kinds.note('held', 'Deployment');
    await act(t, kinds, 'open');
    await kinds.until('Deployment', { held: 2, pods: 2, workloads: 2 });
  },
});

export const deleteServices = defineCase({
  ...COMMON,
  id: 'services/delete',
  title: 'a delete that cancels names a Deployment and a StatefulSet, deletes each once, and ends',
  realOnly: 'no stand-in plays a StatefulSet',
  async run(t) {
    const kinds = await KueueKinds.open(t, 20);
    await kinds.submit('Deployment', { name: 'web', replicas: 4 });
    await kinds.submit('StatefulSet', { name: 'db', replicas: 2 });
    await kinds.submit('StatefulSet', { name: 'idle', replicas: 1 });
    await kinds.submit('Job', { name: 'train' });
    await kinds.submit('Deployment', { name: 'bystander', queue: 'other' });
    const counts = async () => (await t.api.queue(kinds.place.queue))?.counts;
    await t.expect.poll(counts).toMatchObject({ admitted: 7 });
    await t.until('the pods to run', async () => (await kinds.runningPods('')).length === 9);
    // At zero it keeps a Workload, which has no pod.
    await t.kube.patch(
      KINDS.StatefulSet.resource,
      { namespace: t.namespace, name: 'idle' },
      { spec: { replicas: 0 } },
    );
    await t.expect.poll(counts).toMatchObject({ admitted: 6, pending: 1 });

    const request = { action: 'delete', ifBusy: 'cancel' } as const;
    const { body } = await t.api.act(kinds.place.queue, { ...request, dryRun: true });
    const named = body.impact?.cancelled.jobs.map(({ kind, name, count }) => `${kind} ${name}: ${count}`);
    t.expect(named?.sort()).toEqual([
      'Deployment web: 4',
      'Job train: 1',
      'StatefulSet db: 1',
      'StatefulSet idle: 1',
    ]);
    t.expect(body.summary).toBe('Deletes 1 job and 3 services with their pods, then the queue.');
    const done = await t.api.act(kinds.place.queue, { ...request, plan: body.plan, waitSeconds: 120 });
    t.expect(done.body, JSON.stringify(done.body)).toMatchObject({ outcome: 'done', queue: null });
    await t.until('the pods to go', async () => (await kinds.runningPods('')).length === 1);
    await t.afterMarker();
    const left = await Promise.all(
      (['Deployment', 'StatefulSet', 'Job'] as const).map((kind) =>
        t.kube.list(KINDS[kind].resource, { namespace: t.namespace }),
      ),
    );
    t.checkpoint('deleted', {
      left: left.flat().map(({ metadata }) => metadata.name),
      workloads: (await kinds.workloads()).map(({ spec }) => spec.queueName),
    });
  },
});

export const someReplicas = defineCase({
  ...COMMON,
  id: 'services/some-replicas',
  title:
    'cancelling all pending work spares a LeaderWorkerSet, one replica is suspended alone, and a Close caps it',
  operator: 'lws',
  realOnly: 'no stand-in plays this kind',
  async run(t) {
    const kinds = await KueueKinds.open(t, 4);
    await kinds.submit('LeaderWorkerSet', { replicas: 3 });
    await kinds.until('LeaderWorkerSet', { held: 4, pods: 4, workloads: 3 });
    await kinds.submit('Job', { name: 'flood' });
    await t.expect
      .poll(async () => (await t.api.queue(kinds.place.queue))?.counts)
      .toMatchObject({ pending: 2, admitted: 2 });
    const send = async (request: object) =>
      (await t.api.post<WorkActionAnswer>('/api/v1/workload-actions', { waitSeconds: 120, ...request })).body;

    const before = await kinds.observe('LeaderWorkerSet');
    t.expect(await send({ action: 'cancel', filter: { queue: kinds.place.queue } })).toMatchObject({
      count: 1,
      skips: [{ code: 'partOfJob', count: 1 }],
      run: { done: 1 },
    });
    await kinds.note('pending work was cancelled', 'LeaderWorkerSet');
    t.expect((await kinds.observe('LeaderWorkerSet')).running).toEqual(before.running);

    const { workloads } = await t.api.workloads({ queue: kinds.place.queue, state: 'admitted' });
    t.expect(await send({ action: 'suspend', workloads: [workloads[0]?.uid] })).toMatchObject({
      outcome: 'done',
      count: 1,
    });
    const kept = async () =>
      (await kinds.observe('LeaderWorkerSet')).running.filter((uid) => before.running.includes(uid));
    await t.expect.poll(kept).toHaveLength(2);
    await kinds.until('LeaderWorkerSet', { held: 4, pods: 4, workloads: 3 });
    await act(t, kinds, 'close');
    const scaled = await untilRefused(t, KINDS.LeaderWorkerSet.resource, 4);
    await kinds.note('one replica gave way to the third', 'LeaderWorkerSet', {
      scaled,
      kept: (await kept()).length,
    });
  },
});
