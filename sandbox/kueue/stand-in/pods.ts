import { hasEnded, type Pod, POD_KIND } from '../../kubernetes/types';
import type { ControlLoop } from '../../support/control-loop';
import { byController } from '../../support/objects';
import { GROUP, QUEUE_LABEL, type Workload } from '../types';
import { createWorkload, letGo } from './jobs';
import { condition, has, update } from './workload-status';
import type { World } from './world';

export const ADMISSION_GATE = { name: `${GROUP}/admission` };

export function isPlainPod({ metadata }: Pod): boolean {
  return Boolean(metadata.labels?.[QUEUE_LABEL]) && !metadata.ownerReferences?.length;
}

function reconcile(world: World, pod: Pod, workload: Workload | undefined): Promise<unknown> | undefined {
  if (!workload) {
    if (hasEnded(pod)) return undefined;
    const spec = { ...pod.spec, schedulingGates: undefined };
    return createWorkload(world, POD_KIND, pod, { count: 1, template: { spec } });
  }
  if (has(workload, 'Finished')) return letGo(world, workload);
  if (hasEnded(pod))
    return update(world, workload, [condition('Finished', true, { reason: pod.status?.phase, message: '' })]);
  // A Pod cannot be suspended. Its Workload goes with it.
  if (has(workload, 'Evicted')) return world.pods.delete(pod);
  if (!has(workload, 'Admitted') || !pod.spec.schedulingGates?.length) return undefined;
  return world.pods.patch(pod, { spec: { schedulingGates: null } });
}

/** Plays Kueue's Pod controller: a labelled Pod with no owner stays gated until its Workload is admitted. */
export async function reconcilePods(world: World, loop: ControlLoop): Promise<void> {
  const pods = world.pods.all().filter((pod) => isPlainPod(pod) && !pod.metadata.deletionTimestamp);
  if (pods.length === 0) return;
  const workloadsByPod = byController(world.workloads.all());
  await loop.each(pods, (pod) => reconcile(world, pod, workloadsByPod.get(pod.metadata.uid)?.[0]));
}
