// The job is the source of truth for its queue and priority class, and the Workload for whether it is active.

import type { Right } from '@/lib/kube/access';
import { parseQueueId, queueId } from '@/lib/model/queues/queue-id';
import type { Effect, WorkAction } from '@/lib/model/vocabulary';
import type { Refusal, Write } from '@/lib/schedulers/plan';
import { cancelRefusal, oneOfEachRight, rightFor } from '@/lib/schedulers/shared/owners/jobs';
import { servedResource } from '@/lib/schedulers/shared/read';
import { already } from '@/lib/schedulers/shared/stops';
import { effectOfReordering, unknownClass } from '@/lib/schedulers/shared/work-actions';
import { suspensionPatch } from '@/lib/schedulers/shared/work-marks';
import type { WorkIntent } from '@/lib/schedulers/work';
import { jobFor, rulesFor } from '../owners';
import { PRIORITY_LABEL } from '../owners/rules';
import { LOCAL_QUEUE_PREFIX, PRIORITY_CLASSES, QUEUE_NAME_LABEL, WORKLOADS } from '../resources';
import type { KueueState } from '../state';
import type { KueueWork } from '../types';
import { cancelWrites } from './writes';

export function targetOf({ namespace }: KueueWork, { queue = '' }: WorkIntent): string {
  if (queue.includes(':')) return queue;
  const [name = '', inNamespace = namespace] = queue.split('/').reverse();
  return queueId({ prefix: LOCAL_QUEUE_PREFIX, namespace: inNamespace, name });
}

function moveRefusal(schedulerState: KueueState, work: KueueWork, intent: WorkIntent): Refusal | undefined {
  const id = targetOf(work, intent);
  if (id === work.queue && intent.queue) return already('It is in that queue already.');
  if (work.facts?.reserving) return { reason: 'Kueue moves no work that holds quota. Suspend it first.' };
  if (!intent.queue) return undefined;
  const { prefix, namespace, name } = parseQueueId(id) ?? {};
  if (prefix !== LOCAL_QUEUE_PREFIX || namespace !== work.namespace)
    return { reason: 'It can move only to a LocalQueue in its own namespace.' };
  const target = schedulerState.records.queue(id);
  // Kueue would take the label and leave the work stranded.
  if (!target) return { reason: `Its namespace has no LocalQueue ${name}.` };
  const closed = (target.own.closed || target.inheritedMark) && !schedulerState.policyFault();
  return closed ? { reason: `The LocalQueue ${name} is closed.` } : undefined;
}

function priorityRefusal(
  schedulerState: KueueState,
  work: KueueWork,
  { priority, priorityClass }: WorkIntent,
): Refusal | undefined {
  if (!priorityClass)
    return priority === work.priority ? already('It has that priority already.') : undefined;
  const instead = 'Set a number instead.';
  if (work.facts?.podPriority)
    return {
      reason: `Its priority comes from its pods' PriorityClass, so Kueue ignores a class on the job. ${instead}`,
    };
  if (priorityClass === work.priorityClass) return already('It has that priority class already.');
  // Up to v0.14, the last release without v1beta2, any other change of the label is refused or ignored.
  const swapsOnly = schedulerState.feed(WORKLOADS).resource?.version === 'v1beta1';
  if (swapsOnly && (!work.priorityClass || work.facts?.reserving || work.eviction))
    return {
      reason: `This release of Kueue changes the class only of waiting work that has one and was never evicted. ${instead}`,
    };
  if (work.facts?.reserving && !work.priorityClass)
    return { reason: `Kueue gives no first priority class to work that holds quota. ${instead}` };
  const { priorityClasses } = schedulerState.admissionResources;
  return unknownClass(
    'WorkloadPriorityClass',
    priorityClass,
    priorityClasses,
    schedulerState.feed(PRIORITY_CLASSES),
  );
}

export function workRefusal(
  schedulerState: KueueState,
  work: KueueWork,
  intent: WorkIntent,
): Refusal | undefined {
  const general = refusalForAnyKind(schedulerState, work, intent);
  const reason = general?.redundant ? undefined : rulesFor(work).refusal?.(work, jobFor(work), intent);
  return reason ? { reason } : general;
}

function refusalForAnyKind(
  schedulerState: KueueState,
  work: KueueWork,
  intent: WorkIntent,
): Refusal | undefined {
  switch (intent.action) {
    case 'suspend':
      return work.state === 'suspended' ? already('It is suspended already.') : undefined;
    case 'resume':
      return work.state === 'suspended' ? undefined : already('It is not suspended.');
    case 'move':
      return moveRefusal(schedulerState, work, intent);
    case 'prioritize':
      return priorityRefusal(schedulerState, work, intent);
    case 'cancel':
      return cancelRefusal(work);
  }
}

export function workRights(schedulerState: KueueState, work: KueueWork, action: WorkAction): Right[] {
  return oneOfEachRight(workWrites(schedulerState, work, { action })).map(rightFor);
}

export function needsWholeJob(work: KueueWork, { action }: WorkIntent): boolean {
  return rulesFor(work).wholeJob?.includes(action) ?? false;
}

/** Kueue frees the quota of a deactivated Workload even where no job is there to stop. */
export function effectOfDeactivating(work: KueueWork): Effect {
  if (work.elastic?.scalingUp) return 'evicted';
  if (work.state !== 'admitted') return work.state === 'reserved' ? 'losesReservation' : 'frozen';
  return rulesFor(work).whenEvicted(work) === 'lost' ? 'lost' : 'evicted';
}

export function workEffect(work: KueueWork, { action }: WorkIntent): Effect {
  if (action === 'cancel') return 'cancelled';
  if (action === 'resume') return 'resumed';
  return action === 'suspend' ? effectOfDeactivating(work) : effectOfReordering(work);
}

export function workWrites(schedulerState: KueueState, work: KueueWork, intent: WorkIntent): Write[] {
  const { owner, namespace, uid } = work;
  const onWorkload = (patch: object): Write[] => [
    { verb: 'patch', resource: servedResource(schedulerState, WORKLOADS), address: work, uid, patch },
  ];
  const labelOwners = (label: string, value: string | undefined): Write[] =>
    rulesFor(work)
      .labelled(work, jobFor(work))
      .map((one) => ({
        verb: 'patch',
        resource: one,
        address: { namespace, name: one.name },
        uid: one.uid,
        patch: { metadata: { labels: { [label]: value } } },
      }));

  switch (intent.action) {
    case 'cancel':
      return cancelWrites(schedulerState, work);
    case 'suspend':
    case 'resume':
      return onWorkload({
        metadata: suspensionPatch(intent.suspension),
        spec: { active: intent.action === 'resume' },
      });
    case 'prioritize':
      return intent.priorityClass
        ? labelOwners(PRIORITY_LABEL, intent.priorityClass)
        : onWorkload({ spec: { priority: intent.priority } });
    case 'move': {
      const queueName = parseQueueId(targetOf(work, intent))?.name;
      // Kueue does not copy the label to a Workload that was evicted, as a deactivated one is about to be,
      // nor to that of a StatefulSet without replicas.
      const follows =
        owner && !work.eviction && work.state !== 'suspended' && work.facts?.reason !== 'OnHold';
      return [
        ...labelOwners(QUEUE_NAME_LABEL, queueName),
        ...(follows ? [] : onWorkload({ spec: { queueName } })),
      ];
    }
  }
}

export function hasActedOnWork(work: KueueWork, intent: WorkIntent): boolean {
  const { action, priority, priorityClass } = intent;
  if (action === 'suspend') return work.state === 'suspended' && !work.facts?.reserving;
  if (action === 'resume') return work.state !== 'suspended';
  if (action === 'move') return work.queue === targetOf(work, intent);
  return (
    action === 'prioritize' &&
    (priorityClass ? work.priorityClass === priorityClass : work.priority === priority)
  );
}
