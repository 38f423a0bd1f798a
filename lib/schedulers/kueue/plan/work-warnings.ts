import { remembered } from '@/lib/model/common/intern';
import type { Notice } from '@/lib/model/common/schemas';
import { holdsQuota } from '@/lib/model/vocabulary';
import { deletionWarnings, launcherWarnings, warnOfJobs } from '@/lib/schedulers/shared/owners/jobs';
import { warnIf } from '@/lib/schedulers/shared/planning';
import type { WorkIntent } from '@/lib/schedulers/work';
import { grantorOf, linesOf } from '../explain/pending-order';
import { lastingMisfit } from '../explain/why-quota';
import { rulesFor } from '../owners';
import { replacedPodsWarning } from '../owners/warnings';
import type { KueueState } from '../state';
import type { KueueWork } from '../types';
import { cancelledOnLostWorkerWarning, lostWorkerWarning } from './warnings';
import { effectOfDeactivating, targetOf } from './work-actions';

function refillWarning(schedulerState: KueueState, work: KueueWork[]): Notice[] {
  const freed = new Set(
    work.flatMap((one) => (holdsQuota(one.state) && grantorOf(schedulerState, one)) || []),
  );
  const starting = [...freed].some(
    (queue) => queue.own.stop === 'none' && linesOf(schedulerState, queue).length > 0,
  );
  return warnIf(
    starting,
    'quotaRefills',
    'Waiting work may start on the quota that this frees. To keep the hardware idle, hold its queues first.',
  );
}

function moveWarnings(schedulerState: KueueState, work: KueueWork[], intent: WorkIntent): Notice[] {
  const judge = (one: KueueWork, id: string): 'held' | 'misfit' | undefined => {
    const target = schedulerState.records.queue(id);
    const grantor = schedulerState.records.queue(target?.parent ?? '');
    if (target?.own.stop !== 'none' || grantor?.own.stop !== 'none' || grantor.active?.is === false)
      return 'held';
    return lastingMisfit(schedulerState, grantor, one) && 'misfit';
  };
  // Equal pod sets are one shared object, so work that is alike is judged once.
  const judged = new Map<unknown, Set<string>>();
  const found = new Set<ReturnType<typeof judge>>();
  for (const one of work) {
    const alike = remembered(judged, one.facts?.podSets, () => new Set<string>());
    const key = `${one.namespace} ${JSON.stringify(one.requests)}`;
    if (!alike.has(key)) found.add(judge(one, targetOf(one, intent)));
    alike.add(key);
  }
  const some = work.length > 1 ? 'Some of the work' : 'It';
  return [
    ...warnIf(
      found.has('held'),
      'targetStopped',
      'The new queue is held or inactive, and starts nothing for now.',
    ),
    ...warnIf(found.has('misfit'), 'neverFits', `${some} can never fit in the new queue.`),
  ];
}

function priorityWarnings(work: KueueWork[]): Notice[] {
  return [
    ...warnIf(
      work.some((one) => one.priorityClass && !one.facts?.podPriority),
      'priorityMayRevert',
      "Kueue overwrites this number when the job's priority class, or the value of that class, changes.",
    ),
    ...warnOfJobs(
      work.filter((one) => rulesFor(one).admitsEach),
      'newReplicasKeepPriority',
      'The number holds for the replicas that exist now. A new replica gets the priority of its job',
    ),
  ];
}

function suspendWarnings(schedulerState: KueueState, work: KueueWork[]): Notice[] {
  const lost = work.filter((one) => effectOfDeactivating(one) === 'lost');
  return [
    ...warnOfJobs(
      lost,
      'plainPodsDeleted',
      'Plain Pods that run cannot be suspended, so Kueue deletes them for good',
    ),
    ...lostWorkerWarning(
      schedulerState,
      work,
      // workerLostTimeout runs only while the admission check is Ready, which an eviction ends:
      // https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/controller/admissionchecks/multikueue/workload.go
      'Its pods may run on, and it keeps its quota, until the worker is back.',
    ),
    ...refillWarning(
      schedulerState,
      work.filter((one) => !schedulerState.multiKueue.placementOf(one)?.workerLost),
    ),
  ];
}

function actionWarnings(schedulerState: KueueState, work: KueueWork[], intent: WorkIntent): Notice[] {
  switch (intent.action) {
    case 'move':
      return moveWarnings(schedulerState, work, intent);
    case 'prioritize':
      return intent.priorityClass ? [] : priorityWarnings(work);
    case 'suspend':
      return suspendWarnings(schedulerState, work);
    case 'cancel':
      return [
        ...cancelledOnLostWorkerWarning(schedulerState, work),
        ...deletionWarnings(work),
        ...launcherWarnings(work, ''),
        ...replacedPodsWarning(work),
      ];
    case 'resume':
      return [];
  }
}

export function workWarnings(schedulerState: KueueState, work: KueueWork[], intent: WorkIntent): Notice[] {
  return [
    ...actionWarnings(schedulerState, work, intent),
    ...warnIf(
      work.some(({ isCopy }) => isCopy),
      'workerCopy',
      "This reaches a worker's copy, which its manager may put back or send elsewhere. Act in the manager's cluster instead.",
    ),
  ];
}
