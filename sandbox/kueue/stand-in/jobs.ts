import { createHash } from 'node:crypto';
import { type KubeObject, objectKey } from '@/lib/kube/types';
import { type Job, JOB_KIND, jobOutcome } from '../../kubernetes/types';
import { wouldChange } from '../../support/conditions';
import type { ControlLoop } from '../../support/control-loop';
import { byController, controlledBy } from '../../support/objects';
import { ORIGIN_LABEL, PREBUILT_LABEL } from '../multikueue/objects';
import { GROUP, IN_USE, PRIORITY_LABEL, QUEUE_LABEL, type PodSet, type Workload } from '../types';
import { condition, conditionOf, has, unreserve, update } from './workload-status';
import type { World } from './world';

const JOB_UID_LABEL = `${GROUP}/job-uid`;

function podCount({ spec: { parallelism = 1, completions = parallelism } }: Job): number {
  return Math.min(parallelism, completions);
}

/** The Workload's priority fields, or undefined while the class that the job names does not exist. */
function priorityOf(world: World, job: KubeObject): object | undefined {
  const name = job.metadata.labels?.[PRIORITY_LABEL];
  if (!name) return { priority: 0 };
  const priority = world.priorityClasses.get(name)?.value;
  if (priority === undefined) return undefined;
  return world.api.version === 'v1beta1'
    ? { priority, priorityClassName: name, priorityClassSource: `${GROUP}/workloadpriorityclass` }
    : { priority, priorityClassRef: { group: GROUP, kind: 'WorkloadPriorityClass', name } };
}

/** Resolves to nothing while the priority class is missing. */
export async function createWorkload(
  world: World,
  kind: typeof JOB_KIND,
  owner: KubeObject,
  podSet: Omit<PodSet, 'name'>,
): Promise<Workload | undefined> {
  const priority = priorityOf(world, owner);
  if (!priority) return undefined;
  const { name, namespace, uid, labels } = owner.metadata;
  return world.workloads.create({
    kind: 'Workload',
    metadata: {
      name:
        labels?.[PREBUILT_LABEL] ??
        `${kind.kind.toLowerCase()}-${name}-${createHash('sha1').update(uid).digest('hex').slice(0, 5)}`,
      namespace,
      labels: { [JOB_UID_LABEL]: uid, [ORIGIN_LABEL]: labels?.[ORIGIN_LABEL] },
      ownerReferences: controlledBy(kind, owner),
      finalizers: [IN_USE],
    },
    spec: { queueName: labels?.[QUEUE_LABEL], podSets: [{ name: 'main', ...podSet }], ...priority },
  });
}

async function enqueueJob(world: World, job: Job): Promise<void> {
  const { metadata, spec } = job.spec.template;
  const template = { metadata: { annotations: metadata?.annotations, labels: metadata?.labels }, spec };
  const workload = await createWorkload(world, JOB_KIND, job, { count: podCount(job), template });
  if (workload) world.jobEvent(job, 'CreatedWorkload', `Created Workload: ${objectKey(workload.metadata)}`);
}

export async function letGo(world: World, workload: Workload): Promise<void> {
  const { finalizers = [] } = workload.metadata;
  if (!finalizers.includes(IN_USE)) return;
  await world.workloads.patch(workload, {
    metadata: { finalizers: finalizers.filter((name) => name !== IN_USE) },
  });
}

/** The job's own node selector plus that of its flavors, as a patch that drops those of an earlier admission. */
function nodeSelectorPatch(world: World, job: Job, workload: Workload): Record<string, string | null> {
  const flavors = Object.values(workload.status?.admission?.podSetAssignments[0]?.flavors ?? {});
  return Object.assign(
    Object.fromEntries(Object.keys(job.spec.template.spec.nodeSelector ?? {}).map((key) => [key, null])),
    workload.spec.podSets[0]?.template.spec.nodeSelector,
    ...flavors.map((name) => world.flavors.get(name)?.spec?.nodeLabels),
  ) as Record<string, string | null>;
}

async function startJob(world: World, job: Job, workload: Workload): Promise<void> {
  // Kubernetes lets a pod template change only in a Job that has not started.
  if (job.status?.startTime) job = await world.jobs.patchStatus(job, { startTime: null });
  const template = { spec: { nodeSelector: nodeSelectorPatch(world, job, workload) } };
  await world.jobs.patch(job, { spec: { suspend: false, template } });
  world.jobEvent(job, 'Started', `Admitted by clusterQueue ${workload.status?.admission?.clusterQueue}`);
}

async function stopJob(world: World, job: Job, message: string): Promise<void> {
  if (job.spec.suspend) return;
  await world.jobs.patch(job, { spec: { suspend: true } });
  world.jobEvent(job, 'Stopped', message);
}

async function completeEviction(world: World, job: Job, workload: Workload): Promise<void> {
  const { reason = '', message = '' } = conditionOf(workload, 'Evicted') ?? {};
  await stopJob(world, job, message);
  // Terminating pods are not active, so the quota is free before the hardware is.
  if (!has(workload, 'QuotaReserved') || job.status?.active) return;
  const requeued = condition('Requeued', reason === 'Preempted', { reason, message });
  await unreserve(world, workload, { reason: 'Pending', message }, requeued);
}

/** Newer releases wait for pods by default, and so report on them. */
function reportPods(world: World, job: Job, workload: Workload): Promise<Workload> | Workload {
  const { ready = 0, succeeded = 0 } = job.status ?? {};
  const started =
    has(workload, 'Admitted') && (has(workload, 'PodsReady') || ready + succeeded >= podCount(job));
  if (world.isOldRelease || started === has(workload, 'PodsReady')) return workload;
  const cause = started
    ? { reason: 'Started', message: 'All pods reached readiness and the workload is running' }
    : { reason: 'WaitForStart', message: 'Not all pods are ready or succeeded' };
  return update(world, workload, [condition('PodsReady', started, cause)]);
}

/** The old release only swaps one class for another, and not in work that was evicted. */
function newPriority(world: World, job: Job, workload: Workload): object | undefined {
  const present = workload.spec.priorityClassRef?.name ?? workload.spec.priorityClassName;
  const wanted = job.metadata.labels?.[PRIORITY_LABEL];
  const ignored = world.isOldRelease && (!present || has(workload, 'Evicted'));
  return wanted && wanted !== present && !ignored ? priorityOf(world, job) : undefined;
}

async function reconcile(world: World, job: Job, workload: Workload | undefined): Promise<unknown> {
  const outcome = jobOutcome(job);
  if (!workload) {
    if (outcome) return undefined;
    return job.spec.suspend
      ? enqueueJob(world, job)
      : stopJob(world, job, 'Missing Workload; unable to restore pod templates');
  }
  if (has(workload, 'Finished')) return letGo(world, workload);
  if (workload.metadata.deletionTimestamp) {
    await stopJob(world, job, 'Workload is deleted');
    return letGo(world, workload);
  }
  if (outcome) {
    const reason = outcome.type === 'Complete' ? 'Succeeded' : 'Failed';
    return update(world, workload, [condition('Finished', true, { reason, message: outcome.message ?? '' })]);
  }
  const priority = newPriority(world, job, workload);
  if (priority) return world.workloads.patch(workload, { spec: priority });
  workload = await reportPods(world, job, workload);
  if (has(workload, 'Evicted')) return completeEviction(world, job, workload);
  if (has(workload, 'Admitted')) return job.spec.suspend && startJob(world, job, workload);
  await stopJob(world, job, 'Not admitted by cluster queue');
  // Not reached while Evicted is true, so a job that was drained does not follow its label.
  const queueName = has(workload, 'QuotaReserved') ? undefined : job.metadata.labels?.[QUEUE_LABEL];
  const spec = { queueName };
  return wouldChange(workload.spec, spec) && world.workloads.patch(workload, { spec });
}

/** Plays Kueue's Job controller: one Workload for each labelled Job, which runs only while that is admitted. */
export async function reconcileJobs(world: World, loop: ControlLoop): Promise<void> {
  const workloadsByJob = byController(world.workloads.all());
  const jobs = world.jobs
    .all()
    .filter(({ metadata }) => metadata.labels?.[QUEUE_LABEL] && !metadata.deletionTimestamp);
  await loop.each(jobs, (job) => reconcile(world, job, workloadsByJob.get(job.metadata.uid)?.[0]));
  const uids = new Set(jobs.map(({ metadata }) => metadata.uid));
  const abandoned = world.workloads
    .all()
    .filter(
      ({ metadata }) => metadata.deletionTimestamp && !uids.has(metadata.labels?.[JOB_UID_LABEL] ?? ''),
    );
  await loop.each(abandoned, (workload) => letGo(world, workload));
}
