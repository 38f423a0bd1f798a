import { listed, plural } from '@/lib/model/common/words';
import { type Effect, isUnfinished } from '@/lib/model/vocabulary';
import type { AffectedRecord, Intent, Plan } from '@/lib/schedulers/plan';
import { classify, countOf, unfinishedWork, warnIf } from '@/lib/schedulers/shared/planning';
import { isShut } from '../read/queue';
import { hasNoPodPlaced } from '../read/work';
import { freezesBacklog, type Release, terminatesBacklog, terminatesRestarts } from '../release';
import type { VolcanoState } from '../state';
import { drainingAncestor, ownSwitches } from '../status/attribution';
import { lockOutWarning } from '../status/blockers';
import { isLeftover } from '../status/leftovers';
import { closedThrough, descendantsOf } from '../tree';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { backlogOf } from './backlog';
import { closeWarnings, drainWarnings, endlessWarnings } from './close-warnings';
import { abortStages, commandStage } from './stages';

function effectOfClose(schedulerState: VolcanoState, work: VolcanoWork): Effect | undefined {
  const { state, vcjob } = work;
  const release = schedulerState.release();
  if (state === 'suspended') return undefined;
  if (isLeftover(work, schedulerState.now())) return 'blocks';
  if (hasNoPodPlaced(work) && freezesBacklog(release) === 'yes') return 'frozen';
  const terminates = vcjob ? terminatesBacklog(release) : 'no';
  if (state === 'admitted') {
    const needsPods = terminates !== 'no' && vcjob?.phase === 'Pending';
    return needsPods || (vcjob?.restarts && terminatesRestarts(release) !== 'no') ? 'atRisk' : 'keepsRunning';
  }
  if (terminates !== 'no') return terminates === 'yes' ? 'lost' : 'atRisk';
  return 'waits';
}

/** A resume costs a retry, so a backlog that the close freezes is left alone. */
function needsStopping(release: Release, { state }: VolcanoWork): boolean {
  return state === 'admitted' || (state === 'pending' && freezesBacklog(release) !== 'yes');
}

function effectOfDrain(
  schedulerState: VolcanoState,
  work: VolcanoWork,
  aborted: Set<VolcanoWork>,
): Effect | undefined {
  if (aborted.has(work)) return work.vcjob?.resumable ? 'evicted' : 'lost';
  return work.state === 'admitted' ? 'blocks' : effectOfClose(schedulerState, work);
}

function summaryOf(affected: AffectedRecord[], aborted: number | undefined): string {
  if (aborted !== undefined)
    return `Refuses new submissions and aborts ${plural(aborted, 'job')}, whose pods are killed. Open resumes those that have retries left.`;
  const leftovers = countOf(affected, 'blocks');
  const running = affected.filter(
    ({ work, effect }) => work.state === 'admitted' && effect !== 'blocks' && effect !== 'frozen',
  ).length;
  const fates: [Effect, string][] = [
    ['lost', 'will be terminated'],
    ['frozen', 'will not start'],
  ];
  const fate = fates.find(([effect]) => countOf(affected, effect) > 0)?.[1];
  const waiting = `${plural(affected.length - running - leftovers, 'workload')} waiting${fate ? `, which ${fate}` : ''}`;
  const stuck = leftovers > 0 ? ` ${plural(leftovers, 'likely leftover')} will keep the queue Closing.` : '';
  return `Refuses new submissions. Leaves ${plural(running, 'workload')} running and ${waiting}.${stuck}`;
}

/** Plans a Close, or a Drain, which is a close followed by aborts. Both apply to the queue's descendants too. */
export function planClose(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  { consent, afterBacklog, alongWith }: Intent,
  drains: boolean,
): Plan {
  const release = schedulerState.release();
  const own = ownSwitches(schedulerState, queue);
  const descendants = descendantsOf(schedulerState, queue).filter(({ namespace }) => !namespace);
  const following = descendants.filter(({ phase }) => !isShut(phase));
  // A NamespaceQueue stays Open under a closed parent, but is no longer Ready.
  const halted = descendantsOf(schedulerState, queue).filter(
    ({ namespace, phase }) => namespace && !isShut(phase),
  );
  const reached = [queue, ...(drains ? descendants : following), ...halted];
  const work = unfinishedWork(schedulerState.records, reached);
  const stoppable = drains
    ? work.filter((one) => one.vcjob && one.vcjob.phase !== 'Aborting' && needsStopping(release, one))
    : [];
  const unresumable = stoppable.filter(({ vcjob }) => !vcjob?.resumable);
  const aborted = new Set(
    stoppable.filter(({ vcjob }) => vcjob?.resumable || consent.includes('abortUnresumable')),
  );
  const left = work.filter((one) => !aborted.has(one));
  const closes = !isShut(queue.phase);
  const first = new Set(afterBacklog && closes ? backlogOf(schedulerState, queue) : []);
  const live = left.filter((one) => !first.has(one) && !isLeftover(one, schedulerState.now()));
  const staying = reached
    .flatMap(({ id }) => schedulerState.records.workOf(id))
    .filter((one) => !aborted.has(one));
  const affected = classify(work, (one) => {
    if (first.has(one)) return hasNoPodPlaced(one) ? 'waits' : 'keepsRunning';
    return drains ? effectOfDrain(schedulerState, one, aborted) : effectOfClose(schedulerState, one);
  });
  const unasked = following.filter(({ id }) => !alongWith?.has(id));
  const origin = closedThrough(schedulerState, queue);
  const staysClosing = staying.some(({ group, vcjob, state }) => group && (!vcjob || isUnfinished(state)));
  const covered = aborted.size === 0 && drainingAncestor(schedulerState, queue);

  return {
    target: { closed: own.closed || closes, stop: drains && !covered ? 'drain' : own.stop },
    summary:
      first.size > 0
        ? `Lets the backlog of ${plural(first.size, 'workload')} start, and then refuses new submissions.`
        : summaryOf(affected, drains ? aborted.size : undefined),
    affected,
    followers: [
      ...(drains ? descendants : following).map(({ id }) => ({
        id,
        effect: drains ? 'is drained too' : 'is closed too',
      })),
      ...halted.map(({ id }) => ({ id, effect: 'stays Open, but starts nothing' })),
    ],
    warnings: [
      ...lockOutWarning(schedulerState, queue),
      ...warnIf(
        first.size,
        'backlogFirst',
        'Waiting work cannot run in a closed Volcano queue, so the queue stays open while any waits. It accepts new submissions meanwhile, and those put off the delete too.',
      ),
      ...endlessWarnings(
        schedulerState,
        staying.filter((one) => !first.has(one)),
      ),
      ...closeWarnings(release, live, staysClosing),
      ...warnIf(
        closes && staysClosing && queue.gitOps,
        'syncFails',
        'A GitOps tool or Helm owns this queue. It cannot undo the close, but its syncs of the queue fail until it reads Closed or Open: a Closing queue refuses every edit.',
      ),
      ...(drains ? drainWarnings([...aborted], left, unresumable) : []),
      ...warnIf(
        closes && unasked.length,
        'childrenFollow',
        `Volcano closes the queues below it too: ${listed(unasked.map(({ name }) => name))}.`,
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
      ...(closes
        ? [{ ...commandStage(schedulerState, 'CloseQueue', queue, following), replan: drains }]
        : []),
      ...abortStages(schedulerState, [...aborted]),
    ],
  };
}
