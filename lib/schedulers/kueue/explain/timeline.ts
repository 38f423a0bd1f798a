import { conditions, type RawCondition, shape, toCondition } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import type { ClusterEvent } from '@/lib/model/common/schemas';
import type { Milestone } from '@/lib/model/workloads/workload-detail';
import { inOrder, secondOf } from '@/lib/schedulers/shared/timeline';
import type { Timeline } from '@/lib/schedulers/work';
import { checkStates } from '../read/admission-facts';

const statusSchema = shape({ conditions, admissionChecks: checkStates });

const STEPS: [condition: string, Milestone['kind']][] = [
  ['QuotaReserved', 'reserved'],
  ['Admitted', 'admitted'],
  ['PodsReady', 'running'],
  ['Evicted', 'evicted'],
  ['Requeued', 'requeued'],
  ['Finished', 'finished'],
];
const EVICTION_EVENT = 'EvictedDueTo';
const EARLIER = 'Previously: ';

function milestone(
  kind: Milestone['kind'],
  at: string | undefined,
  reason = '',
  message?: string,
): Milestone {
  if (kind === 'evicted' && reason.startsWith('Deactivated')) return { kind: 'suspended', at, message };
  const tellsMore = kind === 'evicted' || kind === 'finished';
  return { kind, at, reason: (tellsMore && reason) || undefined, message: message || undefined };
}

function fromConditions(all: RawCondition[]): Milestone[] {
  const holding = STEPS.flatMap(([type, kind]) =>
    all
      .filter((one) => one.type === type && one.status === 'True')
      .map(({ lastTransitionTime, reason, message }) => milestone(kind, lastTransitionTime, reason, message)),
  );
  // Work that holds quota again was requeued before that.
  const isAgain = (one: Milestone): boolean => one.kind === 'requeued' && holding[0]?.kind === 'reserved';
  return [...holding.filter(isAgain), ...holding.filter((one) => !isAgain(one))];
}

/** A condition keeps only its last change. Events tell of earlier rounds, for as long as the cluster keeps them. */
function fromEvents(events: ClusterEvent[]): Milestone[] {
  return STEPS.flatMap(([type, kind]) =>
    events
      .filter(({ reason }) => (kind === 'evicted' ? reason.startsWith(EVICTION_EVENT) : reason === type))
      .map(({ at, reason, message }) => milestone(kind, at, reason.slice(EVICTION_EVENT.length), message)),
  );
}

/** An event is stamped after the condition that it is about, at most in the next second. */
function withoutRepeats(present: Milestone[], past: Milestone[]): Milestone[] {
  const isRepeat = (event: Milestone, index: number): boolean =>
    present.some((one) => one.kind === event.kind && [0, 1].includes(secondOf(event) - secondOf(one))) ||
    past.slice(0, index).some((one) => one.kind === event.kind && secondOf(one) === secondOf(event));
  return [...past.filter((event, index) => !isRepeat(event, index)), ...present];
}

export function readTimeline(object: KubeObject, events: ClusterEvent[]): Timeline {
  const status = statusSchema.parse(object.status);
  const past = fromEvents(events);
  const forgotten = status.conditions
    .filter(
      ({ type, status, message }) => type === 'Evicted' && status === 'False' && message?.startsWith(EARLIER),
    )
    .filter(() => !events.some(({ reason }) => reason.startsWith(EVICTION_EVENT)))
    .map(({ message }) => milestone('evicted', undefined, undefined, message?.slice(EARLIER.length)));
  const present = fromConditions(status.conditions);
  const submitted: Milestone = { kind: 'submitted', at: object.metadata.creationTimestamp };
  return {
    timeline: inOrder([submitted, ...forgotten, ...withoutRepeats(present, past)], present.at(-1)?.kind),
    checks: status.admissionChecks.map(({ name = '', state = 'Pending', message, lastTransitionTime }) => ({
      name,
      state,
      message: message || undefined,
      since: lastTransitionTime,
    })),
    conditions: status.conditions.map(toCondition),
  };
}
