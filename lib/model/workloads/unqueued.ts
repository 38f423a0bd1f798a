// Free of zod, so that the browser can import it cheaply.

/** Each stable code for why a job has no workload, with its title. */
export const UNQUEUED_TITLES = {
  priorityClassMissing: 'Its priority class is missing',
  groupIncomplete: 'Its pod group is incomplete',
  groupInvalid: 'Its pod group is invalid',
  groupMissing: 'Its PodGroup is missing',
  workloadMissing: 'Its prebuilt Workload is missing',
  nameTaken: 'Its name is taken',
  ownerMissing: 'Its owner is missing',
  queueMissing: 'Its queue is missing',
  queueClosed: 'Its queue is closed',
  notManaged: 'The scheduler leaves it alone',
  schedulerRefused: 'Refused by the scheduler',
  podsRefused: 'Its pods are refused',
  podsStopping: 'Its pods have yet to stop',
  unexplained: 'No cause found',
  noQueue: 'It names no queue',
  noPods: 'It has no pods',
  noRuns: 'It has no job now',
  ended: 'It has ended',
} as const;

export type UnqueuedCode = keyof typeof UNQUEUED_TITLES;
export const UNQUEUED_CODES = Object.keys(UNQUEUED_TITLES) as UnqueuedCode[];

/** Codes that do not necessarily mean a problem. */
export const HARMLESS: readonly UnqueuedCode[] = ['noQueue', 'noPods', 'noRuns', 'ended'];
