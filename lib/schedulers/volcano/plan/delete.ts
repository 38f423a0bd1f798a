import { plural } from '@/lib/model/common/words';
import { type Effect, isUnfinished } from '@/lib/model/vocabulary';
import type { Intent, Plan, Stage } from '@/lib/schedulers/plan';
import { isService } from '@/lib/schedulers/shared/owners';
import { launcherWarnings, warnOfJobs, withWholeJobs } from '@/lib/schedulers/shared/owners/jobs';
import {
  cancelStage,
  cancelSummary,
  classify,
  countOf,
  deleteStage,
  gitOpsWarning,
  unfinishedWork,
  warnIf,
} from '@/lib/schedulers/shared/planning';
import { asksForClosedQueue } from '../messages';
import { isShut } from '../read/queue';
import { deletesOnlyClosed } from '../release';
import { QUEUES } from '../resources';
import type { VolcanoState } from '../state';
import { ownSwitches } from '../status/attribution';
import type { VolcanoQueue, VolcanoWork } from '../types';
import { cancelWarnings, cancelWrite } from './cancel';
import { closedStage, commandStage } from './stages';

/** Without its queue a job's next sync fails, until the controller gives up and terminates it. */
function effectOfLeaving({ vcjob, state }: VolcanoWork): Effect {
  return vcjob && state !== 'suspended' ? 'lost' : 'stranded';
}

function podsLeftRunning(work: VolcanoWork[]): string {
  const count = work.filter(({ owner, lineage }) => !owner || lineage?.jobMissing).length;
  return count > 0
    ? ` The exception is ${plural(count, 'PodGroup')} without an owner, whose pods are not deleted.`
    : '';
}

function deleteStages(schedulerState: VolcanoState, queue: VolcanoQueue): Stage[] {
  const onlyClosed = deletesOnlyClosed(schedulerState.release());
  const remove = { ...deleteStage(schedulerState.records, queue, QUEUES), skipDryRun: onlyClosed !== 'no' };
  if (queue.phase === 'Closed') return [remove];
  const closeFirst = [
    ...(isShut(queue.phase) ? [] : [commandStage(schedulerState, 'CloseQueue', queue, [])]),
    closedStage(schedulerState, queue),
    remove,
  ];
  // The schema can be older than the webhook, so the direct way is tried first even then. Closing a
  // queue over any other refusal would do harm for nothing.
  return [{ ...remove, onRefusal: (message) => (asksForClosedQueue(message) ? closeFirst : undefined) }];
}

export function planDelete(schedulerState: VolcanoState, queue: VolcanoQueue, { ifBusy }: Intent): Plan {
  const own = unfinishedWork(schedulerState.records, [queue]);
  const cancels = ifBusy === 'cancel' && own.length > 0;
  // A Deployment that is moving to another queue has a PodGroup in each, and loses both.
  const work = cancels ? withWholeJobs(schedulerState.records, own) : own;
  const all = schedulerState.records.workOf(queue.id);
  const affected = classify(work, (one) => (cancels ? 'cancelled' : effectOfLeaving(one)));
  const lost = countOf(affected, 'lost');
  const onlyClosed = deletesOnlyClosed(schedulerState.release());

  let summary = 'Deletes the queue. It has no work.';
  if (cancels) summary = cancelSummary(work) + podsLeftRunning(work);
  else if (work.length > 0)
    summary = `Deletes the queue and leaves ${plural(work.length, 'workload')} without one. Volcano will not schedule that work again.`;
  return {
    target: ownSwitches(schedulerState, queue),
    summary,
    affected,
    followers: [],
    warnings: [
      ...warnIf(
        lost,
        'deleteTerminates',
        `Volcano terminates the jobs of a deleted queue, running ones too, when one of their pods next changes: ${plural(lost, 'job')}.`,
      ),
      ...warnIf(
        onlyClosed !== 'no' && queue.phase !== 'Closed',
        'closesFirst',
        `This version of Volcano ${onlyClosed === 'yes' ? 'deletes' : 'may delete'} only a Closed queue. Sluice then closes it, waits for Closed, and deletes it.`,
      ),
      ...(cancels ? cancelWarnings(work, 'podsRemain') : []),
      ...warnOfJobs(
        work.filter((one) => one.queue !== queue.id),
        'otherQueues',
        'Also loses its pods in other queues',
      ),
      ...warnOfJobs(
        cancels ? [] : work.filter(isService),
        'serviceStranded',
        'Keeps the pods that run, but no replica that is lost or added starts again',
      ),
      ...warnOfJobs(
        all.filter(({ state, lineage }) => !isUnfinished(state) && lineage?.factsUnread),
        'mayNotHaveEnded',
        'Its pods so far have ended, but Sluice cannot read the job, which may have more to come',
      ),
      ...launcherWarnings(all, ', which can never start without this queue'),
      ...gitOpsWarning(queue, 'delete'),
    ],
    offers: [],
    stages: [
      ...(cancels ? [cancelStage(schedulerState.records, work, work.map(cancelWrite))] : []),
      ...(queue.deletingSince ? [] : deleteStages(schedulerState, queue)),
    ],
  };
}
