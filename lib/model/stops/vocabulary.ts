// Constants and types for stops. Free of zod, so that the browser can import them cheaply.

type StopTimes = Partial<Record<'start' | 'drainAt' | 'until', string | null>>;

export const STOP_ACTIONS = ['hold', 'close', 'drain'] as const;
export type StopAction = (typeof STOP_ACTIONS)[number];

export function isStopAction(action: string): action is StopAction {
  return STOP_ACTIONS.some((one) => one === action);
}

export const STOP_PHASES = ['Scheduled', 'Active', 'Ended', 'Missed'] as const;
export type StopPhase = (typeof STOP_PHASES)[number];

/** The results that need a person. */
export const STOP_TROUBLES = ['Contested', 'Failed', 'Unsupported', 'NotFound', 'Replaced'] as const;

export const STOP_RESULTS = [
  'Scheduled',
  'Stopping',
  'InEffect',
  'Restoring',
  'Restored',
  'Deleted',
  'Untouched',
  ...STOP_TROUBLES,
] as const;
export type StopResult = (typeof STOP_RESULTS)[number];

export function isTrouble(result: StopResult | undefined): boolean {
  return STOP_TROUBLES.some((trouble) => trouble === result);
}

export function isTimed({ start, drainAt, until }: StopTimes): boolean {
  return Boolean(start ?? drainAt ?? until);
}

/** Whether the action has to be carried out by a stop. */
export function needsStop(options: StopTimes & { ifBusy?: string | null }): boolean {
  return isTimed(options) || options.ifBusy === 'wait';
}
