// What a Workload's record keeps in order to tell why it waits, and what may be done to it.

import { FIELD_MANAGER } from '@/lib/kube/client';
import { list, number, type RawCondition, shape, text, time } from '@/lib/kube/lenient';
import { authorsOf } from '@/lib/kube/metadata';
import type { KubeObject } from '@/lib/kube/types';
import { interner } from '@/lib/model/common/intern';
import type { WorkRecord } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import { readSuspension, workLabels } from '@/lib/schedulers/shared/work-marks';
import { type Attempt, readAttempt } from '../messages';
import { GROUP } from '../resources';
import { ORIGIN_LABEL } from './dispatch';
import { demandOf, itemsOf, type PodSetNeed, type RawPodSet, type RawTotals, readPodSets } from './pod-sets';

export interface OpenCheck {
  name: string;
  state: string;
  message: string | undefined;
}

/** The facts that explain a workload's admission state. Identical workloads share one object. */
export interface AdmissionFacts {
  /** While pending. */
  podSets: PodSetNeed[];
  /** Of the condition that explains the present state. */
  reason: string | undefined;
  message: string | undefined;
  /** While pending: what that condition means. */
  attempt: Attempt;
  requeueAt: string | undefined;
  /** The reason of a `Requeued=False` that Kueue does not take back by itself. */
  notRequeued: string | undefined;
  /** The checks that have not passed; while pending, only those that have failed. */
  checks: OpenCheck[];
  podsUnready: boolean;
  /** While evicted: how long its pods may take to end. */
  graceSeconds: number | undefined;
  /** Kueue has not given its quota back, even if it is deactivated. */
  reserving: boolean;
  /** Its priority comes from its pods' PriorityClass, so the job's label is ignored. */
  podPriority: boolean;
}

/** A sign that a Workload has lost its job or pods. Each is normal for a short time. */
export interface Abandonment {
  sign: 'deleted' | 'ownerGone' | 'podsMissing' | 'podEvicted';
  since: string;
}

type RawWorkload = KubeObject<
  {
    podSets?: unknown;
    priorityClassRef?: { kind?: unknown; name?: unknown };
    priorityClassName?: unknown;
    priorityClassSource?: unknown;
  },
  RawTotals & { requeueState?: { requeueAt?: unknown }; admissionChecks?: unknown }
>;
type Known = Pick<WorkRecord, 'state' | 'requests'>;
type Find = (type: string, is: 'True' | 'False') => RawCondition | undefined;

export const checkStates = list(shape({ name: text, state: text, message: text, lastTransitionTime: time }));
const shareFacts = interner<AdmissionFacts>();

const FAILED_CHECKS = ['Retry', 'Rejected'];
const DEFAULT_GRACE_SECONDS = 30;
/** Only these evictions send work to the back of the pending order. */
const LOSES_RANK = ['AdmissionCheck', 'PodsReadyTimeout'];
/** Kueue requeues such work once its backoff is over, its queue is open or it is active again. */
const REQUEUED_LATER = [
  ...LOSES_RANK,
  'ClusterQueueStopped',
  'LocalQueueStopped',
  'Deactivated',
  'InactiveWorkload',
];
/** After these it requeues at once, unless the Workload is of a single Pod, which the eviction has deleted. */
const REQUEUED_AT_ONCE = ['Preempted', 'NodeFailures'];

function openChecks({ status }: RawWorkload, state: Known['state']): OpenCheck[] {
  if (!status?.admissionChecks || (state !== 'reserved' && state !== 'pending')) return [];
  return checkStates
    .parse(status.admissionChecks)
    .map(({ name = '', state = 'Pending', message }) => ({ name, state, message: message || undefined }))
    .filter((check) =>
      state === 'reserved' ? check.state !== 'Ready' : FAILED_CHECKS.includes(check.state),
    );
}

function longestGrace(podSets: RawPodSet[]): number {
  const graces = podSets.map(({ template }) => number.parse(template?.spec?.terminationGracePeriodSeconds));
  return Math.max(0, ...graces.map((seconds) => seconds ?? DEFAULT_GRACE_SECONDS));
}

function readAdmissionFacts(
  raw: RawWorkload,
  podSets: RawPodSet[],
  known: Known,
  find: Find,
): AdmissionFacts {
  const { spec } = raw;
  const status = raw.status ?? {};
  const pending = known.state === 'pending';
  const evicted = find('Evicted', 'True');
  const podsUnready = known.state === 'admitted' ? find('PodsReady', 'False') : undefined;
  const checks = openChecks(raw, known.state);
  const unreserved = pending ? find('QuotaReserved', 'False') : undefined;
  const echoesEviction = unreserved?.message && unreserved.message === evicted?.message;
  const attempt = echoesEviction ? readAttempt() : readAttempt(unreserved?.reason, unreserved?.message);
  // Before v0.20, `Requeued=False` stays after a device claim is fixed. A flavor result proves that it was requeued.
  const requeued = pending && !attempt.ofFlavors ? find('Requeued', 'False') : undefined;
  const stuckOut = REQUEUED_LATER.includes(requeued?.reason ?? '') ? undefined : requeued;
  const ofWait = attempt.cause === 'queue' ? (stuckOut ?? unreserved) : (unreserved ?? stuckOut);
  const explanation = pending ? ofWait : (evicted ?? podsUnready);
  return shareFacts({
    podSets: pending ? readPodSets(podSets, status, known.requests) : [],
    reason: explanation?.reason,
    message: explanation?.message || checks.flatMap(({ message }) => message ?? []).join(' ') || undefined,
    attempt,
    requeueAt: status.requeueState ? time.parse(status.requeueState.requeueAt) : undefined,
    notRequeued: stuckOut && (stuckOut.reason ?? 'no reason'),
    checks,
    podsUnready: podsUnready !== undefined,
    graceSeconds: evicted && !pending ? longestGrace(podSets) : undefined,
    reserving: find('QuotaReserved', 'True') !== undefined,
    podPriority:
      spec?.priorityClassRef?.kind === 'PriorityClass' ||
      spec?.priorityClassSource === 'scheduling.k8s.io/priorityclass',
  });
}

/** A Workload may be created without an owner, so also require Kueue's label or annotation from a former one. */
function hasLostOwner({
  metadata: { ownerReferences, labels = {}, annotations = {} },
}: RawWorkload): boolean {
  if (ownerReferences?.length || labels[ORIGIN_LABEL] !== undefined) return false;
  return Boolean(
    labels[`${GROUP}/job-uid`] ??
    annotations[`${GROUP}/job-owner-name`] ??
    annotations[`${GROUP}/is-group-workload`],
  );
}

function readAbandonment(raw: RawWorkload, facts: AdmissionFacts, find: Find): Abandonment | undefined {
  const { deletionTimestamp, creationTimestamp } = raw.metadata;
  const since = (condition: RawCondition | undefined): string =>
    condition?.lastTransitionTime ?? creationTimestamp;
  if (deletionTimestamp) return { sign: 'deleted', since: deletionTimestamp };
  if (hasLostOwner(raw)) {
    // Nothing tells when the owner went. A Workload restored from a backup is older than its creation time.
    const [oldest = creationTimestamp] = [creationTimestamp, since(find('QuotaReserved', 'True'))].sort();
    return { sign: 'ownerGone', since: oldest };
  }
  const missing = find('WaitingForReplacementPods', 'True');
  if (missing) return { sign: 'podsMissing', since: since(missing) };
  return REQUEUED_AT_ONCE.includes(facts.notRequeued ?? '')
    ? { sign: 'podEvicted', since: since(find('Requeued', 'False')) }
    : undefined;
}

/** Whether the work is in its ClusterQueue's pending order, or will be when a backoff ends. */
function competes({ attempt, notRequeued }: AdmissionFacts, find: Find): boolean {
  const gated = attempt.cause === 'admissionGate' || attempt.cause === 'onHold';
  return !gated && !notRequeued && !find('WaitingForReplacementPods', 'True');
}

type Further = Pick<WorkRecord, 'labels' | 'rankedAt' | 'priorityClass' | 'suspension' | 'demand'> & {
  facts: AdmissionFacts | undefined;
  abandonment: Abandonment | undefined;
};

export function readFurtherFacts(object: KubeObject, known: Known, conditions: RawCondition[]): Further {
  const raw = object as RawWorkload;
  const { metadata, spec } = raw;
  const find: Find = (type, is) => conditions.find((one) => one.type === type && one.status === is);
  const podSets = itemsOf<RawPodSet>(spec?.podSets);
  const facts = isUnfinished(known.state) ? readAdmissionFacts(raw, podSets, known, find) : undefined;
  const waiting = known.state === 'pending' ? facts : undefined;
  const evicted = find('Evicted', 'True');
  const sentBackAt = LOSES_RANK.includes(evicted?.reason ?? '') ? evicted?.lastTransitionTime : undefined;
  // Sluice's suspension annotation counts only while Sluice still owns `spec.active`.
  const stillOurs =
    known.state === 'suspended' &&
    authorsOf(metadata, ['spec', 'active']).some(({ manager }) => manager === FIELD_MANAGER);
  return {
    facts,
    abandonment: facts && known.state !== 'suspended' ? readAbandonment(raw, facts, find) : undefined,
    // The Workload of a StatefulSet at zero keeps its last size, and asks for none of it.
    demand: waiting && waiting.attempt.cause !== 'onHold' ? demandOf(waiting.podSets) : undefined,
    labels: workLabels(
      metadata.labels,
      podSets.map(({ template }) => template?.metadata?.labels),
    ),
    rankedAt: waiting && competes(waiting, find) ? (sentBackAt ?? metadata.creationTimestamp) : undefined,
    priorityClass: text.parse(spec?.priorityClassRef?.name ?? spec?.priorityClassName) || undefined,
    suspension: stillOurs ? readSuspension(metadata) : undefined,
  };
}
