import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { Switches } from '@/lib/model/vocabulary';
import { awaitsRestoring, setsClosed, setsStop } from '@/lib/schedulers/shared/stops';
import { isShut } from '../read/queue';
import type { VolcanoState } from '../state';
import { ancestorsOf, closedThrough, descendantsOf } from '../tree';
import type { VolcanoQueue, VolcanoWork } from '../types';

export function stampOf({ phase, phaseSince }: VolcanoQueue): string | undefined {
  return phaseSince && `${phase} ${phaseSince}`;
}

/** Whether the recorded close is still in effect. A Command leaves no author, so state timestamps are compared. */
export function stands(queue: VolcanoQueue, { stamp }: ActionRecord): boolean {
  if (!isShut(queue.phase)) return false;
  return !stamp || stamp === stampOf(queue) || (stamp.startsWith('Closing') && queue.phase === 'Closed');
}

function activeRecord(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  sets: (record: ActionRecord) => boolean,
): ActionRecord | undefined {
  return schedulerState
    .actions(queue)
    .find((record) => !record.endedAt && sets(record) && stands(queue, record));
}

/** Volcano has no drain, so only our record tells one from a close. */
export function drainRecord(schedulerState: VolcanoState, queue: VolcanoQueue): ActionRecord | undefined {
  return activeRecord(schedulerState, queue, setsStop);
}

export function closeRecord(schedulerState: VolcanoState, queue: VolcanoQueue): ActionRecord | undefined {
  return activeRecord(schedulerState, queue, setsClosed);
}

export function ownSwitches(schedulerState: VolcanoState, queue: VolcanoQueue): Switches {
  return {
    closed: isShut(queue.phase) && !closedThrough(schedulerState, queue),
    stop: drainRecord(schedulerState, queue) ? 'drain' : 'none',
  };
}

export function drainingAncestor(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
): VolcanoQueue | undefined {
  return isShut(queue.phase)
    ? ancestorsOf(schedulerState, queue).find((ancestor) => drainRecord(schedulerState, ancestor))
    : undefined;
}

/** The drains, of this queue or one above or below it, whose jobs are still aborted. */
export function unrestoredDrains(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
): { record: ActionRecord; jobs: VolcanoWork[] }[] {
  return [queue, ...ancestorsOf(schedulerState, queue), ...descendantsOf(schedulerState, queue)]
    .flatMap((relative) => schedulerState.actions(relative).filter(awaitsRestoring))
    .map((record) => ({
      record,
      jobs: (record.stoppedWork ?? [])
        .flatMap((uid) => schedulerState.records.work(uid) ?? [])
        .filter(({ state }) => state === 'suspended'),
    }));
}

export function leftAborted(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoWork[] {
  if (schedulerState.records.tally(queue.id).counts.suspended === 0) return [];
  const jobs = unrestoredDrains(schedulerState, queue).flatMap((drain) => drain.jobs);
  return [...new Set(jobs)].filter((work) => work.queue === queue.id && work.vcjob?.resumable);
}
