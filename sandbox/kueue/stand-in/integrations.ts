import { type KubeObject, objectKey } from '@/lib/kube/types';
import type { Pod } from '../../kubernetes/types';
import type { ControlLoop } from '../../support/control-loop';
import { byController } from '../../support/objects';
import { GROUP_NAME_LABEL, MANAGED } from '../labels';
import { QUEUE_LABEL, type Workload } from '../types';
import { managedJobSet } from './job-sets';
import { managedBatchJob } from './jobs';
import { letGo, type ManagedJob, reconcileJob } from './managed-job';
import { managedPodGroup } from './pod-groups';
import { managedPod } from './pods';
import type { World } from './world';

function isQueued({ metadata }: KubeObject): boolean {
  return !!metadata.labels?.[QUEUE_LABEL] && !metadata.deletionTimestamp;
}

function managedJobs(world: World): ManagedJob[] {
  const workloads = byController(world.workloads.all());
  const workloadOf = ({ metadata }: KubeObject): Workload | undefined => workloads.get(metadata.uid)?.[0];
  const jobs = [
    ...world.jobs
      .all()
      .filter(isQueued)
      .map((job) => managedBatchJob(world, job, workloadOf(job))),
    ...(world.jobSets?.all() ?? []).filter(isQueued).map((set) => managedJobSet(world, set, workloadOf(set))),
  ];
  const groups = new Map<string, { name: string; pods: [Pod, ...Pod[]] }>();
  for (const pod of world.pods.all().filter(({ metadata }) => metadata.labels?.[MANAGED])) {
    const name = pod.metadata.labels?.[GROUP_NAME_LABEL];
    if (!name) {
      jobs.push(managedPod(world, pod, workloadOf(pod)));
      continue;
    }
    const key = objectKey({ name, namespace: pod.metadata.namespace });
    if (groups.has(key)) groups.get(key)?.pods.push(pod);
    else groups.set(key, { name, pods: [pod] });
  }
  return [...jobs, ...[...groups.values()].map(({ name, pods }) => managedPodGroup(world, name, pods))];
}

/** Plays Kueue's controllers of batch Jobs, JobSets and Pods. */
export async function reconcileJobs(world: World, loop: ControlLoop): Promise<void> {
  const jobs = managedJobs(world);
  const claimed = new Set(jobs.map(({ workload }) => workload));
  const abandoned = world.workloads
    .all()
    .filter((each) => each.metadata.deletionTimestamp && !claimed.has(each));
  await loop.each(jobs, (job) => reconcileJob(world, job));
  await loop.each(abandoned, (workload) => letGo(world, workload));
}
