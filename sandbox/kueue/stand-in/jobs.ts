import { objectKey } from '@/lib/kube/types';
import { type Job, JOB_KIND, jobOutcome, podsAtOnce } from '../../kubernetes/types';
import type { Workload } from '../types';
import { createWorkload, type ManagedJob, nodeSelectorOf, ownedBy } from './managed-job';
import type { World } from './world';

async function enqueue(world: World, job: Job): Promise<void> {
  const { metadata, spec } = job.spec.template;
  const template = { metadata: { annotations: metadata?.annotations, labels: metadata?.labels }, spec };
  const podSet = { name: 'main', count: podsAtOnce(job.spec), template };
  const workload = await createWorkload(world, job, ownedBy(JOB_KIND, job), [podSet]);
  if (workload) world.jobEvent(job, 'CreatedWorkload', `Created Workload: ${objectKey(workload.metadata)}`);
}

async function start(world: World, job: Job, workload: Workload): Promise<void> {
  // Kubernetes lets a pod template change only in a Job that has not started.
  if (job.status?.startTime) job = await world.jobs.patchStatus(job, { startTime: null });
  // The nulls drop the labels of an earlier admission's flavors.
  const earlier = Object.keys(job.spec.template.spec.nodeSelector ?? {}).map((key) => [key, null] as const);
  const nodeSelector = { ...Object.fromEntries(earlier), ...nodeSelectorOf(world, workload, 'main') };
  await world.jobs.patch(job, { spec: { suspend: false, template: { spec: { nodeSelector } } } });
  world.jobEvent(job, 'Started', `Admitted by clusterQueue ${workload.status?.admission?.clusterQueue}`);
}

async function stop(world: World, job: Job, message: string): Promise<void> {
  if (job.spec.suspend) return;
  await world.jobs.patch(job, { spec: { suspend: true } });
  world.jobEvent(job, 'Stopped', message);
}

export function managedBatchJob(world: World, job: Job, workload: Workload | undefined): ManagedJob {
  const { active = 0, ready = 0, succeeded = 0 } = job.status ?? {};
  const outcome = jobOutcome(job);
  return {
    object: job,
    workload,
    suspended: !!job.spec.suspend,
    // Terminating pods are not active, so the quota is free before the hardware is.
    active: active > 0,
    podsReady: ready + succeeded >= podsAtOnce(job.spec),
    outcome: outcome && {
      reason: outcome.type === 'Complete' ? 'Succeeded' : 'Failed',
      message: outcome.message ?? '',
    },
    enqueue: () => enqueue(world, job),
    start: (admitted) => start(world, job, admitted),
    stop: (message) => stop(world, job, message),
  };
}
