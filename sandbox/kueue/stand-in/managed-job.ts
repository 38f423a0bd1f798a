import type { KubeObject } from '@/lib/kube/types';
import { wouldChange } from '../../support/conditions';
import { controlledBy, hashOf, type Kind } from '../../support/objects';
import { ORIGIN_LABEL, PREBUILT_LABEL } from '../multikueue/objects';
import { GROUP, IN_USE, type PodSet, PRIORITY_LABEL, QUEUE_LABEL, type Workload } from '../types';
import { condition, conditionOf, has, unreserve, update } from './workload-status';
import type { Cause, World } from './world';

const NAME_HASH_LENGTH = 5;

/** What Kueue needs to know of a job of any kind, and can do to it. */
export interface ManagedJob {
  /** Its labels name the queue and the priority class. */
  object: KubeObject;
  workload: Workload | undefined;
  suspended: boolean;
  /** While it is, an evicted Workload keeps its quota. */
  active: boolean;
  podsReady: boolean;
  outcome: Cause | undefined;
  /** Creates its Workload. */
  enqueue(): Promise<unknown>;
  start(workload: Workload): Promise<unknown>;
  /** Does nothing if it has stopped. */
  stop(message: string): Promise<unknown>;
  /** Takes Kueue's finalizer from its pods. */
  finalize?(): Promise<unknown>;
  /** Runs first. Resolves to true if that is all for this pass. */
  tend?(workload: Workload | undefined): Promise<boolean>;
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

/** The metadata of a Workload that has one owner. */
export function ownedBy(kind: Kind, owner: KubeObject): object {
  const { name, uid, labels } = owner.metadata;
  return {
    name: labels?.[PREBUILT_LABEL] ?? `${kind.kind.toLowerCase()}-${name}-${hashOf(uid, NAME_HASH_LENGTH)}`,
    labels: { [`${GROUP}/job-uid`]: uid, [ORIGIN_LABEL]: labels?.[ORIGIN_LABEL] },
    ownerReferences: controlledBy(kind, owner),
  };
}

/** Resolves to nothing while the priority class is missing. */
export async function createWorkload(
  world: World,
  job: KubeObject,
  metadata: object,
  podSets: PodSet[],
): Promise<Workload | undefined> {
  const priority = priorityOf(world, job);
  if (!priority) return undefined;
  const { namespace, labels } = job.metadata;
  return world.workloads.create({
    kind: 'Workload',
    metadata: { ...metadata, namespace, finalizers: [IN_USE] },
    spec: { queueName: labels?.[QUEUE_LABEL], podSets, ...priority },
  });
}

export async function letGo(world: World, workload: Workload): Promise<void> {
  const { finalizers = [] } = workload.metadata;
  if (!finalizers.includes(IN_USE)) return;
  await world.workloads.patch(workload, {
    metadata: { finalizers: finalizers.filter((name) => name !== IN_USE) },
  });
}

/** A pod set's own node selector plus that of the flavors that it was given. */
export function nodeSelectorOf(
  world: World,
  { spec, status }: Workload,
  podSet: string,
): Record<string, string> {
  const { flavors = {} } = status?.admission?.podSetAssignments.find(({ name }) => name === podSet) ?? {};
  return Object.assign(
    {},
    spec.podSets.find(({ name }) => name === podSet)?.template.spec.nodeSelector,
    ...Object.values(flavors).map((name) => world.flavors.get(name)?.spec?.nodeLabels),
  ) as Record<string, string>;
}

/** What newer releases write on the pods of an admitted pod set. */
export function admissionMarks(
  world: World,
  { metadata, spec, status }: Workload,
  podSet: string,
): Partial<Record<'labels' | 'annotations', object>> {
  if (world.isOldRelease) return {};
  return {
    labels: {
      [`${GROUP}/cluster-queue-name`]: status?.admission?.clusterQueue,
      [`${GROUP}/local-queue-name`]: spec.queueName,
      [`${GROUP}/podset`]: podSet,
    },
    annotations: { [`${GROUP}/workload`]: metadata.name },
  };
}

async function completeEviction(world: World, job: ManagedJob, workload: Workload): Promise<void> {
  const { reason = '', message = '' } = conditionOf(workload, 'Evicted') ?? {};
  await job.stop(message);
  if (!has(workload, 'QuotaReserved') || job.active) return;
  const requeued = condition('Requeued', reason === 'Preempted', { reason, message });
  await unreserve(world, workload, { reason: 'Pending', message }, requeued);
}

/** Newer releases wait for pods by default, and so report on them. */
function reportPods(world: World, job: ManagedJob, workload: Workload): Promise<Workload> | Workload {
  const started = has(workload, 'Admitted') && (has(workload, 'PodsReady') || job.podsReady);
  if (world.isOldRelease || started === has(workload, 'PodsReady')) return workload;
  const cause = started
    ? { reason: 'Started', message: 'All pods reached readiness and the workload is running' }
    : { reason: 'WaitForStart', message: 'Not all pods are ready or succeeded' };
  return update(world, workload, [condition('PodsReady', started, cause)]);
}

/** The old release only swaps one class for another, and not in work that was evicted. */
function newPriority(world: World, job: KubeObject, workload: Workload): object | undefined {
  const present = workload.spec.priorityClassRef?.name ?? workload.spec.priorityClassName;
  const wanted = job.metadata.labels?.[PRIORITY_LABEL];
  const ignored = world.isOldRelease && (!present || has(workload, 'Evicted'));
  return wanted && wanted !== present && !ignored ? priorityOf(world, job) : undefined;
}

/** Gives a job one Workload, and lets it run only while that is admitted. */
export async function reconcileJob(world: World, job: ManagedJob): Promise<unknown> {
  const { object, outcome } = job;
  let { workload } = job;
  if (await job.tend?.(workload)) return undefined;
  if (!workload) {
    if (outcome) return job.finalize?.();
    return job.suspended ? job.enqueue() : job.stop('Missing Workload; unable to restore pod templates');
  }
  if (has(workload, 'Finished')) {
    await job.finalize?.();
    return letGo(world, workload);
  }
  if (workload.metadata.deletionTimestamp) {
    await job.stop('Workload is deleted');
    return letGo(world, workload);
  }
  if (outcome) return update(world, workload, [condition('Finished', true, outcome)]);
  const priority = newPriority(world, object, workload);
  if (priority) return world.workloads.patch(workload, { spec: priority });
  workload = await reportPods(world, job, workload);
  if (has(workload, 'Evicted')) return completeEviction(world, job, workload);
  if (has(workload, 'Admitted')) return job.suspended && job.start(workload);
  await job.stop('Not admitted by cluster queue');
  // Not reached while Evicted is true, so a job that was drained does not follow its label.
  const queueName = has(workload, 'QuotaReserved') ? undefined : object.metadata.labels?.[QUEUE_LABEL];
  const spec = { queueName };
  return wouldChange(workload.spec, spec) && world.workloads.patch(workload, { spec });
}
