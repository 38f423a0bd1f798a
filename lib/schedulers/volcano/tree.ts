import { isShut } from './read-queue';
import { type Certainty, hasHierarchy } from './release';
import { QUEUES } from './resources';
import type { VolcanoQueue, VolcanoWorld } from './types';

// Releases 1.9 and 1.10 have `spec.parent`, but nothing follows from it.
export function cascades(world: VolcanoWorld): boolean {
  return hasHierarchy(world.release()) !== 'no';
}

/** Whether a parent's capability binds its children. Only the scheduler's configuration tells. */
export function limitsFollowTree(world: VolcanoWorld): Certainty {
  const plugins = world.plugins();
  if (!cascades(world)) return 'no';
  return plugins ? (plugins.hierarchy ? 'yes' : 'no') : 'maybe';
}

export function hasAllQueues(world: VolcanoWorld): boolean {
  return world.feed(QUEUES).status === 'live';
}

export function ancestorsOf(world: VolcanoWorld, { id }: VolcanoQueue): VolcanoQueue[] {
  return cascades(world) ? world.records.ancestors(id) : [];
}

export function descendantsOf(world: VolcanoWorld, { id }: VolcanoQueue): VolcanoQueue[] {
  return cascades(world) ? world.records.descendants(id) : [];
}

export function subtreeOf(world: VolcanoWorld, queue: VolcanoQueue): VolcanoQueue[] {
  return [queue, ...descendantsOf(world, queue)];
}

export function shutParent(world: VolcanoWorld, queue: VolcanoQueue): VolcanoQueue | undefined {
  const [parent] = ancestorsOf(world, queue);
  return isShut(parent?.phase) ? parent : undefined;
}

/** The ancestor whose close took this queue along, if one did. */
export function closedThrough(world: VolcanoWorld, queue: VolcanoQueue): VolcanoQueue | undefined {
  if (!isShut(queue.phase)) return undefined;
  let cause: VolcanoQueue | undefined;
  for (const ancestor of ancestorsOf(world, queue)) {
    if (!(cause ?? queue).closedByParent || !isShut(ancestor.phase)) break;
    cause = ancestor;
  }
  return cause;
}

/** The descendants that Volcano reopens with this queue: those that a parent closed, all the way up. */
export function reopenedWith(world: VolcanoWorld, queue: VolcanoQueue): VolcanoQueue[] {
  const opening = new Set([queue.id]);
  return descendantsOf(world, queue).filter((child) => {
    const follows = opening.has(child.parent ?? '') && child.closedByParent && isShut(child.phase);
    if (follows) opening.add(child.id);
    return follows;
  });
}
