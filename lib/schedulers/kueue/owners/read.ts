// Which job a Workload belongs to. Kueue names only its direct owners, which for a Deployment are single Pods.

import type { RawCondition } from '@/lib/kube/lenient';
import { ownersOf } from '@/lib/kube/metadata';
import type { ObjectMeta } from '@/lib/kube/types';
import type { Ownership, WorkOwner } from '@/lib/model/records';
import { adapterFor } from '../../shared/owners';
import { followOwners } from '../../shared/owners/chain';
import { batchJob, cronJob, cronJobNameOf } from '../../shared/owners/kinds/batch-job';
import { pod, podGroup } from '../../shared/owners/kinds/pod';
import type { FindOwner } from '../../shared/owners/tracker';
import { GROUP, QUEUE_NAME_LABEL } from '../resources';
import type { KueueWork, WorkloadOwners } from '../types';

const JOB_SET_LABEL = 'jobset.sigs.k8s.io/replicatedjob-name';

export function isPod(owner: WorkOwner): boolean {
  return adapterFor(owner) === pod;
}

export function hasOnlyPods(work: WorkloadOwners): boolean {
  return ownersOfWork(work).every(isPod);
}

export function ownersOfWork({ owner, coOwners = [] }: WorkloadOwners): WorkOwner[] {
  return owner ? [owner, ...coOwners] : [];
}

/** Reads a StatefulSet or LeaderWorkerSet from Kueue's annotations, which outlast the owner reference. */
function markedJob({ annotations = {}, labels = {} }: ObjectMeta): WorkOwner | undefined {
  const [, apiVersion, kind] = /^(.+), Kind=(.+)$/.exec(annotations[`${GROUP}/job-owner-gvk`] ?? '') ?? [];
  const [name, uid] = [annotations[`${GROUP}/job-owner-name`], labels[`${GROUP}/job-uid`]];
  return apiVersion && kind && name && uid ? { apiVersion, kind, name, uid } : undefined;
}

export function readOwners(
  metadata: ObjectMeta,
  holding: (type: string) => RawCondition | undefined,
): WorkloadOwners {
  const [owner, ...coOwners] = ownersOf(metadata);
  const { annotations = {} } = metadata;
  const replaces = annotations[`${GROUP}/workload-slice-replacement-for`] !== undefined;
  const scalingUp = replaces && !holding('QuotaReserved') && !holding('Evicted');
  const isGroup = annotations[`${GROUP}/is-group-workload`] === 'true' || coOwners.some(isPod);
  return {
    owner,
    coOwners: coOwners.length > 0 ? coOwners : undefined,
    podGroup: isGroup
      ? { awaitsReplacements: holding('WaitingForReplacementPods') !== undefined, of: markedJob(metadata) }
      : undefined,
    elastic: replaces || annotations[`${GROUP}/elastic-job`] === 'true' ? { scalingUp } : undefined,
  };
}

/** Watching all Jobs would double the cost of a cluster of them, so they are read only on a sign of a parent. */
function ofBatchJob(work: KueueWork, job: WorkOwner, find: FindOwner): Ownership | undefined {
  if (work.labels?.[JOB_SET_LABEL]) return followOwners(job, find);
  const name = cronJobNameOf(job.name);
  const type = { apiVersion: job.apiVersion, kind: cronJob.kind };
  const uid = name && find({ ...type, name }).object?.uid;
  if (name && uid) return { topOwner: job, createdBy: { ...type, name, uid } };
  return work.elastic && { topOwner: job };
}

function ofPodGroup(work: KueueWork, pods: WorkOwner[], find: FindOwner): Ownership {
  // A group can have thousands of pods. Its first and its last tell whether they have an owner in common.
  const [first, last] = [pods[0], pods.at(-1)].map((one) => one && followOwners(one, find));
  if (first && first.topOwner.uid === last?.topOwner.uid && !isPod(first.topOwner))
    return { ...first, otherOwners: [...new Set([...pods, ...(first.otherOwners ?? [])])] };
  const controller = [first, last].map((one) =>
    one && !isPod(one.topOwner) ? one.topOwner : one?.createdBy,
  );
  return {
    topOwner: { apiVersion: 'v1', kind: podGroup.kind, name: work.name, uid: work.uid },
    otherOwners: pods,
    createdBy: controller.find(Boolean),
    ownerUnread: first?.ownerUnread,
  };
}

function ownershipOf(work: KueueWork, find: FindOwner): Ownership | undefined {
  const { owner, coOwners } = work;
  if (!owner) return undefined;
  if (!coOwners && adapterFor(owner) === batchJob) return ofBatchJob(work, owner, find);
  const pods = ownersOfWork(work).filter(isPod);
  const job = ownersOfWork(work).find((one) => !isPod(one)) ?? work.podGroup?.of;
  // A StatefulSet or a LeaderWorkerSet shares its Workloads with their pods.
  if (job && work.podGroup) return { topOwner: job, otherOwners: pods.length > 0 ? pods : undefined };
  if (job) return followOwners(job, find);
  // Only the pods that Kueue queues one by one carry the label, so those of other jobs are not watched.
  const findQueued: FindOwner = (one) => find(one, adapterFor(one) === pod ? QUEUE_NAME_LABEL : undefined);
  return work.podGroup ? ofPodGroup(work, pods, findQueued) : followOwners(owner, findQueued);
}

export function withOwnership(work: KueueWork, find: FindOwner): KueueWork {
  const ownership = ownershipOf(work, find);
  return ownership ? { ...work, ...ownership } : work;
}
