// A QueueStop as Sluice reads it, and what it asks for at any moment.

import { FIELD_MANAGER } from '@/lib/kube/client';
import { authorsOf, gitOpsOwnerOf } from '@/lib/kube/metadata';
import type { KubeObject, ObjectMeta } from '@/lib/kube/types';
import { isoTime } from '@/lib/model/common/clock';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import type { GitOpsOwner, QueueRecord, Records } from '@/lib/model/records';
import type { StopBrief } from '@/lib/model/stops/stop';
import type { StopAction } from '@/lib/model/stops/vocabulary';
import { OPEN, type Switches } from '@/lib/model/vocabulary';
import type { Scheduler } from '@/lib/schedulers/scheduler';
import {
  SELECTOR_KINDS,
  type StopEntry,
  type StopSpec,
  stopSpecSchema,
  type StopStatus,
  stopStatusSchema,
} from './definition';
import {
  ENDED_VIA,
  type MoveNote,
  readMoveNote,
  readSponsor,
  readWindowNote,
  type Sponsor,
  sponsorOf,
  WITHDRAWN,
} from './notes';
import { SCHEDULE_KIND } from './schedule-definition';

/** Keeps a deleted stop until its queues are back as they were. */
export const RESTORE_FINALIZER = 'sluice.dev/restore';
/** Keeps a new stop until its schedule has noted the window as made. */
export const SCHEDULE_FINALIZER = 'sluice.dev/schedule';
export const REQUESTED_BY = 'sluice.dev/requested-by';
/** Ends a stop early. A GitOps tool would revert an edit or a delete, but leaves an annotation alone. */
export const ENDED_BY = 'sluice.dev/ended-by';
/** Makes Sluice forget a stop, and leave its queues as they are. */
export const ABANDONED = 'sluice.dev/abandoned';

export const SPEC_TIMES = ['start', 'drainAt', 'end'] as const;
export const SPEC_ACTIONS = { hold: 'Hold', close: 'Close', drain: 'Drain' } as const;

/** The window of a schedule that a stop was made for. */
export interface StopWindow {
  schedule: { name: string; uid: string };
  /** Of the schedule, at that time. */
  generation: number;
  start: number;
  withdrawn: boolean;
}

export interface StopRecord {
  name: string;
  uid: string;
  resourceVersion: string;
  generation: number | undefined;
  createdAt: string;
  deleting: boolean;
  finalizers: string[];
  requestedBy: string | undefined;
  endedBy: string | undefined;
  endedVia: string | undefined;
  /** Undefined for a stop that was applied directly, and never moved through Sluice. */
  sponsor: Sponsor | undefined;
  lastMove: MoveNote | undefined;
  /** The field managers that set its times, where that was not Sluice. */
  editors: Record<(typeof SPEC_TIMES)[number], string | undefined>;
  gitOps: GitOpsOwner | undefined;
  window: StopWindow | undefined;
  spec: StopSpec;
  status: StopStatus;
  named: ReadonlySet<string>;
  /** `status.queues`, by id. */
  entries: ReadonlyMap<string, StopEntry>;
}

function windowOf({ ownerReferences, annotations = {} }: ObjectMeta): StopWindow | undefined {
  const owner = ownerReferences?.find(({ kind }) => kind === SCHEDULE_KIND);
  const note = readWindowNote(annotations);
  if (!owner || !note) return undefined;
  return {
    schedule: { name: owner.name, uid: owner.uid },
    generation: note.generation,
    start: Date.parse(note.start),
    withdrawn: WITHDRAWN in annotations,
  };
}

/** Undefined for an object that this release cannot read. */
export function readStop({ metadata, ...object }: KubeObject): StopRecord | undefined {
  const spec = stopSpecSchema.safeParse(object.spec).data;
  const status = stopStatusSchema.safeParse(object.status ?? {}).data;
  if (!spec || !status) return undefined;
  const { name, uid, resourceVersion, generation, finalizers = [], annotations = {} } = metadata;
  const requestedBy = annotations[REQUESTED_BY];
  const editorOf = (field: string): string | undefined =>
    authorsOf(metadata, ['spec', field]).find(({ manager }) => manager !== FIELD_MANAGER)?.manager;
  return {
    name,
    uid,
    resourceVersion,
    generation,
    createdAt: metadata.creationTimestamp,
    deleting: metadata.deletionTimestamp !== undefined,
    finalizers,
    requestedBy,
    endedBy: annotations[ENDED_BY],
    endedVia: annotations[ENDED_VIA],
    sponsor: readSponsor(annotations) ?? (requestedBy ? sponsorOf(requestedBy, undefined) : undefined),
    lastMove: readMoveNote(annotations),
    editors: { start: editorOf('start'), drainAt: editorOf('drainAt'), end: editorOf('end') },
    gitOps: gitOpsOwnerOf(metadata),
    window: windowOf(metadata),
    spec,
    status,
    named: new Set(spec.queues),
    entries: new Map(status.queues?.map((entry) => [entry.id, entry])),
  };
}

export function isFinished({ status }: StopRecord): boolean {
  return status.phase === 'Ended' || status.phase === 'Missed';
}

/** Someone ended or deleted it, before or after its start. */
export function wasCutShort({ deleting, endedBy }: StopRecord): boolean {
  return deleting || endedBy !== undefined;
}

/** It was cut short before it had begun. */
export function wasCalledOff(stop: StopRecord): boolean {
  if (!wasCutShort(stop)) return false;
  if (!isFinished(stop)) return stop.status.phase !== 'Active';
  const results = [...stop.entries.values()].map(({ result }) => result);
  return (
    Date.parse(stop.status.endedAt ?? '') < Date.parse(stop.spec.start ?? '') ||
    (results.length > 0 && results.every((result) => result === 'Untouched'))
  );
}

export function authorOf({ requestedBy, name, window }: StopRecord): string {
  return requestedBy ?? (window ? `${SCHEDULE_KIND} ${window.schedule.name}` : `QueueStop ${name}`);
}

/** Whoever set the time of a hold's drain asked for that drain. */
export function authorOfStep(stop: StopRecord, action: string): string {
  if (action !== 'drain' || !stop.spec.drainAt) return authorOf(stop);
  return (stop.sponsor && stop.editors.drainAt) ?? stop.lastMove?.drainBy ?? authorOf(stop);
}

export function sameTimes(a: StopSpec, b: StopSpec): boolean {
  return SPEC_TIMES.every((field) => Object.is(Date.parse(a[field] ?? ''), Date.parse(b[field] ?? '')));
}

export function isOver(stop: StopRecord, now: number): boolean {
  return isFinished(stop) || wasCutShort(stop) || Date.parse(stop.spec.end ?? '') <= now;
}

export function firstAction({ action }: Pick<StopSpec, 'action'>): StopAction {
  return action.toLowerCase() as StopAction;
}

/** Undefined before its start and once it is over. */
export function actionAt(stop: StopRecord, now: number): StopAction | undefined {
  const { start = '', drainAt = '' } = stop.spec;
  if (isOver(stop, now) || Date.parse(start) > now) return undefined;
  return Date.parse(drainAt) <= now ? 'drain' : firstAction(stop.spec);
}

export function switchesFor(action: StopAction | undefined, { stopTraits }: Scheduler): Switches {
  if (!action) return OPEN;
  if (action === 'close') return { closed: true, stop: 'none' };
  return { closed: action === 'drain' && stopTraits.drainCloses, stop: action };
}

export function selects({ selector }: Pick<StopSpec, 'selector'>, queue: QueueRecord): boolean {
  if (!selector) return false;
  const { kinds, namespaces, labels = {} } = selector;
  const prefix = parseQueueId(queue.id)?.prefix;
  return (
    kinds.some((kind) => SELECTOR_KINDS.get(kind) === prefix) &&
    (!namespaces || namespaces.includes(queue.namespace ?? '')) &&
    Object.entries(labels).every(([key, value]) => queue.labels[key] === value)
  );
}

/** Whether the queue was recreated under a name that the stop targets. A delete never applies to the new one. */
export function isSuccessor({ spec, entries, createdAt }: StopRecord, queue: QueueRecord): boolean {
  const deletes = spec.then === 'Delete';
  const pinned = spec.uids?.[queue.id] ?? (deletes ? entries.get(queue.id)?.uid : undefined);
  return pinned ? pinned !== queue.uid : deletes && queue.createdAt > createdAt;
}

export function covers(stop: StopRecord, queue: QueueRecord): boolean {
  return stop.named.has(queue.id) ? !isSuccessor(stop, queue) : selects(stop.spec, queue);
}

export function briefOf({ name, spec, status, requestedBy, createdAt }: StopRecord): StopBrief {
  const inUtc = (time: string): string => isoTime(Date.parse(time));
  return {
    name,
    phase: status.phase ?? 'Scheduled',
    action: firstAction(spec),
    reason: spec.reason,
    by: requestedBy,
    start: inUtc(spec.start ?? createdAt),
    drainAt: spec.drainAt && inUtc(spec.drainAt),
    until: spec.end && inUtc(spec.end),
    thenDelete: spec.then === 'Delete' || undefined,
  };
}

/** The ids of the queues that may look different once a stop has changed from one version to another. */
export function queuesShowing(records: Records, before?: StopRecord, after?: StopRecord): string[] {
  const stop = after ?? before;
  if (!stop) return [];
  const outline = (one?: StopRecord): string =>
    JSON.stringify(one && [one.uid, briefOf(one), wasCutShort(one), one.lastMove]);
  const all = outline(before) !== outline(after);
  const entryOf = (id: string, one?: StopRecord): string | undefined => JSON.stringify(one?.entries.get(id));
  const queues = stop.spec.selector
    ? [...records.queues()].filter((queue) => covers(stop, queue))
    : [...stop.named].flatMap((id) => records.queue(id) ?? []);
  return queues.map(({ id }) => id).filter((id) => all || entryOf(id, before) !== entryOf(id, after));
}
