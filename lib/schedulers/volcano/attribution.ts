import type { ActionRecord } from '@/lib/model/action-record';
import type { Switches } from '@/lib/model/vocabulary';
import { awaitsRestoring, setsClosed, setsStop } from '../shared/stops';
import { isShut } from './read-queue';
import { ancestorsOf, closedThrough, descendantsOf } from './tree';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

export function stampOf({ phase, phaseSince }: VolcanoQueue): string | undefined {
  return phaseSince && `${phase} ${phaseSince}`;
}

/** A close leaves no author on the queue. A state written at another time than we saw is another close. */
export function stands(queue: VolcanoQueue, { stamp }: ActionRecord): boolean {
  if (!isShut(queue.phase)) return false;
  return !stamp || stamp === stampOf(queue) || (stamp.startsWith('Closing') && queue.phase === 'Closed');
}

function standingRecord(
  world: VolcanoWorld,
  queue: VolcanoQueue,
  sets: (record: ActionRecord) => boolean,
): ActionRecord | undefined {
  return world.actions(queue).find((record) => !record.endedAt && sets(record) && stands(queue, record));
}

/** Volcano has no drain, so only our record tells one from a close. */
export function drainRecord(world: VolcanoWorld, queue: VolcanoQueue): ActionRecord | undefined {
  return standingRecord(world, queue, setsStop);
}

export function closeRecord(world: VolcanoWorld, queue: VolcanoQueue): ActionRecord | undefined {
  return standingRecord(world, queue, setsClosed);
}

export function ownSwitches(world: VolcanoWorld, queue: VolcanoQueue): Switches {
  return {
    closed: isShut(queue.phase) && !closedThrough(world, queue),
    stop: drainRecord(world, queue) ? 'drain' : 'none',
  };
}

export function drainingAncestor(world: VolcanoWorld, queue: VolcanoQueue): VolcanoQueue | undefined {
  return isShut(queue.phase)
    ? ancestorsOf(world, queue).find((ancestor) => drainRecord(world, ancestor))
    : undefined;
}

/** The drains, of this queue or one above or below it, whose jobs are still aborted. */
export function unrestoredDrains(
  world: VolcanoWorld,
  queue: VolcanoQueue,
): { record: ActionRecord; jobs: VolcanoWork[] }[] {
  return [queue, ...ancestorsOf(world, queue), ...descendantsOf(world, queue)]
    .flatMap((relative) => world.actions(relative).filter(awaitsRestoring))
    .map((record) => ({
      record,
      jobs: (record.stoppedWork ?? [])
        .flatMap((uid) => world.records.work(uid) ?? [])
        .filter(({ state }) => state === 'suspended'),
    }));
}

export function leftAborted(world: VolcanoWorld, queue: VolcanoQueue): VolcanoWork[] {
  if (world.records.tally(queue.id).counts.suspended === 0) return [];
  const jobs = unrestoredDrains(world, queue).flatMap((drain) => drain.jobs);
  return [...new Set(jobs)].filter((work) => work.queue === queue.id && work.vcjob?.resumable);
}
