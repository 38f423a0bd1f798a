// What happens to a stop without changing a queue, and so without a step's record, as records of its own.

import type { ActionRecord } from '@/lib/model/actions/action-record';
import { isoTime } from '@/lib/model/common/clock';
import { formatInstant } from '@/lib/model/common/typed-time';
import { OPEN, OUTSIDE, type StopEvent } from '@/lib/model/vocabulary';
import { VIA_STOP } from '@/lib/stops/reconciler/next-step';
import type { StopSpec } from '@/lib/stops/resource/definition';
import {
  authorOf,
  isFinished,
  sameTimes,
  SPEC_TIMES,
  type StopRecord,
  wasCutShort,
} from '@/lib/stops/resource/record';

/** Kubernetes does not say who deleted an object, or who removed a field. */
export const UNKNOWN_USER = 'unknown';

export function inUtc(time: string): string {
  return formatInstant(Date.parse(time), 'UTC');
}

/** A sentence for each time that differs. */
export function describeMove(before: StopSpec, after: StopSpec): string[] {
  return SPEC_TIMES.flatMap((field) => {
    const [was, is] = [before[field], after[field]];
    const noun = field === 'drainAt' ? 'drain' : field;
    if (!is) return was ? `Removes the ${noun}, which was at ${inUtc(was)}.` : [];
    if (!was) return `Sets the ${noun} to ${inUtc(is)}.`;
    return Date.parse(was) === Date.parse(is) ? [] : `Moves the ${noun} from ${inUtc(was)} to ${inUtc(is)}.`;
  });
}

type Telling = Pick<ActionRecord, 'user' | 'via'> &
  Partial<Pick<ActionRecord, 'reason' | 'phase' | 'message'>> & { summary: string; queues?: string[] };

function recordOf(stop: StopRecord, action: StopEvent, now: number, telling: Telling): ActionRecord {
  const { summary, queues = [...new Set([...stop.named, ...stop.entries.keys()])], ...fields } = telling;
  const verb = action.replace(/Stop$/, '').toLowerCase();
  return {
    // The same in each replica, and for a request and the watch, so that nothing is recorded twice.
    name: `stop-${verb}-${stop.uid}${action === 'moveStop' ? `-${stop.generation}` : ''}`,
    queue: (queues.length === 1 && queues[0]) || '',
    queueUid: stop.uid,
    action,
    stop: stop.name,
    stopEvent: { summary, queues },
    reason: stop.spec.reason,
    requestedAt: isoTime(now),
    before: OPEN,
    after: OPEN,
    phase: 'done',
    steps: [],
    ...fields,
  };
}

function whose({ spec, requestedBy }: StopRecord): string {
  const noun = spec.then === 'Delete' ? 'delete' : spec.action.toLowerCase();
  return requestedBy ? `The ${noun} by ${requestedBy}` : `The ${noun}`;
}

export function moveRecord(before: StopRecord, after: StopRecord, now: number): ActionRecord {
  const summary = describeMove(before.spec, after.spec).join(' ');
  const note = after.lastMove?.generation === after.generation ? after.lastMove : undefined;
  const editor =
    after.editors[SPEC_TIMES.findLast((field) => before.spec[field] !== after.spec[field]) ?? 'end'];
  return recordOf(after, 'moveStop', now, {
    summary,
    user: note?.user ?? editor ?? UNKNOWN_USER,
    via: note?.via ?? OUTSIDE,
    reason: note?.reason ?? after.spec.reason,
  });
}

/** For an unfinished stop that was ended or deleted. */
export function cutShortRecord(stop: StopRecord, now: number): ActionRecord {
  const begun = stop.status.phase === 'Active';
  const how = stop.endedBy ? (begun ? 'ended early' : 'called off') : 'deleted';
  const start = stop.spec.start ? `, which was to start at ${inUtc(stop.spec.start)},` : '';
  return recordOf(stop, begun ? 'endStop' : 'callOffStop', now, {
    summary: `${whose(stop)}${begun ? '' : start} was ${how}.`,
    user: stop.endedBy ?? UNKNOWN_USER,
    via: stop.endedBy ? (stop.endedVia ?? VIA_STOP) : OUTSIDE,
  });
}

/** Tells whether the stop has taken a step on a queue: one that stops it, or one that puts it back. */
export type HasStepped = (id: string, way: 'in' | 'out') => boolean;

function ownEvents(before: StopRecord, after: StopRecord, now: number, stepped: HasStepped): ActionRecord[] {
  const by = { user: authorOf(after), via: VIA_STOP };
  const entries = [...after.entries.values()];
  const settled = ({ entries: all }: StopRecord): boolean =>
    [...all.values()].some(({ result }) => result === 'InEffect') &&
    ![...all.values()].some(({ result }) => result === 'Stopping');
  if (after.status.phase === 'Missed') {
    const message = 'The window passed while no Sluice was acting. Nothing was changed.';
    return [
      recordOf(after, 'endStop', now, {
        ...by,
        summary: `${whose(after)} was missed.`,
        phase: 'failed',
        message,
      }),
    ];
  }
  if (isFinished(after)) {
    const queues = entries
      .filter(({ id, result }) => result === 'Restored' && !stepped(id, 'out'))
      .map(({ id }) => id);
    const summary = `${whose(after)} ran out, and left what something else keeps stopped.`;
    return queues.length > 0 && !wasCutShort(after)
      ? [recordOf(after, 'endStop', now, { ...by, summary, queues })]
      : [];
  }
  // A delete that waits may leave its queue open at first.
  if (!settled(after) || settled(before) || after.spec.then === 'Delete') return [];
  const queues = entries
    .filter(({ id, result }) => result === 'InEffect' && !stepped(id, 'in'))
    .map(({ id }) => id);
  const summary = `${whose(after)} began on what was already stopped, and keeps it so.`;
  return queues.length > 0 ? [recordOf(after, 'overlapStop', now, { ...by, summary, queues })] : [];
}

/** The records for a stop's change from one version to the next. Without `after`, it has gone. */
export function recordsOf(
  before: StopRecord | undefined,
  after: StopRecord | undefined,
  now: number,
  stepped: HasStepped,
): ActionRecord[] {
  const first = before ?? after;
  if (!first || isFinished(first)) return [];
  const ranOut = Date.parse((after ?? first).spec.end ?? '') <= now;
  if (!after) return ranOut || wasCutShort(first) ? [] : [cutShortRecord(first, now)];
  const cutShort = wasCutShort(after) && !(before && wasCutShort(before)) && !ranOut;
  return [
    ...(before && !sameTimes(before.spec, after.spec) ? [moveRecord(before, after, now)] : []),
    // The versions between the two may have been skipped, and only the earlier tells whether it had begun.
    ...(cutShort
      ? [cutShortRecord(isFinished(after) ? { ...after, status: first.status } : after, now)]
      : []),
    ...(before ? ownEvents(before, after, now, stepped) : []),
  ];
}
