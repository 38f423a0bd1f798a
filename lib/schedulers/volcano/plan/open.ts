import { listed, plural } from '@/lib/model/common/words';
import { OPEN } from '@/lib/model/vocabulary';
import type { Plan } from '@/lib/schedulers/plan';
import { classify, countOf, unfinishedWork, warnIf } from '@/lib/schedulers/shared/planning';
import { isShut } from '../read/queue';
import { cannotReopenClosing } from '../release';
import type { VolcanoState } from '../state';
import { unrestoredDrains } from '../status/attribution';
import { lockOutWarning } from '../status/blockers';
import { descendantsOf, reopenedWith } from '../tree';
import type { VolcanoQueue } from '../types';
import { commandStage, resumeStages } from './stages';

export function planOpen(schedulerState: VolcanoState, queue: VolcanoQueue): Plan {
  const opens = queue.phase !== 'Open';
  const following = opens ? reopenedWith(schedulerState, queue) : [];
  const descendants = descendantsOf(schedulerState, queue);
  const staying = descendants.filter((child) => isShut(child.phase) && !following.includes(child));
  // A job that is resumed into a closed queue is terminated.
  const open = new Set(
    [queue, ...descendants.filter((child) => !staying.includes(child))].map(({ id }) => id),
  );
  const drains = unrestoredDrains(schedulerState, queue);
  const aborted = [...new Set(drains.flatMap(({ jobs }) => jobs))].filter((work) => open.has(work.queue));
  const resumed = aborted.filter(({ vcjob }) => vcjob?.resumable);
  const affected = [
    ...classify(unfinishedWork(schedulerState.records, [queue, ...following]), ({ state }) =>
      state === 'suspended' ? undefined : state === 'pending' ? 'mayStart' : 'keepsRunning',
    ),
    ...classify(resumed, () => 'resumed'),
  ];
  const resumes = resumed.length > 0 ? ` Resumes ${plural(resumed.length, 'job')} that a drain aborted.` : '';
  const waiting = countOf(affected, 'mayStart');

  return {
    target: OPEN,
    summary: `Accepts and starts work${waiting > 0 ? `: ${plural(waiting, 'waiting workload')} may start` : ''}.${resumes}`,
    affected,
    followers: [
      ...following.map(({ id }) => ({ id, effect: 'is opened too' })),
      ...(opens ? staying : []).map(({ id }) => ({ id, effect: 'stays closed' })),
    ],
    warnings: [
      ...lockOutWarning(schedulerState, queue),
      ...warnIf(
        following.length,
        'childrenReopen',
        `Volcano reopens the queues that it closed with this one, even those closed on purpose since: ${listed(following.map(({ name }) => name))}.`,
      ),
      ...warnIf(
        queue.phase === 'Closing' && cannotReopenClosing(schedulerState.release()) === 'maybe',
        'cannotReopen',
        'Up to 1.10, Volcano cannot reopen a Closing queue, and this may be such a version.',
      ),
      ...warnIf(
        aborted.length > resumed.length,
        'staysAborted',
        `Out of retries, and so left aborted: ${plural(aborted.length - resumed.length, 'job')}.`,
      ),
    ],
    offers: [],
    stages: [
      ...(opens ? [commandStage(schedulerState, 'OpenQueue', queue, following)] : []),
      ...resumeStages(schedulerState, resumed),
    ],
    restores: drains
      .filter(({ jobs }) => jobs.every((work) => open.has(work.queue)))
      .map(({ record }) => record.name),
  };
}
