import type { Notice } from '@/lib/model/common/schemas';
import { listed, plural } from '@/lib/model/common/words';
import type { Blocker } from '@/lib/model/queues/queue';
import { isUnfinished } from '@/lib/model/vocabulary';
import { isOverdue, queueBlocker, workBlocker } from '@/lib/schedulers/shared/blockers';
import { isService } from '@/lib/schedulers/shared/owners';
import { oneOfEachJob } from '@/lib/schedulers/shared/owners/jobs';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { hasNoPodPlaced } from '../read/work';
import { freezesBacklog, hasHierarchy } from '../release';
import type { VolcanoState } from '../state';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { hasRunToItsEnd, isLeftover, LEFTOVER_NEXT_STEP } from './leftovers';

/** From 1.11 the controller applies the state without force, so another owner of the field locks it out. */
export function lockedOutBy(schedulerState: VolcanoState, queue: VolcanoQueue): string[] {
  return hasHierarchy(schedulerState.release()) === 'yes'
    ? queue.stateOwners.map(({ manager }) => manager)
    : [];
}

export function lockOutWarning(schedulerState: VolcanoState, queue: VolcanoQueue): Notice[] {
  const managers = lockedOutBy(schedulerState, queue);
  return warnIf(
    managers.length,
    'stateLocked',
    `Its status was written by ${listed(managers)}, so Volcano cannot change its state and Commands have no effect. Repair the queue to return status.state to Volcano.`,
  );
}

/** Work that keeps a queue Closing for good, by the reason. Each workload is under one at most. */
export function neverLeaving(
  schedulerState: VolcanoState,
  withGroups: VolcanoWork[],
): Record<'finished' | 'leftovers' | 'services' | 'frozen' | 'others', VolcanoWork[]> {
  const sorted: ReturnType<typeof neverLeaving> = {
    finished: [],
    leftovers: [],
    services: [],
    frozen: [],
    others: [],
  };
  const [now, freezes] = [schedulerState.now(), freezesBacklog(schedulerState.release()) === 'yes'];
  function reasonOf(work: VolcanoWork): keyof typeof sorted {
    if (!work.vcjob && (!isUnfinished(work.state) || hasRunToItsEnd(work))) return 'finished';
    if (isLeftover(work, now) || (!work.vcjob && work.state === 'suspended')) return 'leftovers';
    if (isService(work)) return 'services';
    return freezes && hasNoPodPlaced(work) ? 'frozen' : 'others';
  }
  for (const work of withGroups) sorted[reasonOf(work)].push(work);
  return sorted;
}

function leftoverBlocker(leftovers: VolcanoWork[]): Blocker[] {
  return workBlocker(leftovers, {
    code: 'leftovers',
    stuck: true,
    message: (count) => `Likely leftovers, which stay until they are deleted: ${plural(count, 'PodGroup')}.`,
    nextStep: LEFTOVER_NEXT_STEP,
  });
}

export function closeBlockers(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  withGroups: VolcanoWork[],
): Blocker[] {
  const { finished, leftovers, services, frozen, others } = neverLeaving(schedulerState, withGroups);
  const managers = lockedOutBy(schedulerState, queue);
  const unexplained =
    withGroups.length === 0 &&
    schedulerState.workIsCertain() &&
    isOverdue(queue.phaseSince, schedulerState.now());
  return [
    ...queueBlocker(managers.length > 0 ? [queue] : [], {
      code: 'stateLocked',
      stuck: true,
      message: () =>
        `Its status was written by ${listed(managers)}, so Volcano cannot mark the queue Closed.`,
      nextStep: 'Repair the queue, then close it again.',
    }),
    ...queueBlocker(unexplained && managers.length === 0 ? [queue] : [], {
      code: 'controllerSilent',
      stuck: true,
      message: () => 'It has no PodGroups left, yet Volcano has not marked it Closed.',
      nextStep: "Check that Volcano's controller manager is running.",
    }),
    ...workBlocker(
      finished.map((work) => ({ ...work, owner: undefined, topOwner: undefined })),
      {
        code: 'finishedGroups',
        stuck: true,
        message: (count) => `Finished, but any PodGroup keeps a queue Closing: ${plural(count, 'PodGroup')}.`,
        nextStep: 'Delete the finished PodGroup, or the object that owns it.',
      },
    ),
    ...leftoverBlocker(leftovers),
    ...workBlocker(oneOfEachJob(services), {
      code: 'services',
      stuck: true,
      message: (count) => `Never ends by itself: ${plural(count, 'service')}.`,
      nextStep: 'Scale it to zero, cancel it, or open the queue.',
    }),
    ...workBlocker(frozen, {
      code: 'backlogFrozen',
      stuck: true,
      message: (count) =>
        `Waiting, and Volcano starts nothing in a closed queue: ${plural(count, 'workload')}.`,
      nextStep: 'Open the queue to let the work run, or delete the work.',
    }),
    ...workBlocker(others, {
      code: 'backlog',
      stuck: false,
      message: (count) => `Accepted before the close, and not yet finished: ${plural(count, 'workload')}.`,
      nextStep: 'Let the work finish, or drain the queue.',
    }),
  ];
}

export function drainBlockers(running: VolcanoWork[], underWay: boolean, now: number): Blocker[] {
  const aborting = ({ vcjob }: VolcanoWork): boolean => vcjob?.phase === 'Aborting';
  const jobs = running.filter((work) => work.vcjob && !aborting(work));
  return [
    ...leftoverBlocker(running.filter((work) => isLeftover(work, now))),
    ...workBlocker(
      running.filter((work) => !work.vcjob && !isLeftover(work, now)),
      {
        code: 'noCommand',
        stuck: true,
        message: (count) => `Not a Volcano job, so no Command can stop it: ${plural(count, 'PodGroup')}.`,
        nextStep: 'Let it finish, scale it to zero, or cancel it. A service never finishes.',
      },
    ),
    ...workBlocker(
      jobs.filter(({ vcjob }) => !vcjob?.resumable),
      {
        code: 'unresumable',
        stuck: !underWay,
        message: (count) =>
          `Left running, because a resume would use up its retries: ${plural(count, 'job')}.`,
        nextStep: 'Let it finish, or drain again and consent to losing it.',
      },
    ),
    ...workBlocker(
      jobs.filter(({ vcjob }) => vcjob?.resumable),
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
