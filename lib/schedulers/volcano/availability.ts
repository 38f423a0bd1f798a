import type { Right } from '@/lib/kube/access';
import type { RecordedAction, RequestableAction, Switches } from '@/lib/model/vocabulary';
import { listed } from '@/lib/model/words';
import type { Refusal } from '../scheduler';
import { already } from '../shared/stops';
import { leftAborted } from './attribution';
import { lockedOutBy } from './blockers';
import { isShut } from './read-queue';
import { cannotReopenClosing, hasHierarchy } from './release';
import { DEFAULT_QUEUE, QUEUE_PREFIX, QUEUES, ROOT_QUEUE } from './resources';
import { stopTraits } from './stop-traits';
import { cascades, shutParent } from './tree';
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
  return {
    reason: `Delete the queues below it first: ${listed(children.map(({ name }) => name))}.`,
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
  if (action === 'delete') return deleteRefusal(world, queue);
  if (action === 'repair')
    return lockedOutBy(world, queue).length > 0 ? undefined : { reason: 'There is nothing to repair.' };
  if (queue.deletingSince) return { reason: 'It is being deleted.' };
  if (action === 'open') return openRefusal(world, queue);
  if (isRoot(world, queue))
    return { reason: 'Volcano ignores a request to close its root queue. Choose the queues below it.' };
  if (action === 'close') return isShut(queue.phase) ? already('It is already closed.') : undefined;
  const { state, progress } = world.standing(queue);
  return state === 'drained' || (state === 'draining' && !progress?.stalled)
    ? already('It is already draining or drained.')
    : undefined;
}

/** Volcano acts on any Command, so opening and closing need no right on the queue itself. */
export function rightsFor(world: VolcanoWorld, { name }: VolcanoQueue, action: RequestableAction): Right[] {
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
