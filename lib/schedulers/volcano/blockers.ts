import type { Notice } from '@/lib/model/common';
import type { Blocker } from '@/lib/model/queue';
import { isUnfinished } from '@/lib/model/vocabulary';
import { listed, plural } from '@/lib/model/words';
import { isOverdue, queueBlocker, workBlocker } from '../shared/blockers';
import { warnIf } from '../shared/planning';
import { freezesBacklog, hasHierarchy, marksGroupsCompleted } from './release';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

/** From 1.11 the controller applies the state without force, so another owner of the field locks it out. */
export function lockedOutBy(world: VolcanoWorld, queue: VolcanoQueue): string[] {
  return hasHierarchy(world.release()) === 'yes' ? queue.stateOwners.map(({ manager }) => manager) : [];
}

export function lockOutWarning(world: VolcanoWorld, queue: VolcanoQueue): Notice[] {
  const managers = lockedOutBy(world, queue);
  return warnIf(
    managers.length,
    'stateLocked',
    `Its status was written by ${listed(managers)}, so Volcano cannot change its state and Commands have no effect. Repair gives the field back.`,
  );
}

export function closeBlockers(
  world: VolcanoWorld,
  queue: VolcanoQueue,
  withGroups: VolcanoWork[],
): Blocker[] {
  const frozen =
    freezesBacklog(world.release()) === 'yes' ? withGroups.filter(({ state }) => state === 'pending') : [];
  const mayReadRunning = marksGroupsCompleted(world.release()) !== 'yes';
  const finished = withGroups.filter(
    ({ state, job, podsDone }) => !job && (!isUnfinished(state) || (podsDone && mayReadRunning)),
  );
  const stuck = new Set([...frozen, ...finished]);
  const managers = lockedOutBy(world, queue);
  const unexplained =
    withGroups.length === 0 && world.workIsCertain() && isOverdue(queue.phaseSince, world.now());
  return [
    ...queueBlocker(managers.length > 0 ? [queue] : [], {
      code: 'stateLocked',
      stuck: true,
      message: () => `Its status was written by ${listed(managers)}, so Volcano cannot move it on.`,
      nextStep: 'Repair the queue, then close it again.',
    }),
    ...queueBlocker(unexplained && managers.length === 0 ? [queue] : [], {
      code: 'controllerSilent',
      stuck: true,
      message: () => 'It has no PodGroups left, yet Volcano has not marked it Closed.',
      nextStep: "Check that Volcano's controller manager is running.",
    }),
    ...workBlocker(
      finished.map((work) => ({ ...work, owner: undefined })),
      {
        code: 'finishedGroups',
        stuck: true,
        message: (count) => `Finished, but any PodGroup keeps a queue Closing: ${plural(count, 'PodGroup')}.`,
        nextStep: 'Delete the finished PodGroup, or the object that owns it.',
      },
    ),
    ...workBlocker(frozen, {
      code: 'backlogFrozen',
      stuck: true,
      message: (count) =>
        `Waiting, and Volcano starts nothing in a closed queue: ${plural(count, 'workload')}.`,
      nextStep: 'Open the queue to let the work run, or delete the work.',
    }),
    ...workBlocker(
      withGroups.filter((work) => !stuck.has(work)),
      {
        code: 'backlog',
        stuck: false,
        message: (count) => `Accepted before the close, and not yet finished: ${plural(count, 'workload')}.`,
        nextStep: 'Let the work finish, or drain the queue.',
      },
    ),
  ];
}

export function drainBlockers(running: VolcanoWork[], underWay: boolean): Blocker[] {
  const aborting = ({ job }: VolcanoWork): boolean => job?.phase === 'Aborting';
  const jobs = running.filter((work) => work.job && !aborting(work));
  return [
    ...workBlocker(
      running.filter(({ job }) => !job),
      {
        code: 'noCommand',
        stuck: true,
        message: (count) => `Not a Volcano job, so no Command can stop it: ${plural(count, 'PodGroup')}.`,
        nextStep: 'Ask its owner to suspend it, scale it to zero or delete it.',
      },
    ),
    ...workBlocker(
      jobs.filter(({ job }) => !job?.resumable),
      {
        code: 'unresumable',
        stuck: !underWay,
        message: (count) =>
          `Left running, because a resume would use up its retries: ${plural(count, 'job')}.`,
        nextStep: 'Let it finish, or drain again and consent to losing it.',
      },
    ),
    ...workBlocker(
      jobs.filter(({ job }) => job?.resumable),
      {
        code: 'notAborted',
        stuck: !underWay,
        message: (count) => `Not yet aborted: ${plural(count, 'job')}.`,
        nextStep: underWay ? 'Wait for Volcano to abort it.' : 'Drain again.',
      },
    ),
    ...workBlocker(running.filter(aborting), {
      code: 'aborting',
      stuck: false,
      message: (count) => `Being aborted: ${plural(count, 'job')}.`,
      nextStep: 'Wait for the pods to end.',
    }),
  ];
}
