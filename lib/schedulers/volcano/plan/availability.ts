import type { Right } from '@/lib/kube/access';
import { remembered } from '@/lib/model/common/intern';
import { listed, plural } from '@/lib/model/common/words';
import type { RecordedAction, RequestableAction, Switches } from '@/lib/model/vocabulary';
import type { Refusal } from '@/lib/schedulers/plan';
import { already } from '@/lib/schedulers/shared/stops';
import { isShut } from '../read/queue';
import { cannotReopenClosing, hasHierarchy } from '../release';
import { DEFAULT_QUEUE, QUEUE_PREFIX, QUEUES, ROOT_QUEUE } from '../resources';
import type { VolcanoState } from '../state';
import { leftAborted } from '../status/attribution';
import { lockedOutBy } from '../status/blockers';
import { cascades, descendantsOf, shutParent, untilQueuesChange } from '../tree';
import type { VolcanoQueue } from '../types';
import { stopTraits } from './stop-traits';

function isRoot(schedulerState: VolcanoState, { name }: VolcanoQueue): boolean {
  return name === ROOT_QUEUE && hasHierarchy(schedulerState.release()) !== 'no';
}

function openRefusal(schedulerState: VolcanoState, queue: VolcanoQueue): Refusal | undefined {
  if (queue.phase === 'Open')
    return leftAborted(schedulerState, queue).length > 0 ? undefined : already('It is already open.');
  const parent = shutParent(schedulerState, queue);
  if (parent)
    return { reason: `Its parent ${parent.name} is closed. Open that first.`, liftedBy: [parent.id] };
  if (queue.phase === 'Closing' && cannotReopenClosing(schedulerState.release()) === 'yes') {
    return {
      reason: 'This version of Volcano cannot reopen a Closing queue until its last PodGroup has gone.',
    };
  }
  return undefined;
}

/** By queue id, filled in as they are asked for. */
const childrenRefusals = untilQueuesChange(() => new Map<string, Refusal | undefined>());
const namespaceQueues = untilQueuesChange((records) =>
  [...records.queues()].filter(({ namespace }) => namespace),
);

function childrenRefusal({ records }: VolcanoState, queue: VolcanoQueue): Refusal | undefined {
  const children = records.children(queue.id).filter(({ id }) => id !== queue.id);
  if (children.length === 0) return undefined;
  // A NamespaceQueue's name is its tenant's.
  const named = children.filter(({ namespace }) => !namespace).map(({ name }) => name);
  const unnamed = children.length - named.length;
  const names = unnamed > 0 ? [plural(unnamed, 'NamespaceQueue'), ...named] : named;
  return {
    reason: `Delete the queues below it first: ${listed(names)}.`,
    liftedBy: children.map(({ id }) => id),
  };
}

function hasNamespacedWorkBelow(schedulerState: VolcanoState, queue: VolcanoQueue): boolean {
  return (
    namespaceQueues(schedulerState).length > 0 &&
    descendantsOf(schedulerState, queue).some(
      ({ id, namespace }) => namespace && schedulerState.ledger.groupsIn(id) > 0,
    )
  );
}

function deleteRefusal(schedulerState: VolcanoState, queue: VolcanoQueue): Refusal | undefined {
  if (queue.name === DEFAULT_QUEUE || isRoot(schedulerState, queue))
    return { reason: `Volcano never deletes its ${queue.name} queue.` };
  if (!cascades(schedulerState)) return undefined;
  return remembered(childrenRefusals(schedulerState), queue.id, () => childrenRefusal(schedulerState, queue));
}

export function refusalOf(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  action: RequestableAction,
): Refusal | undefined {
  if (action === 'hold')
    return {
      reason:
        'Volcano cannot hold a queue: it has no state that accepts work without starting it. Close refuses new work.',
    };
  if (queue.namespace) {
    const verb = action === 'delete' ? 'delete' : 'edit';
    return {
      reason: `Sluice only shows a NamespaceQueue: its actions have not been tried on a Volcano that has them. Use kubectl ${verb} namespacequeue ${queue.name} -n ${queue.namespace}.`,
    };
  }
  if (action === 'delete') return deleteRefusal(schedulerState, queue);
  if (action === 'repair')
    return lockedOutBy(schedulerState, queue).length > 0
      ? undefined
      : { reason: 'There is nothing to repair.' };
  if (queue.deletingSince) return { reason: 'It is being deleted.' };
  if (action === 'open') return openRefusal(schedulerState, queue);
  if (isRoot(schedulerState, queue))
    return { reason: 'Volcano ignores a request to close its root queue. Choose the queues below it.' };
  if (action === 'close') return isShut(queue.phase) ? already('It is already closed.') : undefined;
  if (hasNamespacedWorkBelow(schedulerState, queue)) {
    return {
      reason:
        'It has NamespaceQueues with work below it, and a drain has not been tried on those. Close it, and suspend or cancel their work.',
    };
  }
  const { state, progress } = schedulerState.queueStatus(queue);
  return state === 'drained' || (state === 'draining' && !progress?.stalled)
    ? already('It is already draining or drained.')
    : undefined;
}

/** Volcano acts on any Command, so opening and closing need no right on the queue itself. */
export function rightsFor(
  schedulerState: VolcanoState,
  { name, namespace }: VolcanoQueue,
  action: RequestableAction,
): Right[] {
  if (namespace) return [];
  if (action === 'repair') return [{ verb: 'patch', group: QUEUES.group, resource: QUEUES.plural, name }];
  const { commandNamespace } = schedulerState;
  const step = action === 'open' ? 'close' : action;
  return stopTraits.rights({ prefix: QUEUE_PREFIX, name }, step, { consent: [], commandNamespace });
}

export function hasActed(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  action: RecordedAction,
  target: Switches,
): boolean {
  if (action === 'drain') return schedulerState.queueStatus(queue).state === 'drained';
  return action === 'repair' || schedulerState.queueStatus(queue).own.closed === target.closed;
}
