import type { ActionSummary } from './action-record';

/** What became of an action. Released CRDs allow only four phases, so the record's `code` tells the rest. */
export type ActionResult = ActionSummary['phase'] | 'unknown' | 'overtaken';

/** The codes with which an action loses to another change. */
export function isOvertaking(code: string | undefined): boolean {
  return code === 'changed' || code === 'inProgress' || code === 'replaced';
}

export function resultOf({ phase, code }: Pick<ActionSummary, 'phase' | 'code'>): ActionResult {
  if (code === 'outcomeUnknown') return 'unknown';
  return phase === 'failed' && isOvertaking(code) ? 'overtaken' : phase;
}

/** Whether the action is known to have changed something. Only then can anybody have undone it. */
export function tookEffect({ phase, steps }: Pick<ActionSummary, 'phase' | 'steps'>): boolean {
  return phase === 'done' || steps.length > 0;
}
