import type { Notice } from '@/lib/model/common';
import { queueLabel } from '@/lib/model/queue-id';
import { QUEUE_STATES, type QueueState } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { Standing } from '../scheduler';
import { podBlockers, podsAwaited, podWarnings, progressOf } from '../shared/blockers';
import { unfinishedWork, warnIf } from '../shared/planning';
import { aftermath, type PartStanding, previewed } from '../shared/stops';
import { closeRecord, leftByDrains, stopRecord, whoClosed, whoStopped } from './attribution';
import { closeBlockers, deleteBlockers, unmarkedChildren } from './backlog-blockers';
import { drainBlockers, quotaHolders, silentController, unstoppedSlices } from './blockers';
import { CLUSTER_QUEUES } from './resources';
import type { KueueQueue, KueueWorld } from './types';

// A LocalQueue repeats these about its ClusterQueue, and lags behind it.
const ABOUT_THE_PARENT = ['ClusterQueueIsInactive', 'ClusterQueueDoesNotExist'];

function fateOfSubmissions(world: KueueWorld, { own, inheritedMark }: KueueQueue): string {
  return (own.closed || inheritedMark) && !world.policyFault() ? 'are refused' : 'wait';
}

function deleting(world: KueueWorld, queue: KueueQueue): PartStanding {
  const holders = queue.kind === 'ClusterQueue' ? quotaHolders(world, queue) : [];
  const blockers = deleteBlockers(world, queue, holders);
  const record = world.actions(queue).find(({ action }) => action === 'delete');
  return {
    state: 'deleting',
    since: queue.deletingSince,
    cause: 'It was deleted, and goes once no work holds its quota and its finalizers are removed.',
    blockers,
    progress: progressOf({
      remaining: world.workIsCertain() ? holders.length : undefined,
      total: previewed(record, ['keepsRunning']),
      doing: 'still holding quota',
      otherwise: 'Waiting for a finalizer',
      blockers,
    }),
  };
}

/** The evicted work carries Kueue's reason, so the total is known of a drain that began elsewhere, too. */
function evictedByStop({ records }: KueueWorld, queue: KueueQueue): number {
  return records
    .workOf(queue.id)
    .filter(({ state, eviction }) => state === 'pending' && eviction?.reason.endsWith('QueueStopped')).length;
}

export function draining(world: KueueWorld, queue: KueueQueue): PartStanding {
  const stoppedBy = whoStopped(world, queue);
  const common = { since: stoppedBy.at, stoppedBy };
  const holders = quotaHolders(world, queue);
  const pods = world.pods(queue);
  const certain = world.workIsCertain();
  const awaited = podsAwaited(pods);
  if (certain && holders.length === 0 && !awaited) {
    return {
      ...common,
      state: 'drained',
      // The manager frees quota once a worker's pods begin to terminate, and cannot see them end.
      cause: world.multiKueue.dispatches(queue)
        ? `No work holds its quota. Pods on its workers may still be terminating. Submissions ${fateOfSubmissions(world, queue)}.`
        : `No work holds its quota, and the pods have ended. Submissions ${fateOfSubmissions(world, queue)}.`,
    };
  }
  const blockers = [
    ...silentController(world, queue),
    ...drainBlockers(world, queue, holders),
    ...unstoppedSlices(world, queue),
    ...podBlockers(pods, world.now()),
  ];
  const total = previewed(stopRecord(world, queue), ['evicted', 'lost', 'blocks', 'losesReservation']);
  return {
    ...common,
    state: 'draining',
    cause: `Its running work is being evicted. Nothing new starts, and submissions ${fateOfSubmissions(world, queue)}.`,
    blockers,
    warnings: podWarnings(pods),
    progress: progressOf({
      remaining: certain ? holders.length : undefined,
      total: total ?? holders.length + evictedByStop(world, queue),
      doing: 'still running',
      otherwise: awaited ?? '',
      blockers,
    }),
  };
}

function closing(world: KueueWorld, queue: KueueQueue): PartStanding {
  const stoppedBy = whoClosed(world, queue);
  const common = { since: stoppedBy.at, stoppedBy };
  // A StatefulSet that is scaled to zero keeps a pending Workload for ever.
  const backlog = unfinishedWork(world.records, [queue]).filter(
    ({ state, situation }) => state !== 'suspended' && situation?.attempt.cause !== 'onHold',
  );
  const certain = world.workIsCertain();
  if (certain && backlog.length === 0 && unmarkedChildren(world, queue).length === 0) {
    return { ...common, state: 'closed', cause: 'It refuses submissions, and its work has finished.' };
  }
  const blockers = closeBlockers(world, queue, backlog);
  return {
    ...common,
    state: 'closing',
    cause: 'It refuses submissions. The work that it had accepted still runs.',
    blockers,
    progress: progressOf({
      remaining: certain ? backlog.length : undefined,
      total: previewed(closeRecord(world, queue), ['keepsRunning', 'waits']),
      doing: 'still to finish',
      otherwise: 'Marking its LocalQueues',
      blockers,
    }),
  };
}

/** What Kueue says of a queue on which no switch is set. */
function reported(world: KueueWorld, queue: KueueQueue): PartStanding {
  const { active, parent } = queue;
  const parentExists = parent !== undefined && world.records.queue(parent) !== undefined;
  if (queue.kind === 'LocalQueue' && !parentExists && world.feed(CLUSTER_QUEUES).status === 'live') {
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
  const advice = world.cohorts.cycleAdvice(queue);
  return {
    state: 'inactive',
    since: active.since,
    cause: advice ? `${cause.replace(/\.?$/, '.')}${advice}` : cause,
  };
}

function ownStanding(world: KueueWorld, queue: KueueQueue): PartStanding {
  if (queue.deletingSince) return deleting(world, queue);
  if (queue.own.stop === 'drain') return draining(world, queue);
  if (queue.own.stop === 'hold') {
    const stoppedBy = whoStopped(world, queue);
    return {
      state: 'held',
      since: stoppedBy.at,
      stoppedBy,
      cause: `Nothing new starts. Running work goes on, and submissions ${fateOfSubmissions(world, queue)}.`,
    };
  }
  return queue.own.closed && !world.policyFault() ? closing(world, queue) : reported(world, queue);
}

function inherited(world: KueueWorld, queue: KueueQueue): PartStanding | undefined {
  const parent = world.records.queue(queue.parent ?? '');
  if (!parent) return undefined;
  const { state, since, stoppedBy, progress, cause } = world.standing(parent);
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

function markWarnings(world: KueueWorld, queue: KueueQueue, state: QueueState): Notice[] {
  const parent = world.records.queue(queue.parent ?? '');
  const fault = world.policyFault();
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
    'It still refuses work, by the mark of a ClusterQueue that is open again. Open removes it.',
  );
}

/** After a drain was ended outside Sluice, or an Open was cut off. */
function leftoverWarnings(world: KueueWorld, queue: KueueQueue): Notice[] {
  if (queue.own.stop === 'drain' || world.actions(queue)[0]?.phase === 'running') return [];
  const { queues, work } = leftByDrains(world, queue);
  const parts = [
    ...(queues.length > 0 ? [`${plural(queues.length, 'LocalQueue')} drained`] : []),
    ...(work.length > 0 ? [`${plural(work.length, 'workload')} suspended`] : []),
  ];
  return warnIf(
    parts.length,
    'drainLeftOver',
    `An earlier drain has left ${parts.join(' and ')}. Open puts that back.`,
  );
}

export function standingOf(world: KueueWorld, queue: KueueQueue): Standing {
  const own = ownStanding(world, queue);
  const fromAbove = inherited(world, queue);
  const outranks = fromAbove && QUEUE_STATES.indexOf(fromAbove.state) < QUEUE_STATES.indexOf(own.state);
  const shown = outranks ? fromAbove : own;
  const silent = own.state === 'draining' ? [] : silentController(world, queue);
  return {
    ...shown,
    own: queue.own,
    blockers: own.blockers ?? [],
    warnings: [
      ...(own.warnings ?? []),
      ...silent.map(({ code, message, nextStep }) => ({ code, message: `${message} ${nextStep}` })),
      ...markWarnings(world, queue, shown.state),
      ...leftoverWarnings(world, queue),
      ...world.cohorts.warnings(queue),
      ...world.multiKueue.warnings(queue),
      ...aftermath(world.actions(queue), world.now()),
    ],
  };
}
