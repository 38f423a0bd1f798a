// What the owners' controllers and Kueue do by themselves, which the actions of the table do not all reach.

import { type KubeObject, PODS } from '@/lib/kube/types';
import type { Deployment, Pod } from '@/sandbox/kubernetes/types';
import { PRIORITY_LABEL, QUEUE_LABEL } from '@/sandbox/kueue/types';
import type { JobSet } from '@/sandbox/operators/job-set';
import { KINDS, submit } from '@/sandbox/owners';
import { findCondition } from '@/sandbox/support/conditions';
import { type CaseContext, defineCase } from '../harness';
import { KueueKinds } from './kueue-scene';
import { NAME } from './table';

const WRITE = { fieldManager: 'conformance' };

async function podsOf(t: CaseContext): Promise<Pod[]> {
  const pods = await t.kube.list<Pod>(PODS, { namespace: t.namespace });
  return pods.filter(({ metadata }) => metadata.name.startsWith(NAME));
}

/** Kueue's labels, annotations and finalizers on an object, without their generated values. */
function marksOf({ metadata }: KubeObject) {
  const kueues = (keys: string[]) => keys.filter((key) => key.startsWith('kueue.')).sort();
  return {
    labels: kueues(Object.keys(metadata.labels ?? {})),
    annotations: kueues(Object.keys(metadata.annotations ?? {})),
    finalizers: kueues(metadata.finalizers ?? []),
    owners: metadata.ownerReferences?.map(({ kind, controller }) =>
      controller ? `${kind}, controller` : kind,
    ),
  };
}

export const podGroupPlaces = defineCase({
  id: 'kinds/pod-group-places',
  title: 'a pod group waits until it is complete, and keeps its quota for the pods that it has lost',
  releases: ['v0.19.2'],
  needs: ['nodes'],
  async run(t) {
    const kinds = await KueueKinds.open(t, 2);
    const [first, second] = kinds.manifests('pod group', { replicas: 2 });
    const note = async (label: string, pods: string[], replacing?: string) => {
      const seen = async () => {
        const [workload] = await kinds.workloads();
        const waiting = findCondition(workload?.status?.conditions, 'WaitingForReplacementPods');
        return {
          pods: (await podsOf(t)).map(({ metadata, status }) => `${metadata.name} ${status?.phase}`),
          replacing: waiting?.reason,
        };
      };
      await t.expect.poll(seen).toEqual({ pods: pods.map((pod) => `${NAME}-${pod}`), replacing });
      await t.afterMarker();
      const { held, workloads } = await kinds.observe('Pod');
      t.checkpoint(label, { ...(await seen()), held, workloads });
    };

    await submit(t.kube, [first!]);
    await note('incomplete', ['0 Pending']);
    await submit(t.kube, [second!]);
    await note('complete', ['0 Running', '1 Running']);
    t.checkpoint('marks', [(await podsOf(t))[0]!, ...(await kinds.workloads())].map(marksOf));

    await t.kube.delete(PODS, second!.metadata);
    await note('one deleted', ['0 Running', '1 Failed'], 'PodsFailed');
    await submit(t.kube, [{ ...second!, metadata: { ...second!.metadata, name: `${NAME}-2` } }]);
    await note('replaced', ['0 Running', '2 Running'], 'PodsReady');

    for (const { metadata } of await podsOf(t)) await t.kube.delete(PODS, metadata);
    await note('all deleted', ['0 Failed', '2 Failed'], 'PodsFailed');
    await t.kube.delete(kinds.scene.kueue.workloads, kinds.scene.address(NAME));
    await note('its Workload deleted', []);
  },
});

export const deploymentRollout = defineCase({
  id: 'kinds/deployment-rollout',
  title: 'a Deployment replaces a deleted replica, rolls out a new class, and moves only while none is ready',
  releases: ['v0.19.2'],
  needs: ['nodes'],
  async run(t) {
    const kinds = await KueueKinds.open(t, 3);
    const address = kinds.scene.address(NAME);
    const { resource } = KINDS.Deployment;
    const patch = (change: object) => t.kube.patch(resource, address, change, WRITE);
    const label = (key: string, value: string | null) =>
      t.refusal(patch({ metadata: { labels: { [key]: value } } }));
    const untilRolledOut = async (replicas: number, workloads: object = {}) => {
      const seen = async () => {
        const { metadata, status } = await t.kube.get<Deployment>(resource, address);
        const { running, ...rest } = await kinds.observe('Deployment');
        const current = status?.observedGeneration === metadata.generation;
        return { ...rest, current, ready: status?.readyReplicas ?? 0, pods: running.length };
      };
      const wanted = { current: true, ready: replicas, pods: replicas, held: replicas, workloads: replicas };
      await t.expect.poll(seen).toMatchObject({ ...wanted, ...workloads });
      return seen();
    };

    await kinds.submit('Deployment', { replicas: 2 });
    t.checkpoint('running', await untilRolledOut(2));
    const [replica] = await podsOf(t);
    t.checkpoint('marks', [replica!, (await kinds.workloads())[0]!].map(marksOf));
    t.checkpoint('refusals', {
      move: await label(QUEUE_LABEL, 'other'),
      noClass: await label(PRIORITY_LABEL, null),
    });

    await t.kube.delete(PODS, replica!.metadata);
    await t.until('a new replica', async () => {
      const pods = await kinds.runningPods();
      return pods.length === 2 && pods.every(({ metadata }) => metadata.uid !== replica!.metadata.uid);
    });

    await label(PRIORITY_LABEL, kinds.place.priorityClass);
    t.checkpoint('another class', await untilRolledOut(2, { priorities: [100] }));
    const sets = await t.kube.list<Deployment>(KINDS.ReplicaSet.resource, { namespace: t.namespace });
    t.checkpoint('its ReplicaSets', sets.map(({ spec }) => spec.replicas).sort());

    await patch({ spec: { replicas: 0 } });
    await untilRolledOut(0);
    t.checkpoint('a move with no replicas', await label(QUEUE_LABEL, 'other'));
    await patch({ spec: { replicas: 1 } });
    t.checkpoint('moved', await untilRolledOut(1, { queues: [kinds.place.otherQueue] }));
  },
});

export const jobSetEnds = defineCase({
  id: 'kinds/jobset-ends',
  title: 'a JobSet completes with all of its Jobs and fails with one, and either frees its quota',
  releases: ['v0.19.2'],
  needs: ['nodes'],
  operator: 'jobset',
  async run(t) {
    const kinds = await KueueKinds.open(t, 3);
    for (const outcome of ['Succeeded', 'Failed'] as const) {
      const name = `${NAME}-${outcome.toLowerCase()}`;
      await kinds.submit('JobSet', { name, replicas: 2 });
      await kinds.until('JobSet', { held: 3, pods: 3, workloads: 1 });
      const [workload] = await kinds.workloads();
      t.checkpoint(`${name} runs`, {
        podSets: workload?.spec.podSets.map((podSet) => `${podSet.count} ${podSet.name}`),
        marks: [(await kinds.runningPods())[0]!, workload!].map(marksOf),
      });

      const owner = outcome === 'Failed' ? `${name}-leader-0` : undefined;
      await t.sandbox.nodes.finish({ namespace: t.namespace, owner }, outcome);
      await kinds.until('JobSet', { held: 0, pods: 0, workloads: 0 });
      const { status } = await t.kube.get<JobSet>(KINDS.JobSet.resource, kinds.scene.address(name));
      const ended = await t.kube.get<typeof workload>(kinds.scene.kueue.workloads, workload!.metadata);
      t.checkpoint(`${name} has ended`, {
        JobSet: status?.terminalState,
        Workload: findCondition(ended?.status?.conditions, 'Finished')?.reason,
      });
    }
  },
});
