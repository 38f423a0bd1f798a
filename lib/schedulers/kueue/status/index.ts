import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { QUEUE_STATES, type QueueState } from '@/lib/model/vocabulary';
import type { QueueStatus } from '@/lib/schedulers/scheduler';
import { podBlockers, podsAwaited, podWarnings, progressOf } from '@/lib/schedulers/shared/blockers';
import { unfinishedWork, warnIf } from '@/lib/schedulers/shared/planning';
import { aftermath, type PartialQueueStatus, previewed } from '@/lib/schedulers/shared/stops';
import { CLUSTER_QUEUES } from '../resources';
import type { KueueState } from '../state';
import type { KueueQueue } from '../types';
import { closeRecord, leftByDrains, stopRecord, whoClosed, whoStopped } from './attribution';
import { closeBlockers, deleteBlockers, unmarkedChildren } from './backlog-blockers';
import { drainBlockers, quotaHolders, silentController, unstoppedSlices } from './blockers';

// A LocalQueue repeats these about its ClusterQueue, and lags behind it.
const ABOUT_THE_PARENT = ['ClusterQueueIsInactive', 'ClusterQueueDoesNotExist'];

function fateOfSubmissions(schedulerState: KueueState, { own, inheritedMark }: KueueQueue): string {
  return (own.closed || inheritedMark) && !schedulerState.policyFault() ? 'are refused' : 'wait';
}

function deleting(schedulerState: KueueState, queue: KueueQueue): PartialQueueStatus {
  const holders = queue.kind === 'ClusterQueue' ? quotaHolders(schedulerState, queue) : [];
  const blockers = deleteBlockers(schedulerState, queue, holders);
  const record = schedulerState.actions(queue).find(({ action }) => action === 'delete');
  return {
    state: 'deleting',
    since: queue.deletingSince,
    cause: 'It was deleted, and goes once no work holds its quota and its finalizers are removed.',
    blockers,
    progress: progressOf({
      remaining: schedulerState.workIsCertain() ? holders.length : undefined,
      total: previewed(record, ['keepsRunning']),
      doing: 'still holding quota',
      otherwise: 'Waiting for a finalizer',
      blockers,
    }),
  };
}

/** Counts by Kueue's eviction reason, so that a drain started outside Sluice has a total too. */
function evictedByStop({ records }: KueueState, queue: KueueQueue): number {
  return records
    .workOf(queue.id)
    .filter(({ state, eviction }) => state === 'pending' && eviction?.reason.endsWith('QueueStopped')).length;
}

export function draining(schedulerState: KueueState, queue: KueueQueue): PartialQueueStatus {
  const stoppedBy = whoStopped(schedulerState, queue);
  const common = { since: stoppedBy.at, stoppedBy };
  const holders = quotaHolders(schedulerState, queue);
  const pods = schedulerState.pods(queue);
  const certain = schedulerState.workIsCertain();
  const awaited = podsAwaited(pods);
  if (certain && holders.length === 0 && !awaited) {
    return {
      ...common,
      state: 'drained',
      // The manager frees quota once a worker's pods begin to terminate, and cannot see them end.
      cause: schedulerState.multiKueue.dispatches(queue)
        ? `No work holds its quota. Pods on its workers may still be terminating. Submissions ${fateOfSubmissions(schedulerState, queue)}.`
        : `No work holds its quota, and the pods have ended. Submissions ${fateOfSubmissions(schedulerState, queue)}.`,
    };
  }
  const blockers = [
    ...silentController(schedulerState, queue),
    ...drainBlockers(schedulerState, queue, holders),
    ...unstoppedSlices(schedulerState, queue),
    ...podBlockers(pods, schedulerState.now()),
  ];
  const total = previewed(stopRecord(schedulerState, queue), [
    'evicted',
    'lost',
    'blocks',
    'losesReservation',
  ]);
  return {
    ...common,
    state: 'draining',
    cause: `Its running work is being evicted. Nothing new starts, and submissions ${fateOfSubmissions(schedulerState, queue)}.`,
    blockers,
    warnings: podWarnings(pods),
    progress: progressOf({
      remaining: certain ? holders.length : undefined,
      total: total ?? holders.length + evictedByStop(schedulerState, queue),
      doing: 'still running',
      otherwise: awaited ?? '',
      blockers,
    }),
  };
}

function closing(schedulerState: KueueState, queue: KueueQueue): PartialQueueStatus {
  const stoppedBy = whoClosed(schedulerState, queue);
  const common = { since: stoppedBy.at, stoppedBy };
  // A StatefulSet that is scaled to zero keeps a pending Workload for ever.
  const backlog = unfinishedWork(schedulerState.records, [queue]).filter(
    ({ state, facts }) => state !== 'suspended' && facts?.attempt.cause !== 'onHold',
  );
  const certain = schedulerState.workIsCertain();
  if (certain && backlog.length === 0 && unmarkedChildren(schedulerState, queue).length === 0) {
    return { ...common, state: 'closed', cause: 'It refuses submissions, and its work has finished.' };
  }
  const blockers = closeBlockers(schedulerState, queue, backlog);
  return {
    ...common,
    state: 'closing',
    cause: 'It refuses submissions. The work that it had accepted still runs.',
    blockers,
    progress: progressOf({
      remaining: certain ? backlog.length : undefined,
      total: previewed(closeRecord(schedulerState, queue), ['keepsRunning', 'waits']),
      doing: 'still to finish',
      otherwise: 'Marking its LocalQueues',
      blockers,
    }),
  };
}

/** What Kueue says of a queue on which no switch is set. */
function reported(schedulerState: KueueState, queue: KueueQueue): PartialQueueStatus {
  const { active, parent } = queue;
  const parentExists = parent !== undefined && schedulerState.records.queue(parent) !== undefined;
  if (queue.kind === 'LocalQueue' && !parentExists && schedulerState.feed(CLUSTER_QUEUES).status === 'live') {
    const cause = parent
      ? `Its ClusterQueue ${queueLabel(parent)} does not exist.`
      : 'It names no ClusterQueue.';
    return { state: 'inactive', since: active?.is ? undefined : active?.since, cause };
  }
  if (!active) return { state: 'unknown', cause: 'Kueue has not reported on it yet.' };
  if (active.is) return { state: 'open', since: active.since };
  if (parentExists && ABOUT_THE_PARENT.includes(active.reason)) return { state: 'open' };
  if (active.reason === 'Stopped')
    return {
      state: 'held',
      since: active.since,
      cause: 'It was opened, but Kueue has not acted on that yet.',
    };
  const cause = active.message || `Kueue reports it inactive (${active.reason}).`;
  const advice = schedulerState.cohorts.cycleAdvice(queue);
  return {
    state: 'inactive',
    since: active.since,
    cause: advice ? `${cause.replace(/\.?$/, '.')}${advice}` : cause,
  };
}

function ownQueueStatus(schedulerState: KueueState, queue: KueueQueue): PartialQueueStatus {
  if (queue.deletingSince) return deleting(schedulerState, queue);
  if (queue.own.stop === 'drain') return draining(schedulerState, queue);
  if (queue.own.stop === 'hold') {
    const stoppedBy = whoStopped(schedulerState, queue);
    return {
      state: 'held',
      since: stoppedBy.at,
      stoppedBy,
      cause: `Nothing new starts. Running work goes on, and submissions ${fateOfSubmissions(schedulerState, queue)}.`,
    };
  }
  return queue.own.closed && !schedulerState.policyFault()
    ? closing(schedulerState, queue)
    : reported(schedulerState, queue);
}

function inherited(schedulerState: KueueState, queue: KueueQueue): PartialQueueStatus | undefined {
  const parent = schedulerState.records.queue(queue.parent ?? '');
  if (!parent) return undefined;
  const { state, since, stoppedBy, progress, cause } = schedulerState.queueStatus(parent);
  const about = `Its ClusterQueue ${parent.name} is`;
  if (state === 'deleting')
    return { state: 'inactive', since, inheritedFrom: parent.id, cause: `${about} being deleted.` };
  if (state === 'open' || state === 'unknown') return undefined;
  // Without the mark it still accepts work.
  if ((state === 'closing' || state === 'closed') && !queue.inheritedMark) return undefined;
  return {
    state,
    since,
    stoppedBy,
    progress,
    inheritedFrom: parent.id,
    cause: `${about} ${state}. ${cause ?? ''}`.trim(),
  };
}

function markWarnings(schedulerState: KueueState, queue: KueueQueue, state: QueueState): Notice[] {
  const parent = schedulerState.records.queue(queue.parent ?? '');
  const fault = schedulerState.policyFault();
  if (fault)
    return warnIf(
      queue.own.closed,
      'closeNotEnforced',
      `It is marked closed, but still accepts work. ${fault}`,
    );
  const leftOver = queue.inheritedMark && parent?.own.closed === false && state === 'open';
  return warnIf(
    leftOver,
    'markLeftOver',
    'This LocalQueue is still marked closed and refuses work, although its ClusterQueue is open again. Open the LocalQueue to remove the mark.',
  );
}

/** After a drain was ended outside Sluice, or an Open was cut off. */
function leftoverWarnings(schedulerState: KueueState, queue: KueueQueue): Notice[] {
  if (queue.own.stop === 'drain' || schedulerState.actions(queue)[0]?.phase === 'running') return [];
  const { queues, work } = leftByDrains(schedulerState, queue);
  const parts = [
    ...(queues.length > 0 ? [`${plural(queues.length, 'LocalQueue')} drained`] : []),
    ...(work.length > 0 ? [`${plural(work.length, 'workload')} suspended`] : []),
  ];
  return warnIf(
    parts.length,
    'drainLeftOver',
    `An earlier drain has left ${parts.join(' and ')}. Open this queue to undo that.`,
  );
}

export function queueStatusOf(schedulerState: KueueState, queue: KueueQueue): QueueStatus {
  const own = ownQueueStatus(schedulerState, queue);
  const fromAbove = inherited(schedulerState, queue);
  const outranks = fromAbove && QUEUE_STATES.indexOf(fromAbove.state) < QUEUE_STATES.indexOf(own.state);
  const shown = outranks ? fromAbove : own;
  const silent = own.state === 'draining' ? [] : silentController(schedulerState, queue);
  return {
    ...shown,
    own: queue.own,
    blockers: own.blockers ?? [],
    warnings: [
      ...(own.warnings ?? []),
      ...silent.map(({ code, message, nextStep }) => ({ code, message: `${message} ${nextStep}` })),
      ...markWarnings(schedulerState, queue, shown.state),
      ...leftoverWarnings(schedulerState, queue),
      ...schedulerState.cohorts.warnings(queue),
      ...schedulerState.multiKueue.warnings(queue),
      ...aftermath(schedulerState.actions(queue), schedulerState.now()),
    ],
  };
}
