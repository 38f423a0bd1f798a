import { hasEnded, type Pod, POD_KIND } from '../../kubernetes/types';
import { MANAGED } from '../labels';
import { GROUP, type Workload } from '../types';
import {
  admissionMarks,
  createWorkload,
  letGo,
  type ManagedJob,
  nodeSelectorOf,
  ownedBy,
} from './managed-job';
import { condition, has, update } from './workload-status';
import type { World } from './world';

export const ADMISSION_GATE = { name: `${GROUP}/admission` };

const OWNER_GONE = { reason: 'OwnerNotFound', message: "The workload's owner no longer exists" };

export function isGated({ spec }: Pod): boolean {
  return !!spec.schedulingGates?.some(({ name }) => name === ADMISSION_GATE.name);
}

export function isSuspended(pod: Pod): boolean {
  return isGated(pod) || hasEnded(pod);
}

export async function ungate(world: World, pod: Pod, workload: Workload, podSet: string): Promise<void> {
  if (!isGated(pod) || pod.metadata.deletionTimestamp) return;
  const schedulingGates = pod.spec.schedulingGates?.filter(({ name }) => name !== ADMISSION_GATE.name);
  await world.pods.patch(pod, {
    metadata: admissionMarks(world, workload, podSet),
    spec: { schedulingGates, nodeSelector: nodeSelectorOf(world, workload, podSet) },
  });
}

/** A Pod cannot be suspended, so it is deleted. One that has not started stays while its Workload does. */
export async function stopPod(world: World, pod: Pod, workload: Workload | undefined): Promise<void> {
  if (pod.metadata.deletionTimestamp || (isSuspended(pod) && !workload?.metadata.deletionTimestamp)) return;
  await world.pods.delete(pod);
}

export async function finalizePod(world: World, pod: Pod): Promise<void> {
  const { finalizers = [] } = pod.metadata;
  if (!finalizers.includes(MANAGED)) return;
  await world.pods.patch(pod, { metadata: { finalizers: finalizers.filter((name) => name !== MANAGED) } });
}

/** Newer releases free the quota as soon as the pod is deleted, before it has stopped. */
async function abandon(world: World, pod: Pod, workload: Workload | undefined): Promise<void> {
  if (workload && !world.isOldRelease && !has(workload, 'Finished') && !workload.metadata.deletionTimestamp)
    workload = await update(world, workload, [condition('Finished', true, OWNER_GONE)]);
  if (workload) await letGo(world, workload);
  await finalizePod(world, pod);
}

/** A Pod that is its own job, or one replica of a Deployment. */
export function managedPod(world: World, pod: Pod, workload: Workload | undefined): ManagedJob {
  const podSet = { name: 'main', count: 1, template: { spec: pod.spec } };
  return {
    object: pod,
    workload,
    suspended: isSuspended(pod),
    active: false,
    podsReady: pod.status?.phase === 'Running',
    outcome: hasEnded(pod) ? { reason: pod.status?.phase ?? '', message: '' } : undefined,
    enqueue: () => createWorkload(world, pod, ownedBy(POD_KIND, pod), [podSet]),
    start: (admitted) => ungate(world, pod, admitted, podSet.name),
    stop: () => stopPod(world, pod, workload),
    finalize: () => finalizePod(world, pod),
    async tend() {
      if (pod.metadata.deletionTimestamp) await abandon(world, pod, workload);
      return !!pod.metadata.deletionTimestamp;
    },
  };
}
