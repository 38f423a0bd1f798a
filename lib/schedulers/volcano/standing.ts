import type { ActionRecord } from '@/lib/model/action-record';
import { plural, sentence } from '@/lib/model/words';
import type { Standing } from '../scheduler';
import { finalizerBlocker, podBlockers, podsAwaited, podWarnings, progressOf } from '../shared/blockers';
import { unfinishedWork, warnIf } from '../shared/planning';
import { aftermath, type PartStanding, previewed, stoppedBy } from '../shared/stops';
import { closeRecord, drainingAncestor, drainRecord, leftAborted, ownSwitches } from './attribution';
import { closeBlockers, drainBlockers, lockOutWarning } from './blockers';
import { haltWarning } from './halt';
import { isShut } from './read-queue';
import { ancestorsOf, closedThrough, subtreeOf } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

function deleting(world: VolcanoWorld, queue: VolcanoQueue): PartStanding {
  const blockers = finalizerBlocker(queue, queue.finalizers, world.now());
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

function draining(world: VolcanoWorld, queue: VolcanoQueue, record: ActionRecord): PartStanding {
  const common = { since: record.requestedAt, stoppedBy: stoppedBy(record, undefined) };
  // The PodGroup goes at once, and on 1.7 the job reads Aborted at once too, so the pods are watched as well.
  const running = unfinishedWork(world.records, subtreeOf(world, queue)).filter(
    ({ state, vcjob }) => state === 'admitted' || vcjob?.phase === 'Aborting',
  );
  const pods = world.pods(queue);
  const awaited = podsAwaited(pods);
  const certain = world.workIsCertain();
  if (certain && running.length === 0 && !awaited) {
    return {
      ...common,
      state: 'drained',
      cause: 'It refuses submissions, no work is admitted, and the pods have ended.',
    };
  }
  const underWay = [record, ...world.actions(queue)].some(({ phase }) => phase === 'running');
  const blockers = [...drainBlockers(running, underWay, world.now()), ...podBlockers(pods, world.now())];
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

function shut(world: VolcanoWorld, queue: VolcanoQueue): PartStanding {
  const origin = closedThrough(world, queue) ?? queue;
  const record = closeRecord(world, origin);
  const common = {
    since: queue.phaseSince ?? record?.requestedAt,
    stoppedBy: stoppedBy(record, { manager: origin.stateOwners[0]?.manager, at: origin.phaseSince }),
    inheritedFrom: origin === queue ? undefined : origin.id,
  };
  const refuses =
    origin === queue ? 'It refuses submissions' : `It refuses submissions, because ${origin.name} was closed`;
  if (queue.phase === 'Closed') return { ...common, state: 'closed', cause: `${refuses}.` };
  const withGroups = world.records.workOf(queue.id).filter(({ group }) => group);
  const blockers = closeBlockers(world, queue, withGroups);
  return {
    ...common,
    state: 'closing',
    cause: `${refuses}. Volcano calls it Closed once its last PodGroup has gone.`,
    blockers,
    progress: progressOf({
      remaining: world.workIsCertain() ? withGroups.length : undefined,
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

function inEffect(world: VolcanoWorld, queue: VolcanoQueue): PartStanding {
  if (queue.deletingSince) return deleting(world, queue);
  const drainer = drainRecord(world, queue) ? queue : drainingAncestor(world, queue);
  const record = drainer && drainRecord(world, drainer);
  if (record)
    return { ...draining(world, queue, record), inheritedFrom: drainer === queue ? undefined : drainer.id };
  if (queue.own.closed) return shut(world, queue);
  if (queue.phase === 'Open' && queue.notReady) {
    return {
      state: 'inactive',
      cause: sentence(`It is not Ready, so Volcano schedules nothing in it: ${queue.notReady}`),
      inheritedFrom: ancestorsOf(world, queue).findLast(({ phase, notReady }) => isShut(phase) || notReady)
        ?.id,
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

export function standingOf(world: VolcanoWorld, queue: VolcanoQueue): Standing {
  const { blockers = [], warnings = [], ...shown } = inEffect(world, queue);
  const aborted = shown.state === 'open' ? leftAborted(world, queue).length : 0;
  const incomplete = world.records
    .workOf(queue.id)
    .filter(({ state, detail }) => state === 'admitted' && detail === 'Unknown').length;
  return {
    ...shown,
    own: ownSwitches(world, queue),
    blockers,
    warnings: [
      ...haltWarning(world, queue),
      ...warnings,
      ...lockOutWarning(world, queue),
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
      ...aftermath(world.actions(queue), world.now()),
    ],
  };
}
