import type { ActionRecord } from '@/lib/model/actions/action-record';
import { plural, sentence } from '@/lib/model/common/words';
import type { QueueStatus } from '@/lib/schedulers/scheduler';
import {
  finalizerBlocker,
  podBlockers,
  podsAwaited,
  podWarnings,
  progressOf,
} from '@/lib/schedulers/shared/blockers';
import { unfinishedWork, warnIf } from '@/lib/schedulers/shared/planning';
import { aftermath, type PartialQueueStatus, previewed, stoppedBy } from '@/lib/schedulers/shared/stops';
import { isShut } from '../read/queue';
import type { VolcanoState } from '../state';
import { ancestorsOf, closedThrough, subtreeOf } from '../tree';
import type { VolcanoQueue } from '../types';
import { closeRecord, drainingAncestor, drainRecord, leftAborted, ownSwitches } from './attribution';
import { closeBlockers, drainBlockers, lockOutWarning } from './blockers';
import { haltWarning } from './halt';

function deleting(schedulerState: VolcanoState, queue: VolcanoQueue): PartialQueueStatus {
  const blockers = finalizerBlocker(queue, queue.finalizers, schedulerState.now());
  return {
    state: 'deleting',
    since: queue.deletingSince,
    cause: 'It was deleted, and goes once its finalizers are removed.',
    blockers,
    progress: progressOf({
      remaining: 0,
      total: undefined,
      doing: '',
      otherwise: 'Waiting for a finalizer',
      blockers,
    }),
  };
}

function draining(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  record: ActionRecord,
): PartialQueueStatus {
  const common = { since: record.requestedAt, stoppedBy: stoppedBy(record, undefined) };
  // The PodGroup goes at once, and on 1.7 the job reads Aborted at once too, so the pods are watched as well.
  const running = unfinishedWork(schedulerState.records, subtreeOf(schedulerState, queue)).filter(
    ({ state, vcjob }) => state === 'admitted' || vcjob?.phase === 'Aborting',
  );
  const pods = schedulerState.pods(queue);
  const awaited = podsAwaited(pods);
  const certain = schedulerState.workIsCertain();
  if (certain && running.length === 0 && !awaited) {
    return {
      ...common,
      state: 'drained',
      cause: 'It refuses submissions, no work is admitted, and the pods have ended.',
    };
  }
  const underWay = [record, ...schedulerState.actions(queue)].some(({ phase }) => phase === 'running');
  const blockers = [
    ...drainBlockers(running, underWay, schedulerState.now()),
    ...podBlockers(pods, schedulerState.now()),
  ];
  return {
    ...common,
    state: 'draining',
    cause: 'It refuses submissions, and its running jobs are being aborted.',
    blockers,
    warnings: podWarnings(pods),
    progress: progressOf({
      remaining: certain ? running.length : undefined,
      total: record.queueUid === queue.uid ? previewed(record, ['evicted', 'lost', 'blocks']) : undefined,
      doing: 'still running',
      otherwise: awaited ?? '',
      blockers,
    }),
  };
}

function shut(schedulerState: VolcanoState, queue: VolcanoQueue): PartialQueueStatus {
  const origin = closedThrough(schedulerState, queue) ?? queue;
  const record = closeRecord(schedulerState, origin);
  const common = {
    since: queue.phaseSince ?? record?.requestedAt,
    stoppedBy: stoppedBy(record, { manager: origin.stateOwners[0]?.manager, at: origin.phaseSince }),
    inheritedFrom: origin === queue ? undefined : origin.id,
  };
  const refuses =
    origin === queue ? 'It refuses submissions' : `It refuses submissions, because ${origin.name} was closed`;
  if (queue.phase === 'Closed') return { ...common, state: 'closed', cause: `${refuses}.` };
  const withGroups = schedulerState.records.workOf(queue.id).filter(({ group }) => group);
  const blockers = closeBlockers(schedulerState, queue, withGroups);
  return {
    ...common,
    state: 'closing',
    cause: `${refuses}. Volcano calls it Closed once its last PodGroup has gone.`,
    blockers,
    progress: progressOf({
      remaining: schedulerState.workIsCertain() ? withGroups.length : undefined,
      total:
        origin === queue
          ? previewed(record, ['keepsRunning', 'atRisk', 'waits', 'frozen', 'lost'])
          : undefined,
      doing: 'still in the queue',
      otherwise: 'Waiting for Volcano',
      blockers,
    }),
  };
}

function inEffect(schedulerState: VolcanoState, queue: VolcanoQueue): PartialQueueStatus {
  if (queue.deletingSince) return deleting(schedulerState, queue);
  const drainer = drainRecord(schedulerState, queue) ? queue : drainingAncestor(schedulerState, queue);
  const record = drainer && drainRecord(schedulerState, drainer);
  if (record)
    return {
      ...draining(schedulerState, queue, record),
      inheritedFrom: drainer === queue ? undefined : drainer.id,
    };
  if (queue.own.closed) return shut(schedulerState, queue);
  if (queue.phase === 'Open' && queue.notReady) {
    return {
      state: 'inactive',
      cause: sentence(`It is not Ready, so Volcano schedules nothing in it: ${queue.notReady}`),
      inheritedFrom: ancestorsOf(schedulerState, queue).findLast(
        ({ phase, notReady }) => isShut(phase) || notReady,
      )?.id,
    };
  }
  if (queue.phase === 'Open') return { state: 'open', since: queue.phaseSince };
  if (!queue.phase)
    return { state: 'unknown', cause: 'Volcano has not reported on it yet, and refuses jobs until it does.' };
  return {
    state: 'inactive',
    cause: `Its state reads "${queue.phase}", so Volcano refuses jobs. Open or close it.`,
  };
}

export function queueStatusOf(schedulerState: VolcanoState, queue: VolcanoQueue): QueueStatus {
  const { blockers = [], warnings = [], ...shown } = inEffect(schedulerState, queue);
  const aborted = shown.state === 'open' ? leftAborted(schedulerState, queue).length : 0;
  const incomplete = schedulerState.records
    .workOf(queue.id)
    .filter(({ state, detail }) => state === 'admitted' && detail === 'Unknown').length;
  return {
    ...shown,
    own: ownSwitches(schedulerState, queue),
    blockers,
    warnings: [
      ...haltWarning(schedulerState, queue),
      ...warnings,
      ...lockOutWarning(schedulerState, queue),
      ...warnIf(
        aborted,
        'jobsLeftAborted',
        `Still aborted by an earlier drain: ${plural(aborted, 'job')}. Open resumes them.`,
      ),
      ...warnIf(
        incomplete,
        'gangIncomplete',
        `Running with too few pods to complete the gang: ${plural(incomplete, 'workload')}.`,
      ),
      ...aftermath(schedulerState.actions(queue), schedulerState.now()),
    ],
  };
}
