import type { Right } from '@/lib/kube/access';
import type { RecordedAction, RequestableAction, Switches } from '@/lib/model/vocabulary';
import { listed, plural } from '@/lib/model/words';
import type { Refusal } from '../scheduler';
import { already } from '../shared/stops';
import { leftAborted } from './attribution';
import { lockedOutBy } from './blockers';
import { isShut } from './read-queue';
import { cannotReopenClosing, hasHierarchy } from './release';
import { DEFAULT_QUEUE, QUEUE_PREFIX, QUEUES, ROOT_QUEUE } from './resources';
import { stopTraits } from './stop-traits';
import { cascades, descendantsOf, shutParent } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

function isRoot(world: VolcanoWorld, { name }: VolcanoQueue): boolean {
  return name === ROOT_QUEUE && hasHierarchy(world.release()) !== 'no';
}

function openRefusal(world: VolcanoWorld, queue: VolcanoQueue): Refusal | undefined {
  if (queue.phase === 'Open')
    return leftAborted(world, queue).length > 0 ? undefined : already('It is already open.');
  const parent = shutParent(world, queue);
  if (parent)
    return { reason: `Its parent ${parent.name} is closed. Open that first.`, liftedBy: [parent.id] };
  if (queue.phase === 'Closing' && cannotReopenClosing(world.release()) === 'yes') {
    return {
      reason: 'This version of Volcano cannot reopen a Closing queue until its last PodGroup has gone.',
    };
  }
  return undefined;
}

function deleteRefusal(world: VolcanoWorld, queue: VolcanoQueue): Refusal | undefined {
  if (queue.name === DEFAULT_QUEUE || isRoot(world, queue))
    return { reason: `Volcano never deletes its ${queue.name} queue.` };
  const children = cascades(world)
    ? world.records.children(queue.id).filter(({ id }) => id !== queue.id)
    : [];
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

export function refusalOf(
  world: VolcanoWorld,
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
  if (action === 'delete') return deleteRefusal(world, queue);
  if (action === 'repair')
    return lockedOutBy(world, queue).length > 0 ? undefined : { reason: 'There is nothing to repair.' };
  if (queue.deletingSince) return { reason: 'It is being deleted.' };
  if (action === 'open') return openRefusal(world, queue);
  if (isRoot(world, queue))
    return { reason: 'Volcano ignores a request to close its root queue. Choose the queues below it.' };
  if (action === 'close') return isShut(queue.phase) ? already('It is already closed.') : undefined;
  const below = descendantsOf(world, queue).filter(({ namespace }) => namespace);
  if (below.some(({ id }) => world.ledger.groupsIn(id) > 0)) {
    return {
      reason:
        'It has NamespaceQueues with work below it, and a drain has not been tried on those. Close it, and suspend or cancel their work.',
    };
  }
  const { state, progress } = world.standing(queue);
  return state === 'drained' || (state === 'draining' && !progress?.stalled)
    ? already('It is already draining or drained.')
    : undefined;
}

/** Volcano acts on any Command, so opening and closing need no right on the queue itself. */
export function rightsFor(
  world: VolcanoWorld,
  { name, namespace }: VolcanoQueue,
  action: RequestableAction,
): Right[] {
  if (namespace) return [];
  if (action === 'repair') return [{ verb: 'patch', group: QUEUES.group, resource: QUEUES.plural, name }];
  const { commandNamespace } = world;
  const step = action === 'open' ? 'close' : action;
  return stopTraits.rights({ prefix: QUEUE_PREFIX, name }, step, { consent: [], commandNamespace });
}

export function hasActed(
  world: VolcanoWorld,
  queue: VolcanoQueue,
  action: RecordedAction,
  target: Switches,
): boolean {
  if (action === 'drain') return world.standing(queue).state === 'drained';
  return action === 'repair' || world.standing(queue).own.closed === target.closed;
}
