import { isShut } from './read/queue';
import { type Certainty, hasHierarchy } from './release';
import { QUEUES } from './resources';
import type { VolcanoState } from './state';
import type { VolcanoQueue } from './types';

// Releases 1.9 and 1.10 have `spec.parent`, but nothing follows from it.
export function cascades(schedulerState: VolcanoState): boolean {
  return hasHierarchy(schedulerState.release()) !== 'no';
}

/** Whether a parent's capability binds its children. Only the scheduler's configuration tells. */
export function limitsFollowTree(schedulerState: VolcanoState): Certainty {
  const plugins = schedulerState.plugins();
  if (!cascades(schedulerState)) return 'no';
  return plugins ? (plugins.hierarchy ? 'yes' : 'no') : 'maybe';
}

export function hasAllQueues(schedulerState: VolcanoState): boolean {
  return schedulerState.feed(QUEUES).status === 'live';
}

export function ancestorsOf(schedulerState: VolcanoState, { id }: VolcanoQueue): VolcanoQueue[] {
  return cascades(schedulerState) ? schedulerState.records.ancestors(id) : [];
}

export function descendantsOf(schedulerState: VolcanoState, { id }: VolcanoQueue): VolcanoQueue[] {
  return cascades(schedulerState) ? schedulerState.records.descendants(id) : [];
}

export function subtreeOf(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoQueue[] {
  return [queue, ...descendantsOf(schedulerState, queue)];
}

export function shutParent(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoQueue | undefined {
  const [parent] = ancestorsOf(schedulerState, queue);
  return isShut(parent?.phase) ? parent : undefined;
}

/** The ancestor whose close also closed this queue, if any. */
export function closedThrough(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoQueue | undefined {
  if (!isShut(queue.phase)) return undefined;
  let cause: VolcanoQueue | undefined;
  for (const ancestor of ancestorsOf(schedulerState, queue)) {
    if (!(cause ?? queue).closedByParent || !isShut(ancestor.phase)) break;
    cause = ancestor;
  }
  return cause;
}

/** The descendants that Volcano reopens with this queue: those that a parent closed, all the way up. */
export function reopenedWith(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoQueue[] {
  const opening = new Set([queue.id]);
  return descendantsOf(schedulerState, queue).filter((child) => {
    const follows = opening.has(child.parent ?? '') && child.closedByParent && isShut(child.phase);
    if (follows) opening.add(child.id);
    return follows;
  });
}

/** For what follows from the tree alone, and would otherwise be worked out from all of it for each row and change. */
export function untilQueuesChange<Result>(
  compute: (records: VolcanoState['records']) => Result,
): (schedulerState: VolcanoState) => Result {
  const known = new WeakMap<object, { revision: number; result: Result }>();
  return ({ records }) => {
    const { queues: revision } = records.revision;
    if (known.get(records)?.revision !== revision) known.set(records, { revision, result: compute(records) });
    return known.get(records)?.result as Result;
  };
}
