// The states and actions that both schedulers share. Free of zod, so that the browser can import it cheaply.

export const QUEUE_ACTIONS = ['open', 'hold', 'close', 'drain', 'delete'] as const;
export type QueueAction = (typeof QUEUE_ACTIONS)[number];

/** `repair` is offered only where a queue needs it. */
export const REQUESTABLE_ACTIONS = [...QUEUE_ACTIONS, 'repair'] as const;
export type RequestableAction = (typeof REQUESTABLE_ACTIONS)[number];

/** `restore` puts a queue's switches back as they were. An undo asks for it. */
export const RECORDED_ACTIONS = [...REQUESTABLE_ACTIONS, 'restore'] as const;
export type RecordedAction = (typeof RECORDED_ACTIONS)[number];

/** The `via` of a record that tells of a change which Sluice did not make. */
export const OUTSIDE = 'outside';

/** In order of precedence: a queue shows the first that applies. */
export const QUEUE_STATES = [
  'deleting',
  'draining',
  'drained',
  'held',
  'closing',
  'closed',
  'inactive',
  'open',
  'unknown',
] as const;
export type QueueState = (typeof QUEUE_STATES)[number];

/** From mildest to strictest. */
export const STOPS = ['none', 'hold', 'drain'] as const;
export type Stop = (typeof STOPS)[number];

/** A queue's two switches: whether it refuses submissions, and whether it starts or keeps work. */
export interface Switches {
  closed: boolean;
  stop: Stop;
}

export const OPEN: Switches = { closed: false, stop: 'none' };

export function sameSwitches(a: Switches, b: Switches): boolean {
  return a.closed === b.closed && a.stop === b.stop;
}

export function stricterStop(a: Stop, b: Stop): Stop {
  return STOPS.indexOf(a) >= STOPS.indexOf(b) ? a : b;
}

export const COUNTED_STATES = ['pending', 'reserved', 'admitted', 'suspended'] as const;
export type CountedState = (typeof COUNTED_STATES)[number];
export type Counts = Record<CountedState, number>;

export const WORK_STATES = [...COUNTED_STATES, 'succeeded', 'failed'] as const;
export type WorkState = (typeof WORK_STATES)[number];

export function isUnfinished(state: WorkState): state is CountedState {
  return state !== 'succeeded' && state !== 'failed';
}

export function holdsQuota(state: WorkState): boolean {
  return state === 'reserved' || state === 'admitted';
}

export function noCounts(): Counts {
  return { pending: 0, reserved: 0, admitted: 0, suspended: 0 };
}

/** Adds `counts` to `total`, in place. */
export function addCounts(total: Counts, counts: Counts): Counts {
  for (const state of COUNTED_STATES) total[state] += counts[state];
  return total;
}

export function countAll(counts: Counts): number {
  return counts.pending + counts.reserved + counts.admitted + counts.suspended;
}

export const WORK_ACTIONS = ['suspend', 'resume', 'prioritize', 'move', 'cancel'] as const;
export type WorkAction = (typeof WORK_ACTIONS)[number];

/** What can happen to a stop without changing a queue. */
export const STOP_EVENTS = ['moveStop', 'callOffStop', 'endStop', 'overlapStop'] as const;
export type StopEvent = (typeof STOP_EVENTS)[number];

/** `restoreQuota` is an undo, or the end of a timed change. */
export const QUOTA_ACTIONS = ['changeQuota', 'restoreQuota', 'createQueue'] as const;
export type QuotaAction = (typeof QUOTA_ACTIONS)[number];

/** Every action that can appear in the activity log. */
export const LOGGED_ACTIONS = [
  ...RECORDED_ACTIONS,
  ...WORK_ACTIONS,
  ...STOP_EVENTS,
  ...QUOTA_ACTIONS,
] as const;

/** What an action can do to a workload. Each workload falls under one effect at most. */
export const EFFECTS = [
  'lost',
  'cancelled',
  'stranded',
  'evicted',
  'atRisk',
  'losesReservation',
  'frozen',
  'blocks',
  'waits',
  'keepsRunning',
  'resumed',
  'mayStart',
] as const;
export type Effect = (typeof EFFECTS)[number];

/** Effects that kill or strand work. A person types the queue's name before any of them. */
export const DESTRUCTIVE_EFFECTS: readonly Effect[] = ['lost', 'cancelled', 'stranded', 'evicted', 'atRisk'];

/** A preview is out of date once any of these grows. Waiting work is left out, or a busy queue could never be held. */
export const HARMFUL_EFFECTS: readonly Effect[] = [...DESTRUCTIVE_EFFECTS, 'losesReservation'];

export const IF_BUSY = ['refuse', 'wait', 'cancel', 'leave'] as const;
export type IfBusy = (typeof IF_BUSY)[number];

/** Extra destructive steps that a drain takes only with the user's consent. */
export const CONSENTS = ['suspendOrphans', 'abortUnresumable'] as const;
export type Consent = (typeof CONSENTS)[number];

export const SOURCE_STATUSES = ['live', 'connecting', 'stale', 'absent', 'forbidden'] as const;
export type SourceStatus = (typeof SOURCE_STATUSES)[number];

/** The source is temporarily not current, as opposed to absent or forbidden. */
export function isBehind(status: SourceStatus): boolean {
  return status === 'connecting' || status === 'stale';
}

/** In a filter, stands for the work that has no user, flavor or such label. */
export const NONE = '(none)';
