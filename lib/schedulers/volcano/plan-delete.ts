import type { Effect } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { Intent, Plan, Stage, Write } from '../plan';
import {
  cancelStage,
  classify,
  countOf,
  deleteStage,
  gitOpsWarning,
  unfinishedWork,
  warnIf,
} from '../shared/planning';
import { ownSwitches } from './attribution';
import { isShut } from './read-queue';
import { deletesOnlyClosed } from './release';
import { POD_GROUPS, QUEUES } from './resources';
import { closedStage, commandStage } from './stages';
import type { VolcanoQueue, VolcanoWork, VolcanoWorld } from './types';

export function cancelWrite({ owner, namespace, name, uid }: VolcanoWork): Write {
  if (!owner) return { verb: 'delete', resource: POD_GROUPS, address: { namespace, name }, uid };
  return { verb: 'delete', resource: owner, address: { namespace, name: owner.name }, uid: owner.uid };
}

/** Without its queue a job's next sync fails, until the controller gives up and terminates it. */
function effectOfLeaving({ job, state }: VolcanoWork): Effect {
  return job && state !== 'suspended' ? 'lost' : 'stranded';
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
  // The schema can be older than the webhook, so the direct way is tried first even then. The webhook's refusal
  // has no code of its own, and closing a queue over any other refusal would do harm for nothing.
  return [{ ...remove, onRefusal: (message) => (/\bClosed\b/.test(message) ? closeFirst : undefined) }];
}

export function planDelete(world: VolcanoWorld, queue: VolcanoQueue, { ifBusy }: Intent): Plan {
  const work = unfinishedWork(world.records, [queue]);
  const cancels = ifBusy === 'cancel' && work.length > 0;
  const affected = classify(work, (one) => (cancels ? 'cancelled' : effectOfLeaving(one)));
  const lost = countOf(affected, 'lost');
  const onlyClosed = deletesOnlyClosed(world.release());

  let summary = 'Deletes the queue. It has no work.';
  if (cancels) summary = `Deletes ${plural(work.length, 'job')} with their pods, then the queue.`;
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
      ...warnIf(
        cancels && work.some(({ owner }) => !owner),
        'podsRemain',
        'Deleting a PodGroup that has no owner stops none of its pods.',
      ),
      ...warnIf(
        cancels && work.some(({ owner }) => owner?.kind === 'ReplicaSet'),
        'ownerRecreates',
        'A Deployment makes a deleted ReplicaSet again. Scale it to zero first.',
      ),
      ...gitOpsWarning(queue, 'delete'),
    ],
    offers: [],
    stages: [
      ...(cancels ? [cancelStage(world.records, work, work.map(cancelWrite))] : []),
      ...(queue.deletingSince ? [] : deleteStages(world, queue)),
    ],
  };
}
