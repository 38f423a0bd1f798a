// The periods of a report: presets, the period before, and gaps. Days are those of the report's time zone.

import { DAY_MS, isoTime } from '@/lib/model/common/clock';
import { startOfDay, type WallTime, wallTimeOf } from '@/lib/model/common/time-zone';
import type { Coverage, Gap } from '@/lib/model/ledger/ledger';

export const PRESETS = {
  today: 'Today',
  '7d': 'Last 7 days',
  '30d': 'Last 30 days',
  '90d': 'Last 90 days',
  '365d': 'Last 365 days',
  month: 'This month',
  'last-month': 'Last month',
};
export type Preset = keyof typeof PRESETS;
export const DEFAULT_PRESET: Preset = '30d';

export function isPreset(text: string): text is Preset {
  return Object.hasOwn(PRESETS, text);
}

export type Period = Pick<Coverage, 'from' | 'to' | 'timeZone'>;

const dateOf = (wall: WallTime): string => isoTime(wall).slice(0, 10);
const midnightOf = (wall: WallTime): WallTime => Math.floor(wall / DAY_MS) * DAY_MS;

function monthStart(wall: WallTime, monthsLater: number = 0): WallTime {
  const date = new Date(wall);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsLater);
}

function monthNumber(wall: WallTime): number {
  return new Date(wall).getUTCFullYear() * 12 + new Date(wall).getUTCMonth();
}

/** The API's `from` and `to`. A preset starts at midnight, so that a chart's first day is whole. */
export function presetPeriod(preset: Preset, now: number, zone: string): { from: string; to?: string } {
  const today = wallTimeOf(now, zone);
  if (preset === 'month') return { from: dateOf(monthStart(today)) };
  if (preset === 'last-month') return { from: dateOf(monthStart(today, -1)), to: dateOf(monthStart(today)) };
  const days = preset === 'today' ? 1 : parseInt(preset);
  return { from: dateOf(today - (days - 1) * DAY_MS) };
}

/**
 * What a period is compared with. Months go back by months and days by days, and one that is still under way is
 * compared with as much of the earlier one. `byMonth` tells "this month so far" from days that start on the 1st.
 */
export function periodBefore({ from, to, timeZone }: Period, now: number, byMonth: boolean): Period {
  const [start, end] = [Date.parse(from), Date.parse(to)];
  const reached = Math.max(start, Math.min(end, now));
  const [first = 0, last = 0, latest = 0] = [start, end, reached].map((ms) => wallTimeOf(ms, timeZone));
  const between = (since: number, until: number): Period => ({
    from: isoTime(since),
    to: isoTime(Math.max(since, Math.min(until, start))),
    timeZone,
  });
  if (start !== startOfDay(midnightOf(first), timeZone)) return between(2 * start - reached, start);
  const wholeMonths = last === monthStart(last);
  const earlier =
    midnightOf(first) === monthStart(first) && (byMonth || wholeMonths)
      ? monthStart(first, monthNumber(first) - monthNumber(last - 1) - 1)
      : midnightOf(first) - Math.ceil((last - midnightOf(first)) / DAY_MS) * DAY_MS;
  const since = startOfDay(earlier, timeZone);
  const ended = end <= now && last === midnightOf(last);
  return between(since, ended ? start : startOfDay(earlier + latest - midnightOf(first), timeZone));
}

/** How much of the time from `since` to `until` lies in gaps, in milliseconds. */
export function unrecorded(gaps: Gap[], since: number = -Infinity, until: number = Infinity): number {
  return gaps.reduce(
    (sum, { from, to }) =>
      sum + Math.max(0, Math.min(Date.parse(to), until) - Math.max(Date.parse(from), since)),
    0,
  );
}

/** The part of the period so far that was not recorded, from 0 to 1. */
export function unrecordedShare({ from, to, gaps }: Period & { gaps: Gap[] }, now: number): number {
  const length = Math.min(Date.parse(to), now) - Date.parse(from);
  return length > 0 ? Math.min(1, unrecorded(gaps) / length) : 0;
}

export interface Day {
  /** Such as 2027-01-05. */
  date: string;
  /** The part of it that is in the period, as the API's `from` and `to`. */
  from: string;
  to: string;
  lengthMs: number;
  unrecordedMs: number;
}

export function dayOf(date: string, { from, to, timeZone, gaps }: Period & { gaps: Gap[] }): Day {
  const midnight = Date.parse(date);
  const [start, end] = [startOfDay(midnight, timeZone), startOfDay(midnight + DAY_MS, timeZone)];
  const [since, until] = [Math.max(start, Date.parse(from)), Math.min(end, Date.parse(to))];
  return {
    date,
    from: since === start ? date : from,
    to: until === end ? dateOf(midnight + DAY_MS) : to,
    lengthMs: until - since,
    unrecordedMs: unrecorded(gaps, since, until),
  };
}

/** A report's period ends a second after its gaps do. */
export function isUnrecorded({ lengthMs, unrecordedMs }: Day): boolean {
  return unrecordedMs > 0 && unrecordedMs >= lengthMs - 1000;
}

const MOST_EMPTY_DAYS = 400;

/** The report's dates, after those of its period from before the ledger began, which it leaves out. */
export function datesOf({ from, to, timeZone }: Period, reported: string[]): string[] {
  const first = midnightOf(wallTimeOf(Date.parse(from), timeZone));
  const next = reported[0]
    ? Date.parse(reported[0])
    : midnightOf(wallTimeOf(Date.parse(to) - 1, timeZone)) + DAY_MS;
  const length = Math.min(Math.max(0, (next - first) / DAY_MS), MOST_EMPTY_DAYS);
  return [...Array.from({ length }, (_, index) => dateOf(next - (length - index) * DAY_MS)), ...reported];
}
