import type { Condition } from '../kubernetes/types';
import { timestamp } from './objects';

export function findCondition(conditions: Condition[] | undefined, type: string): Condition | undefined {
  return conditions?.find((condition) => condition.type === type);
}

export function isTrue(conditions: Condition[] | undefined, type: string): boolean {
  return findCondition(conditions, type)?.status === 'True';
}

/** Sets conditions as Kubernetes does: the transition time moves only with the status. */
export function withConditions(conditions: Condition[] | undefined, ...changes: Condition[]): Condition[] {
  const result = [...(conditions ?? [])];
  for (const change of changes) {
    const old = findCondition(result, change.type);
    const lastTransitionTime = old?.status === change.status ? old.lastTransitionTime : timestamp();
    result[old ? result.indexOf(old) : result.length] = { ...change, lastTransitionTime };
  }
  return result;
}

/** Whether a merge patch would change `current`. */
export function wouldChange(current: unknown, patch: unknown): boolean {
  if (patch === undefined) return false;
  if (patch === null) return current !== undefined && current !== null;
  if (typeof patch !== 'object' || typeof current !== 'object' || current === null) return current !== patch;
  if (Array.isArray(patch) && patch.length !== (current as unknown[]).length) return true;
  const [old, wanted] = [current as Record<string, unknown>, patch as Record<string, unknown>];
  return Object.keys(wanted).some((key) => wouldChange(old[key], wanted[key]));
}
