import type { Notice } from '@/lib/model/common';
import type { Effect } from '@/lib/model/vocabulary';
import { listed, plural } from '@/lib/model/words';
import type { AffectedRecord, Intent, Plan } from '../plan';
import { classify, countOf, unfinishedWork, warnIf } from '../shared/planning';
import { drainingAncestor, ownSwitches } from './attribution';
import { lockOutWarning } from './blockers';
import { isShut } from './read-queue';
import {
  cannotReopenClosing,
  describeRelease,
  freezesBacklog,
  type Release,
  terminatesBacklog,
  terminatesRestarts,
} from './release';
import { abortStages, commandStage } from './stages';
import { closedThrough, descendantsOf } from './tree';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

function effectOfClose(release: Release, { state, job }: VolcanoWork): Effect | undefined {
  if (state === 'suspended') return undefined;
  const terminates = job ? terminatesBacklog(release) : 'no';
  if (state === 'admitted') {
    const needsPods = terminates !== 'no' && job?.phase === 'Pending';
    return needsPods || (job?.restarts && terminatesRestarts(release) !== 'no') ? 'atRisk' : 'keepsRunning';
  }
  if (terminates !== 'no') return terminates === 'yes' ? 'lost' : 'atRisk';
  return freezesBacklog(release) === 'yes' ? 'frozen' : 'waits';
}

/** A resume costs a retry, so a backlog that the close freezes is left alone. */
function needsStopping(release: Release, { state }: VolcanoWork): boolean {
  return state === 'admitted' || (state === 'pending' && freezesBacklog(release) !== 'yes');
}

function effectOfDrain(release: Release, work: VolcanoWork, aborted: Set<VolcanoWork>): Effect | undefined {
  if (aborted.has(work)) return work.job?.resumable ? 'evicted' : 'lost';
  return work.state === 'admitted' ? 'blocks' : effectOfClose(release, work);
}

function closeWarnings(release: Release, left: VolcanoWork[], staysClosing: boolean): Notice[] {
  const known = describeRelease(release);
  const version = known ? `Volcano ${known}` : 'Volcano, whose version cannot be told,';
  const will = (certainty: string, verb: string): string =>
    certainty === 'yes' ? `${verb}s` : `may ${verb}`;
  const waiting = left.filter(({ state }) => state === 'pending');
  const waitingJobs = waiting.filter(({ job }) => job).length;
  const running = left.filter(({ state }) => state === 'admitted');
  const restarters = running.filter(({ job }) => job?.restarts).length;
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
      running.some(({ job }) => job) && terminates !== 'no',
      'lostPodTerminates',
      `${version} ${will(terminates, 'terminate')} a running job that loses a pod while its queue is closed, because the new pod is refused.`,
    ),
    ...warnIf(
      running.length && freezes !== 'no',
      'podsNotReplaced',
      'While the queue is closed, a pod that running work loses is not replaced.',
    ),
    ...warnIf(
      staysClosing && cannotReopenClosing(release) !== 'no',
      'cannotReopen',
      `${version} ${will(cannotReopenClosing(release), 'refuse')} to reopen a Closing queue until its last PodGroup has gone.`,
    ),
  ];
}

function drainWarnings(aborted: VolcanoWork[], left: VolcanoWork[], unresumable: VolcanoWork[]): Notice[] {
  const others = left.filter(({ state, job }) => state === 'admitted' && !job).length;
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
    ...warnIf(
      others,
      'noCommand',
      `Not a Volcano job, so no Command can stop it: ${plural(others, 'PodGroup')}. The queue stays draining until its owner does.`,
    ),
  ];
}

function summaryOf(affected: AffectedRecord[], aborted: number | undefined): string {
  if (aborted !== undefined)
    return `Refuses new submissions and aborts ${plural(aborted, 'job')}, whose pods are killed. Open resumes those that have retries left.`;
  const running = affected.filter(({ work }) => work.state === 'admitted').length;
  const fates: [Effect, string][] = [
    ['lost', 'will be terminated'],
    ['frozen', 'will not start'],
  ];
  const fate = fates.find(([effect]) => countOf(affected, effect) > 0)?.[1];
  const waiting = `${plural(affected.length - running, 'workload')} waiting${fate ? `, which ${fate}` : ''}`;
  return `Refuses new submissions. Leaves ${plural(running, 'workload')} running and ${waiting}.`;
}

/** Close, and Drain, which is a close followed by aborts. Both take the queue's descendants along. */
export function planClose(
  world: VolcanoWorld,
  queue: VolcanoQueue,
  { consent }: Intent,
  drains: boolean,
): Plan {
  const release = world.release();
  const own = ownSwitches(world, queue);
  const descendants = descendantsOf(world, queue);
  const following = descendants.filter(({ phase }) => !isShut(phase));
  const work = unfinishedWork(world.records, [queue, ...(drains ? descendants : following)]);
  const stoppable = drains
    ? work.filter((one) => one.job && one.job.phase !== 'Aborting' && needsStopping(release, one))
    : [];
  const unresumable = stoppable.filter(({ job }) => !job?.resumable);
  const aborted = new Set(
    stoppable.filter(({ job }) => job?.resumable || consent.includes('abortUnresumable')),
  );
  const left = work.filter((one) => !aborted.has(one));
  const affected = classify(work, (one) =>
    drains ? effectOfDrain(release, one, aborted) : effectOfClose(release, one),
  );
  const closes = !isShut(queue.phase);
  const origin = closedThrough(world, queue);
  const staysClosing = left.some(({ group }) => group);
  const covered = aborted.size === 0 && drainingAncestor(world, queue);

  return {
    target: { closed: own.closed || closes, stop: drains && !covered ? 'drain' : own.stop },
    summary: summaryOf(affected, drains ? aborted.size : undefined),
    affected,
    followers: (drains ? descendants : following).map(({ id }) => ({
      id,
      effect: drains ? 'is drained too' : 'is closed too',
    })),
    warnings: [
      ...lockOutWarning(world, queue),
      ...closeWarnings(release, left, staysClosing),
      ...warnIf(
        closes && staysClosing && queue.gitOps,
        'syncFails',
        'A GitOps tool owns this queue. It cannot undo the close, but its syncs of the queue fail until it reads Closed or Open: a Closing queue refuses every edit.',
      ),
      ...(drains ? drainWarnings([...aborted], left, unresumable) : []),
      ...warnIf(
        closes && following.length,
        'childrenFollow',
        `Volcano closes the queues below it too: ${listed(following.map(({ name }) => name))}.`,
      ),
      ...warnIf(
        origin,
        'reopensWithParent',
        `It is closed because ${origin?.name} is, and Volcano reopens it with that queue even if it is closed on purpose now.`,
      ),
    ],
    offers:
      unresumable.length > 0
        ? [
            {
              consent: 'abortUnresumable',
              count: unresumable.length,
              label: `Also abort ${plural(unresumable.length, 'job')} that cannot be resumed`,
            },
          ]
        : [],
    stages: [
      // Jobs can arrive or be admitted until the close takes effect.
      ...(closes ? [{ ...commandStage(world, 'CloseQueue', queue, following), replan: drains }] : []),
      ...abortStages(world, [...aborted]),
    ],
  };
}
