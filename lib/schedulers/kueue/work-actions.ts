// The job is the source of truth for its queue and priority class, and the Workload for whether it is active.

import type { Right } from '@/lib/kube/access';
import type { Notice } from '@/lib/model/common';
import { parseQueueId, queueId } from '@/lib/model/queue-id';
import { type Effect, holdsQuota, type WorkAction } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import type { Write } from '../plan';
import type { Refusal } from '../scheduler';
import { warnIf } from '../shared/planning';
import { servedResource } from '../shared/read';
import { already } from '../shared/stops';
import { rightOn, rightOnOwner, unknownClass } from '../shared/work-actions';
import { suspensionPatch } from '../shared/work-marks';
import type { WorkIntent } from '../work';
import { grantorOf, linesOf } from './line';
import { GROUP, LOCAL_QUEUE_PREFIX, PRIORITY_CLASSES, QUEUE_NAME_LABEL, WORKLOADS } from './resources';
import type { KueueWork } from './types';
import { lastingMisfit, type WorkWorld } from './why-quota';
import { cancelWrites } from './writes';

const PRIORITY_LABEL = `${GROUP}/priority-class`;

function isPlainPods({ owner }: KueueWork): boolean {
  return owner?.apiVersion === 'v1' && owner.kind === 'Pod';
}

function targetOf({ namespace }: KueueWork, { queue = '' }: WorkIntent): string {
  if (queue.includes(':')) return queue;
  const [name = '', inNamespace = namespace] = queue.split('/').reverse();
  return queueId({ prefix: LOCAL_QUEUE_PREFIX, namespace: inNamespace, name });
}

function moveRefusal(world: WorkWorld, work: KueueWork, intent: WorkIntent): Refusal | undefined {
  const id = targetOf(work, intent);
  if (id === work.queue && intent.queue) return already('It is in that queue already.');
  if (work.situation?.reserving) return { reason: 'Kueue moves no work that holds quota. Suspend it first.' };
  if (!intent.queue) return undefined;
  const { prefix, namespace, name } = parseQueueId(id) ?? {};
  if (prefix !== LOCAL_QUEUE_PREFIX || namespace !== work.namespace)
    return { reason: 'It can move only to a LocalQueue in its own namespace.' };
  const target = world.records.queue(id);
  // Kueue would take the label and leave the work stranded.
  if (!target) return { reason: `Its namespace has no LocalQueue ${name}.` };
  const closed = (target.own.closed || target.inheritedMark) && !world.policyFault();
  return closed ? { reason: `The LocalQueue ${name} is closed.` } : undefined;
}

function priorityRefusal(
  world: WorkWorld,
  work: KueueWork,
  { priority, priorityClass }: WorkIntent,
): Refusal | undefined {
  if (!priorityClass)
    return priority === work.priority ? already('It has that priority already.') : undefined;
  const instead = 'Set a number instead.';
  if (!work.owner) return { reason: `It has no job to carry a priority class. ${instead}` };
  if (work.situation?.podPriority)
    return {
      reason: `Its priority comes from its pods' PriorityClass, so Kueue ignores a class on the job. ${instead}`,
    };
  if (priorityClass === work.priorityClass) return already('It has that priority class already.');
  // Up to v0.14, the last release without v1beta2, any other change of the label is refused or ignored.
  const swapsOnly = world.feed(WORKLOADS).resource?.version === 'v1beta1';
  if (swapsOnly && (!work.priorityClass || work.situation?.reserving || work.eviction))
    return {
      reason: `This release of Kueue changes the class only of waiting work that has one and was never evicted. ${instead}`,
    };
  if (work.situation?.reserving && !work.priorityClass)
    return { reason: `Kueue gives no first priority class to work that holds quota. ${instead}` };
  const { priorityClasses } = world.surroundings;
  return unknownClass('WorkloadPriorityClass', priorityClass, priorityClasses, world.feed(PRIORITY_CLASSES));
}

export function workRefusal(world: WorkWorld, work: KueueWork, intent: WorkIntent): Refusal | undefined {
  switch (intent.action) {
    case 'suspend':
      return work.state === 'suspended' ? already('It is suspended already.') : undefined;
    case 'resume':
      return work.state === 'suspended' ? undefined : already('It is not suspended.');
    case 'move':
      return moveRefusal(world, work, intent);
    case 'prioritize':
      return priorityRefusal(world, work, intent);
    case 'cancel':
      return undefined;
  }
}

export function workRights({ owner, namespace }: KueueWork, action: WorkAction): Right[] {
  const verb = action === 'cancel' ? 'delete' : 'patch';
  const onOwner = owner && (action === 'cancel' || action === 'move');
  return [onOwner ? rightOnOwner(owner, verb, namespace) : rightOn(WORKLOADS, verb, namespace)];
}

export function workEffect(work: KueueWork, { action }: WorkIntent): Effect {
  if (action === 'cancel') return 'cancelled';
  if (action === 'resume') return 'resumed';
  if (action !== 'suspend') return work.state === 'admitted' ? 'keepsRunning' : 'waits';
  if (isPlainPods(work)) return 'lost';
  return work.state === 'admitted' ? 'evicted' : work.state === 'reserved' ? 'losesReservation' : 'frozen';
}

export function workWrites(world: WorkWorld, work: KueueWork, intent: WorkIntent): Write[] {
  const { owner, coOwners = [], namespace, uid } = work;
  const onWorkload = (patch: object): Write[] => [
    { verb: 'patch', resource: servedResource(world, WORKLOADS), address: work, uid, patch },
  ];
  const labelOwners = (label: string, value: string | undefined): Write[] =>
    (owner ? [owner, ...coOwners] : []).map((one) => ({
      verb: 'patch',
      resource: one,
      address: { namespace, name: one.name },
      uid: one.uid,
      patch: { metadata: { labels: { [label]: value } } },
    }));

  switch (intent.action) {
    case 'cancel':
      return cancelWrites(world, work);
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
      // Kueue does not copy the label to a Workload that was evicted, as a deactivated one is about to be.
      const follows = owner && !work.eviction && work.state !== 'suspended';
      return [
        ...labelOwners(QUEUE_NAME_LABEL, queueName),
        ...(follows ? [] : onWorkload({ spec: { queueName } })),
      ];
    }
  }
}

export function hasActedOnWork(work: KueueWork, intent: WorkIntent): boolean {
  const { action, priority, priorityClass } = intent;
  if (action === 'suspend') return work.state === 'suspended' && !work.situation?.reserving;
  if (action === 'resume') return work.state !== 'suspended';
  if (action === 'move') return work.queue === targetOf(work, intent);
  return (
    action === 'prioritize' &&
    (priorityClass ? work.priorityClass === priorityClass : work.priority === priority)
  );
}

function refillWarning(world: WorkWorld, work: KueueWork[]): Notice[] {
  const freed = new Set(work.flatMap((one) => (holdsQuota(one.state) && grantorOf(world, one)) || []));
  const starting = [...freed].some((queue) => queue.own.stop === 'none' && linesOf(world, queue).length > 0);
  return warnIf(
    starting,
    'quotaRefills',
    'Waiting work may start on the quota that this frees. To keep the hardware idle, hold its queues first.',
  );
}

function moveWarnings(world: WorkWorld, work: KueueWork[], intent: WorkIntent): Notice[] {
  const verdicts = new Map<unknown, 'held' | 'misfit' | undefined>();
  const judge = (one: KueueWork, id: string): 'held' | 'misfit' | undefined => {
    const target = world.records.queue(id);
    const grantor = world.records.queue(target?.parent ?? '');
    if (target?.own.stop !== 'none' || grantor?.own.stop !== 'none' || grantor.active?.is === false)
      return 'held';
    return lastingMisfit(world, grantor, one) && 'misfit';
  };
  for (const one of new Map(
    work.map((each) => [`${each.namespace} ${JSON.stringify(each.requests)}`, each]),
  ).values())
    verdicts.set(one, judge(one, targetOf(one, intent)));
  const found = new Set(verdicts.values());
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

function actionWarnings(world: WorkWorld, work: KueueWork[], intent: WorkIntent): Notice[] {
  if (intent.action === 'move') return moveWarnings(world, work, intent);
  if (intent.action === 'prioritize')
    return warnIf(
      !intent.priorityClass && work.some((one) => one.priorityClass && !one.situation?.podPriority),
      'priorityMayRevert',
      "Kueue overwrites this number when the job's priority class, or the value of that class, changes.",
    );
  if (intent.action !== 'suspend') return [];
  const plain = work.filter(isPlainPods).length;
  return [
    ...warnIf(
      plain,
      'plainPodsDeleted',
      `Plain Pods cannot be suspended, so Kueue deletes them: ${plural(plain, 'workload')}.`,
    ),
    ...refillWarning(world, work),
  ];
}

export function workWarnings(world: WorkWorld, work: KueueWork[], intent: WorkIntent): Notice[] {
  return [
    ...actionWarnings(world, work, intent),
    ...warnIf(
      work.some(({ isCopy }) => isCopy),
      'workerCopy',
      "This reaches a worker's copy, which its manager may put back or send elsewhere. Act in the manager's cluster instead.",
    ),
  ];
}
