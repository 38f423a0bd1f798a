import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import type { Warning } from '@/lib/schedulers/plan';
import { isService } from '@/lib/schedulers/shared/owners';
import { launcherWarnings, warnOfJobs } from '@/lib/schedulers/shared/owners/jobs';
import { endlessCloseWarning, warnIf } from '@/lib/schedulers/shared/planning';
import { hasNoPodPlaced } from '../read/work';
import {
  cannotReopenClosing,
  describeRelease,
  freezesBacklog,
  type Release,
  terminatesBacklog,
  terminatesRestarts,
} from '../release';
import type { VolcanoState } from '../state';
import { neverLeaving } from '../status/blockers';
import type { VolcanoWork } from '../types';

export function closeWarnings(release: Release, left: VolcanoWork[], staysClosing: boolean): Notice[] {
  const known = describeRelease(release);
  const version = known ? `Volcano ${known}` : 'Volcano, whose version cannot be told,';
  const will = (certainty: string, verb: string): string =>
    certainty === 'yes' ? `${verb}s` : `may ${verb}`;
  const waiting = left.filter(hasNoPodPlaced);
  const waitingJobs = waiting.filter(({ state, vcjob }) => vcjob && state === 'pending').length;
  const running = left.filter(({ state }) => state === 'admitted');
  const restarters = running.filter(({ vcjob }) => vcjob?.restarts).length;
  const [terminates, freezes, restarts] = [
    terminatesBacklog(release),
    freezesBacklog(release),
    terminatesRestarts(release),
  ];
  return [
    ...warnIf(
      waitingJobs && terminates !== 'no',
      'backlogTerminated',
      `${version} ${will(terminates, 'terminate')} the waiting jobs of a closed queue for good, about three minutes after their turn comes: ${plural(waitingJobs, 'job')}. Drain aborts them instead, so that Open can resume them.`,
    ),
    ...warnIf(
      waiting.length && freezes !== 'no',
      'backlogFrozen',
      `${version} ${will(freezes, 'freeze')} the backlog of a closed queue: ${plural(waiting.length, 'workload')}. The queue then stays Closing until it is opened or that work is deleted.`,
    ),
    ...warnIf(
      restarters && restarts !== 'no',
      'restartTerminates',
      `${version} ${will(restarts, 'terminate')} a job that restarts in a closed queue. Running with a RestartJob policy: ${plural(restarters, 'job')}.`,
    ),
    ...warnIf(
      running.some(({ vcjob }) => vcjob) && terminates !== 'no',
      'lostPodTerminates',
      `${version} ${will(terminates, 'terminate')} a running job that loses a pod while its queue is closed, because the new pod is refused.`,
    ),
    ...warnIf(
      running.length && freezes !== 'no',
      'podsNotReplaced',
      'While the queue is closed, running work gets no further pod: neither its next one, nor a replacement for one that it loses.',
    ),
    ...warnIf(
      staysClosing && cannotReopenClosing(release) !== 'no',
      'cannotReopen',
      `${version} ${will(cannotReopenClosing(release), 'refuse')} to reopen a Closing queue until its last PodGroup has gone.`,
    ),
  ];
}

export function drainWarnings(
  aborted: VolcanoWork[],
  left: VolcanoWork[],
  unresumable: VolcanoWork[],
): Warning[] {
  const others = left.filter(({ state, vcjob }) => state === 'admitted' && !vcjob);
  return [
    ...warnIf(
      aborted.length,
      'resumeCostsRetry',
      "An aborted job loses its unsaved progress, and resuming it uses up one of the job's retries.",
    ),
    ...warnIf(
      unresumable.length,
      'unresumable',
      `Out of retries, so that it could not be resumed: ${plural(unresumable.length, 'job')}. Such a job is aborted only with your consent.`,
    ),
    ...warnOfJobs(
      others.filter((work) => !isService(work)),
      'noCommand',
      'Not a Volcano job, so no Command can stop it. The queue stays draining until it ends or is cancelled',
    ),
    ...warnOfJobs(
      others.filter(isService),
      'serviceNotDrained',
      'No Command can stop a service, so it keeps running, and the queue stays draining until it is scaled to zero or cancelled',
    ),
  ];
}

/** What will keep the queue from ever reading Closed. `all` has its finished work too. */
export function endlessWarnings(schedulerState: VolcanoState, all: VolcanoWork[]): Warning[] {
  const { finished, leftovers, services, others } = neverLeaving(
    schedulerState,
    all.filter(({ group }) => group),
  );
  const freezes = freezesBacklog(schedulerState.release()) === 'yes';
  return [
    ...warnOfJobs(
      leftovers,
      'leftovers',
      'A likely leftover never ends, and keeps the queue Closing until its PodGroup is deleted',
    ),
    ...warnOfJobs(
      finished,
      'finishedGroups',
      'Finished, yet keeps the queue Closing until its PodGroup is deleted',
    ),
    ...endlessCloseWarning(services),
    ...warnOfJobs(
      terminatesRestarts(schedulerState.release()) === 'no' ? [] : services,
      'serviceFrozen',
      'Keeps the pods that run, but no replacement, scale-up or rollout starts while the queue is closed',
    ),
    ...warnOfJobs(
      others.filter(({ holding }) => freezes && Object.keys(holding?.unplaced ?? {}).length > 0),
      'cannotFinish',
      'Has pods that are yet to start, and so cannot finish until the queue is opened',
    ),
    ...warnOfJobs(
      all.filter(({ state, vcjob }) => vcjob && state === 'suspended'),
      'staysSuspended',
      'Stays suspended, so a delete that waits goes on waiting until it is cancelled',
    ),
    ...launcherWarnings(all, ', which cannot start while the queue is closed'),
  ];
}
