import { type Pod, POD_KIND } from '../../kubernetes/types';
import { recordEvent } from '../../support/objects';
import { GROUP_SIZE_ANNOTATION, ROLE_ANNOTATION } from '../labels';
import { GROUP, type PodSet, type Workload } from '../types';
import { createWorkload, type ManagedJob } from './managed-job';
import { finalizePod, isGated, isSuspended, stopPod, ungate } from './pods';
import { condition, conditionOf, has, update } from './workload-status';
import type { World } from './world';

// Each version of a pod is told once that its group is incomplete.
const told = new WeakSet<Pod>();

function roleOf({ metadata }: Pod): string {
  return metadata.annotations?.[ROLE_ANNOTATION] ?? '';
}

/** Whether it fills a place in its group: it has succeeded, or still may. */
function counts({ metadata, spec, status }: Pod): boolean {
  return status?.phase !== 'Failed' && !(metadata.deletionTimestamp && !spec.nodeName);
}

function inPhase(pods: Pod[], phase: string): number {
  return pods.filter(({ status }) => status?.phase === phase).length;
}

function referenceTo({ metadata: { name, uid } }: Pod) {
  return { ...POD_KIND, name, uid };
}

function podSetsOf(pods: Pod[]): PodSet[] {
  const roles = new Map<string, PodSet>();
  for (const pod of pods) {
    const name = roleOf(pod);
    roles.set(name, { name, count: (roles.get(name)?.count ?? 0) + 1, template: { spec: pod.spec } });
  }
  return [...roles.values()].sort((a, b) => a.name.localeCompare(b.name));
}

async function enqueue(world: World, name: string, pods: [Pod, ...Pod[]], size: number): Promise<unknown> {
  if (inPhase(pods, 'Running') > 0) return undefined;
  await Promise.all(pods.filter((pod) => !counts(pod)).map((pod) => finalizePod(world, pod)));
  const [first] = pods;
  const members = pods.filter(counts).slice(0, size);
  if (members.length === size) {
    const annotations = { [`${GROUP}/is-group-workload`]: 'true' };
    const metadata = { name, annotations, ownerReferences: members.map(referenceTo) };
    return createWorkload(world, first, metadata, podSetsOf(members));
  }
  if (told.has(first)) return undefined;
  told.add(first);
  return recordEvent(world.kube, POD_KIND, first, {
    component: 'pod-kueue-controller',
    type: 'Warning',
    reason: 'ErrWorkloadCompose',
    message: `'${name}' group has fewer runnable pods than expected`,
  });
}

function reportAbsent(world: World, workload: Workload, absent: boolean): Promise<Workload> | Workload {
  const type = 'WaitingForReplacementPods';
  if (!absent && !conditionOf(workload, type)) return workload;
  const evicted = has(workload, 'Evicted') ? conditionOf(workload, 'Evicted') : undefined;
  const cause = absent
    ? (evicted ?? { reason: 'PodsFailed', message: 'Some Failed pods need replacement' })
    : { reason: 'PodsReady', message: 'No pods need replacement' };
  return update(world, workload, [condition(type, absent, cause)]);
}

/**
 * A failed or deleted pod keeps its finalizer, and the Workload its quota, until another takes its place.
 * Resolves to whether the Workload has changed.
 */
async function keepPlaces(world: World, pods: Pod[], workload: Workload): Promise<boolean> {
  let absent = false;
  for (const { name, count } of workload.spec.podSets) {
    const role = pods.filter((pod) => roleOf(pod) === name);
    const filling = role.filter(counts).sort((a, b) => Number(isGated(a)) - Number(isGated(b)));
    const vacant = Math.max(0, count - filling.length);
    const excess = filling.slice(count);
    const replaced = role.filter((pod) => !counts(pod)).slice(vacant);
    for (const pod of [...excess, ...replaced]) await finalizePod(world, pod);
    for (const pod of excess) if (!pod.metadata.deletionTimestamp) await world.pods.delete(pod);
    if (excess.length > 0) return true;
    absent ||= vacant > 0;
  }
  const owners = workload.metadata.ownerReferences ?? [];
  const joined = pods.filter((pod) => counts(pod) && !owners.some(({ uid }) => uid === pod.metadata.uid));
  if (joined.length === 0) return (await reportAbsent(world, workload, absent)) !== workload;
  await world.workloads.patch(workload, {
    metadata: { ownerReferences: [...owners, ...joined.map(referenceTo)] },
  });
  return true;
}

/** Pods that are admitted together, through one Workload that has the group's name and all of them as owners. */
export function managedPodGroup(world: World, name: string, pods: [Pod, ...Pod[]]): ManagedJob {
  const [first] = pods;
  const size = Number(first.metadata.annotations?.[GROUP_SIZE_ANNOTATION]);
  const workload = world.workloads.get(name, first.metadata.namespace);
  const toAll = (act: (pod: Pod) => Promise<void>): Promise<unknown> => Promise.all(pods.map(act));
  const finalize = (): Promise<unknown> => toAll((pod) => finalizePod(world, pod));
  const stop = (): Promise<unknown> => toAll((pod) => stopPod(world, pod, workload));
  return {
    object: first,
    workload,
    suspended: pods.some(isSuspended),
    // Unlike a Job's, its terminating pods count.
    active: inPhase(pods, 'Running') > 0,
    podsReady: inPhase(pods, 'Running') >= size,
    outcome:
      inPhase(pods, 'Succeeded') === size
        ? { reason: 'Succeeded', message: `Pods succeeded: ${size}/${size}.` }
        : undefined,
    enqueue: () => enqueue(world, name, pods, size),
    start: (admitted) => toAll((pod) => ungate(world, pod, admitted, roleOf(pod))),
    stop,
    finalize,
    async tend() {
      if (!workload) return false;
      if (!workload.metadata.deletionTimestamp) return keepPlaces(world, pods, workload);
      // Its pods go first, each one deleted and then let go.
      const allDeleted = pods.every(({ metadata }) => metadata.deletionTimestamp);
      await (allDeleted ? finalize() : stop());
      return !allDeleted;
    },
  };
}
