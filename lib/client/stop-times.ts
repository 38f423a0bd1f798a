import { formatInstant, parseDuration, parseTime } from '@/lib/model/common/typed-time';
import type { StopMove } from '@/lib/model/stops/move';
import type { StopBrief, StopTimes } from '@/lib/model/stops/stop';

/** In the order in which they happen. */
export const TIME_FIELDS = ['start', 'drainAt', 'until'] as const;
export type TimeField = (typeof TIME_FIELDS)[number];

export type TypedTimes = Partial<Record<TimeField, string>>;

export interface ReadTimes {
  instants: StopTimes;
  errors: Partial<Record<TimeField, string>>;
}

/** A clock time is the first after the previous field: "22:00" to "06:00" is one night. "8h" is from the start. */
export function readTimes(typed: TypedTimes, now: number, zone?: string): ReadTimes {
  const read: ReadTimes = { instants: {}, errors: {} };
  let from = now;
  for (const field of TIME_FIELDS) {
    const text = typed[field]?.trim();
    if (!text) continue;
    const start = read.instants.start ? Date.parse(read.instants.start) : now;
    const { ms, error } = parseTime(text, { now, from: parseDuration(text).error ? from : start, zone });
    if (ms === undefined) read.errors[field] = error;
    else if (ms > from) read.instants[field] = new Date((from = ms)).toISOString();
    else if (field !== 'start' || ms < now)
      read.errors[field] = ms <= now ? 'That time has passed.' : 'It must be after the time before it.';
  }
  return read;
}

export function typedTimesOf({ start, drainAt, until }: StopBrief): TypedTimes {
  const text = (time: string | undefined): string => (time ? formatInstant(Date.parse(time)) : '');
  return { start: text(start), drainAt: text(drainAt), until: text(until) };
}

/** With a new start, the later times follow it, unless the person has typed them. */
export function withStart(
  stop: StopBrief,
  typed: TypedTimes,
  own: readonly TimeField[],
  now: number,
): TypedTimes {
  const { start } = readTimes({ start: typed.start }, now).instants;
  if (!start) return typed;
  const shift = Date.parse(start) - Date.parse(stop.start);
  const later = (['drainAt', 'until'] as const).filter((field) => stop[field] && !own.includes(field));
  const moved = later.map((field) => [field, formatInstant(Date.parse(stop[field] ?? '') + shift)]);
  return { ...typed, ...Object.fromEntries(moved) };
}

/** An emptied field takes its time away. There is no `move` while nothing differs, or a field cannot be read. */
export function readMove(
  stop: StopBrief,
  typed: TypedTimes,
  now: number,
): { move?: StopMove; times: ReadTimes } {
  const original = typedTimesOf(stop);
  const waits = Date.parse(stop.start) > now;
  const movesStart = waits && typed.start?.trim() !== original.start;
  const start = movesStart ? typed.start : waits ? stop.start : undefined;
  const drainAt =
    Date.parse(stop.drainAt ?? '') <= now && typed.drainAt === original.drainAt ? '' : typed.drainAt;
  const times = readTimes({ start, drainAt, until: typed.until }, now);
  const edited = (['drainAt', 'until'] as const).filter((field) => typed[field]?.trim() !== original[field]);
  if (movesStart && !start?.trim()) times.errors.start = 'Type a time, or now.';
  if ((edited.length === 0 && !movesStart) || Object.keys(times.errors).length > 0) return { times };
  const move: StopMove = { clear: edited.filter((field) => !times.instants[field]) };
  if (movesStart) move.start = times.instants.start ?? new Date(now).toISOString();
  for (const field of edited) move[field] = times.instants[field];
  return { move, times };
}
