// Free of zod, so that the browser can import it cheaply.

/** Each stable code of a workload's `why`, with its name in a menu. */
export const WHY_TITLES = {
  queueMissing: 'Its queue is missing',
  queueHeld: 'Its queue is held',
  queueClosed: 'Its queue is closed',
  queueInactive: 'Its queue is inactive',
  schedulingHalted: 'Scheduling has stopped',
  namespaceNotSelected: 'Its namespace is not selected',
  gated: 'Held back by a gate',
  backingOff: 'Backing off',
  neverFits: 'It can never fit',
  behindHead: 'Behind the head of the line',
  waitingForPreemption: 'Waiting for preemption',
  heldBorrower: 'A held queue has its quota',
  quotaShort: 'Waiting for quota',
  waitingForOthers: "Waiting for others' pods",
  waitingForCheck: 'Waiting for a check',
  waitingForNodes: 'Waiting for nodes',
  schedulerRefused: 'Refused by the scheduler',
  inLine: 'In line',
  podsNotRunning: 'Its pods are not running',
  workerLost: 'Its worker cluster is lost',
  evicting: 'Being stopped',
  evictionStuck: 'Its eviction cannot end',
  leftover: 'A likely leftover',
  suspended: 'Suspended',
} as const;

export type WhyCode = keyof typeof WHY_TITLES;
export const WHY_CODES = Object.keys(WHY_TITLES) as WhyCode[];

/** Waiting does not end these: somebody has to change something. */
export const DEAD_ENDS: readonly WhyCode[] = [
  'queueMissing',
  'queueInactive',
  'namespaceNotSelected',
  'neverFits',
  'evictionStuck',
  'leftover',
];

/** A reason why work will not progress however long it waits. Listed under "Needs attention". */
export interface DeadEnd {
  code: 'evictionStuck' | 'leftover' | 'neverFits' | 'schedulerRefused' | 'checkStuck';
  /** When to start reporting it if nothing changes, in epoch milliseconds. Absent means now. */
  from?: number;
}
