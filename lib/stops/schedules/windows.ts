// Which of a schedule's windows have had their stop, and which are still to get one. Nothing here writes.

import { DAY_MS, isoTime, MINUTE_MS } from '@/lib/model/common/clock';
import { LIMITS } from '@/lib/model/common/limits';
import { someWindows, type WindowSpan } from '@/lib/model/stops/repeat';
import {
  isOver,
  SCHEDULE_FINALIZER,
  type StopRecord,
  type StopWindow,
  wasCalledOff,
} from '@/lib/stops/resource/record';
import type { ScheduleStatus } from '@/lib/stops/resource/schedule-definition';
import type { ScheduleRecord } from '@/lib/stops/resource/schedule-record';

export type WindowStop = StopRecord & { window: StopWindow };

// A window stays on record this long after its start, in case the next leader's clock is behind.
const SKEW_MS = 10 * MINUTE_MS;
const AHEAD = { days: 35, windows: 100 };

/** That of its window, unless it was moved. */
function startOf({ spec, window }: WindowStop): number {
  return Date.parse(spec.start ?? '') || window.start;
}

/** The stops that a schedule has made, by their start. */
export function stopsOfSchedule(stops: StopRecord[], { uid }: { uid: string }): WindowStop[] {
  return stops
    .filter((stop): stop is WindowStop => stop.window?.schedule.uid === uid)
    .sort((a, b) => startOf(a) - startOf(b));
}

export function isPending(stop: WindowStop, now: number): boolean {
  return !isOver(stop, now) && startOf(stop) > now;
}

export function isUnderWay(stop: WindowStop, now: number): boolean {
  return !isOver(stop, now) && startOf(stop) <= now;
}

/**
 * Whether the schedule takes the stop back. An edit leaves a window alone once its time has come. A suspension
 * also takes one that has not been carried out yet, as when no Sluice was running.
 */
export function isOutdated(schedule: ScheduleRecord, stop: WindowStop, now: number): boolean {
  if (isOver(stop, now) || stop.window.generation >= schedule.generation) return false;
  return (
    stop.status.phase !== 'Active' && (schedule.paused || Math.min(stop.window.start, startOf(stop)) > now)
  );
}

/** The starts that get no further stop. A skipped window stays among them, and one that is taken back leaves. */
export function madeStarts(schedule: ScheduleRecord, own: WindowStop[], now: number): number[] {
  const starts = new Set(schedule.status.made?.map((time) => Date.parse(time)));
  for (const { window, finalizers } of own) {
    if (window.withdrawn) starts.delete(window.start);
    else if (window.generation >= schedule.generation || finalizers.includes(SCHEDULE_FINALIZER))
      starts.add(window.start);
  }
  return [...starts]
    .sort((a, b) => a - b)
    .filter((start, at, all) => start > now - SKEW_MS || at === all.length - 1);
}

interface Period {
  after: number;
  before?: number;
  most: number;
}

/** The windows of a period that have no stop yet, and will get one. */
export function unmadeWindows(
  schedule: ScheduleRecord,
  own: WindowStop[],
  now: number,
  period: Period,
): WindowSpan[] {
  if (schedule.paused || schedule.fault) return [];
  const made = new Set(madeStarts(schedule, own, now));
  for (const stop of own) if (isOutdated(schedule, stop, now)) made.delete(stop.window.start);
  const after = Math.max(now, period.after);
  return someWindows(schedule.spec, { ...period, after }, ({ start }) => !made.has(start));
}

const projections = new WeakMap<ScheduleRecord, { until: number; windows: WindowSpan[] }>();

/** The next weeks' windows by the spec alone. Forecasts ask for each queue, so they are kept for a while. */
export function projectedWindows(schedule: ScheduleRecord, now: number): WindowSpan[] {
  const kept = projections.get(schedule);
  if (kept && now < kept.until) return kept.windows;
  const period = { after: now, before: now + AHEAD.days * DAY_MS, most: AHEAD.windows };
  const windows = unmadeWindows(schedule, [], now, period);
  projections.set(schedule, { until: Math.min(now + DAY_MS, windows[0]?.start ?? Infinity), windows });
  return windows;
}

/** The starts of the windows to come that someone has called off. */
export function skippedStarts(schedule: ScheduleRecord, own: WindowStop[], now: number): number[] {
  if (schedule.paused || schedule.fault) return [];
  const standing = new Set(own.filter((stop) => !wasCalledOff(stop)).map(({ window }) => window.start));
  const isWindow = (start: number): boolean =>
    someWindows(schedule.spec, { after: start - 1, most: 1 })[0]?.start === start;
  return madeStarts(schedule, own, now).filter(
    (start) => start > now && !standing.has(start) && isWindow(start),
  );
}

/** The window to make a stop for: the next one, unless a stop is waiting already. It never lies in the past. */
export function dueWindow(
  schedule: ScheduleRecord,
  own: WindowStop[],
  now: number,
): { window?: WindowSpan | undefined; obstacle?: string } {
  const waiting = own.find((stop) => isPending(stop, now));
  if (own.some(({ window }) => window.withdrawn) || (waiting && startOf(waiting) <= waiting.window.start))
    return {};
  const [window] = unmadeWindows(schedule, own, now, { after: now, most: 1 });
  // A stop that was put off past the next window does not hold that one up.
  if (!window || (waiting && startOf(waiting) < window.start)) return {};
  // Without these bounds, something that deletes each new stop would have it make them without end.
  if (madeStarts(schedule, own, now).filter((start) => start > now).length >= LIMITS.skippedWindows)
    return {
      obstacle: `The next ${LIMITS.skippedWindows} windows are skipped. Does something delete its stops?`,
    };
  if (own.filter((stop) => isUnderWay(stop, now)).length >= LIMITS.overlappingWindows)
    return {
      obstacle: `${LIMITS.overlappingWindows} of its windows are under way at once. Shorten its duration.`,
    };
  return { window };
}

/** Windows were missed if one has begun since the last that had a stop, and the spec is still the same. */
export function missedPeriod(
  schedule: ScheduleRecord,
  own: WindowStop[],
  now: number,
): ScheduleStatus['missed'] {
  const { spec, status, generation, paused, fault } = schedule;
  const last = status.made?.at(-1);
  if (!last || paused || fault || status.observedGeneration !== generation) return status.missed;
  const made = new Set([...madeStarts(schedule, own, now), ...own.map(({ window }) => window.start)]);
  const period = { after: Date.parse(last), before: now, most: 1 };
  const [first] = someWindows(spec, period, ({ start }) => !made.has(start));
  if (!first || status.missed?.from === isoTime(first.start)) return status.missed;
  return { from: isoTime(first.start), until: isoTime(now) };
}
