import type { RawCondition } from '@/lib/kube/lenient';
import { queueId } from '@/lib/model/queues/queue-id';
import type { Booked, Eviction, LastRun } from '@/lib/model/records';
import { isUnfinished, type WorkState } from '@/lib/model/vocabulary';
import { CLUSTER_QUEUE_PREFIX } from '../resources';

// Only the message names the preemptor, and the next eviction overwrites it. Old releases give neither cause nor path:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/preemption/preemption.go#L177
const PREEMPTOR = /\(UID: ([0-9a-f-]{36})\b/;
const PREEMPTOR_QUEUE = /preemptor path: \S*\/([^\s/;]+)/;
const CAUSE = / due to ([a-z ]+)/i;
const EARLIER_PREEMPTION = /^Previously: Preempted /;

function readEviction({
  status,
  reason = '',
  message = '',
  lastTransitionTime,
}: RawCondition): Eviction | undefined {
  const at = status === 'True' ? lastTransitionTime : undefined;
  if (status === 'True' && reason !== 'Preempted') return { at, reason };
  if (status !== 'True' && !EARLIER_PREEMPTION.test(message)) return undefined;
  const name = PREEMPTOR_QUEUE.exec(message)?.[1];
  return {
    at,
    reason: 'Preempted',
    preemption: {
      cause: CAUSE.exec(message)?.[1]?.trim() ?? 'preemption',
      by: PREEMPTOR.exec(message)?.[1],
      queue: name && queueId({ prefix: CLUSTER_QUEUE_PREFIX, name }),
    },
  };
}

/** A run lasts while `QuotaReserved` is true. A finished Workload keeps that condition and its admission. */
export function readLastRun(
  conditions: RawCondition[],
  state: WorkState,
  booked: Booked,
): LastRun | undefined {
  const find = (type: string): RawCondition | undefined => conditions.find((one) => one.type === type);
  const trueSince = (type: string): string | undefined =>
    find(type)?.status === 'True' ? find(type)?.lastTransitionTime : undefined;
  const [reservation, evicted] = [find('QuotaReserved'), find('Evicted')];
  const reserved = reservation?.status === 'True' || find('Admitted')?.status === 'True';
  if (!reserved && !evicted && isUnfinished(state)) return undefined;
  const eviction = evicted && readEviction(evicted);
  // Kueue frees the quota of deactivated work at once, and clears the condition only when its pods have stopped.
  const deactivatedAt = eviction?.reason.startsWith('Deactivated') ? eviction.at : undefined;
  const finishedAt = trueSince('Finished');
  return {
    holding: reserved && isUnfinished(state) && !deactivatedAt,
    booked: reserved ? booked : undefined,
    since: reserved ? (trueSince('QuotaReserved') ?? trueSince('Admitted')) : undefined,
    until: deactivatedAt ?? (reserved ? finishedAt : reservation?.lastTransitionTime),
    runningAt: trueSince('PodsReady'),
    finishedAt,
    eviction,
  };
}
