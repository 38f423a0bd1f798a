import type { Right } from '@/lib/kube/access';
import type { Notice } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';
import type { Effect, WorkAction } from '@/lib/model/vocabulary';
import type { Refusal, Write } from '@/lib/schedulers/plan';
import { launcherWarnings, rightFor } from '@/lib/schedulers/shared/owners/jobs';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { already } from '@/lib/schedulers/shared/stops';
import { effectOfReordering, rightOn, unknownClass } from '@/lib/schedulers/shared/work-actions';
import { suspensionPatch } from '@/lib/schedulers/shared/work-marks';
import type { WorkIntent } from '@/lib/schedulers/work';
import type { JobFacts } from '../read/job';
import { terminatesRestarts } from '../release';
import { COMMANDS, JOBS, PRIORITY_CLASSES } from '../resources';
import type { VolcanoState } from '../state';
import type { VolcanoWork } from '../types';
import { cancelWarnings, cancelWrite, whyNotCancel } from './cancel';
import { jobCommand } from './commands';
import { adviceOnOwner } from './owner-advice';

function resumeRefusal(schedulerState: VolcanoState, work: VolcanoWork, job: JobFacts): Refusal | undefined {
  if (work.state !== 'suspended') return already('It is not suspended.');
  if (!job.resumable) return { reason: 'It has no retry left, so a resume would fail it.' };
  const queue = schedulerState.records.queue(work.queue);
  const open = queue?.phase === 'Open' && !queue.notReady;
  if (open || terminatesRestarts(schedulerState.release()) === 'no') return undefined;
  return { reason: 'Its queue is not open, and Volcano terminates a job that is resumed into such a queue.' };
}

export function workRefusal(
  schedulerState: VolcanoState,
  classes: ReadonlyMap<string, unknown>,
  work: VolcanoWork,
  intent: WorkIntent,
): Refusal | undefined {
  const { vcjob } = work;
  const { action, priority, priorityClass } = intent;
  if (action === 'cancel') return whyNotCancel(work);
  if (!vcjob || action === 'move') return adviceOnOwner(work, intent);
  if (action === 'resume') return resumeRefusal(schedulerState, work, vcjob);
  if (action === 'suspend') {
    if (work.state === 'suspended' || vcjob.phase === 'Aborting') return already('It is suspended already.');
    return vcjob.phase === 'Restarting'
      ? { reason: 'It is restarting, and ignores an abort until that is over.' }
      : undefined;
  }
  if (priority !== undefined) return { reason: 'Volcano takes a PriorityClass, not a number.' };
  if (!priorityClass) return undefined;
  if (priorityClass === work.priorityClass) return already('It has that priority class already.');
  return unknownClass('PriorityClass', priorityClass, classes, schedulerState.feed(PRIORITY_CLASSES));
}

export function workRights(work: VolcanoWork, action: WorkAction): Right[] {
  const { namespace } = work;
  if (action === 'cancel') return [rightFor(cancelWrite(work))];
  const [command, patch] = [rightOn(COMMANDS, 'create', namespace), rightOn(JOBS, 'patch', namespace)];
  return action === 'suspend' ? [command, patch] : action === 'resume' ? [command] : [patch];
}

export function workEffect(work: VolcanoWork, { action }: WorkIntent): Effect {
  const { state, vcjob } = work;
  if (action === 'cancel') return 'cancelled';
  if (action === 'resume') return 'resumed';
  if (action !== 'suspend') return effectOfReordering(work);
  return !vcjob?.resumable ? 'lost' : state === 'admitted' ? 'evicted' : 'frozen';
}

export function workWrites(work: VolcanoWork, { action, priorityClass, suspension }: WorkIntent): Write[] {
  const onJob = (patch: object): Write => ({
    verb: 'patch',
    resource: JOBS,
    address: work,
    uid: work.uid,
    patch,
  });
  if (action === 'cancel') return [cancelWrite(work)];
  if (action === 'prioritize') return [onJob({ spec: { priorityClassName: priorityClass } })];
  // A resume raises the job's retry count, which invalidates the suspension annotation without a patch.
  if (action === 'resume') return [jobCommand('ResumeJob', work)];
  return [
    onJob({ metadata: suspensionPatch(suspension, work.vcjob?.retries) }),
    jobCommand('AbortJob', work),
  ];
}

export function hasActedOnWork(
  { state, vcjob, groupPriorityClass }: VolcanoWork,
  intent: WorkIntent,
): boolean {
  if (intent.action === 'suspend') return vcjob?.phase === 'Aborted';
  if (intent.action === 'resume') return state !== 'suspended';
  return intent.action === 'prioritize' && groupPriorityClass === intent.priorityClass;
}

export function workWarnings(work: VolcanoWork[], { action }: WorkIntent): Notice[] {
  if (action === 'cancel')
    return [...cancelWarnings(work, 'podsOutliveGroup'), ...launcherWarnings(work, '')];
  if (action !== 'suspend') return [];
  const last = work.filter(({ vcjob }) => !vcjob?.resumable).length;
  return [
    ...warnIf(
      last < work.length,
      'resumeCostsRetry',
      'Volcano aborts the job, and a resume costs one of its retries.',
    ),
    ...warnIf(
      last,
      'cannotBeResumed',
      `Out of retries, and so cannot be resumed once suspended: ${plural(last, 'job')}.`,
    ),
  ];
}
