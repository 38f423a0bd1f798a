import { type Effect, isUnfinished } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { Intent, Plan, Stage } from '../plan';
import { isService } from '../shared/owners';
import { launcherWarnings, warnOfJobs, withWholeJobs } from '../shared/owners/jobs';
import {
  cancelStage,
  cancelSummary,
  classify,
  countOf,
  deleteStage,
  gitOpsWarning,
  unfinishedWork,
  warnIf,
} from '../shared/planning';
import { ownSwitches } from './attribution';
import { cancelWarnings, cancelWrite } from './cancel';
import { asksForClosedQueue } from './messages';
import { isShut } from './read-queue';
import { deletesOnlyClosed } from './release';
import { QUEUES } from './resources';
import { closedStage, commandStage } from './stages';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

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

function deleteStages(world: VolcanoWorld, queue: VolcanoQueue): Stage[] {
  const onlyClosed = deletesOnlyClosed(world.release());
  const remove = { ...deleteStage(world.records, queue, QUEUES), skipDryRun: onlyClosed !== 'no' };
  if (queue.phase === 'Closed') return [remove];
  const closeFirst = [
    ...(isShut(queue.phase) ? [] : [commandStage(world, 'CloseQueue', queue, [])]),
    closedStage(world, queue),
    remove,
  ];
  // The schema can be older than the webhook, so the direct way is tried first even then. Closing a
  // queue over any other refusal would do harm for nothing.
  return [{ ...remove, onRefusal: (message) => (asksForClosedQueue(message) ? closeFirst : undefined) }];
}

export function planDelete(world: VolcanoWorld, queue: VolcanoQueue, { ifBusy }: Intent): Plan {
  const own = unfinishedWork(world.records, [queue]);
  const cancels = ifBusy === 'cancel' && own.length > 0;
  // A Deployment that is moving to another queue has a PodGroup in each, and loses both.
  const work = cancels ? withWholeJobs(world.records, own) : own;
  const all = world.records.workOf(queue.id);
  const affected = classify(work, (one) => (cancels ? 'cancelled' : effectOfLeaving(one)));
  const lost = countOf(affected, 'lost');
  const onlyClosed = deletesOnlyClosed(world.release());

  let summary = 'Deletes the queue. It has no work.';
  if (cancels) summary = cancelSummary(work) + podsLeftRunning(work);
  else if (work.length > 0)
    summary = `Deletes the queue from under ${plural(work.length, 'workload')}, none of which is scheduled again.`;
  return {
    target: ownSwitches(world, queue),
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
      ...(cancels ? [cancelStage(world.records, work, work.map(cancelWrite))] : []),
      ...(queue.deletingSince ? [] : deleteStages(world, queue)),
    ],
  };
}
