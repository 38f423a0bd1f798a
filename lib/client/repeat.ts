// A repeat as people pick it, and the cron that it stands for. The server works out the windows.

import { DAY_MS, MINUTE_MS } from '@/lib/model/common/clock';
import { wallTimeOf } from '@/lib/model/common/time-zone';
import { formatSpan, parseDuration, readClock } from '@/lib/model/common/typed-time';
import type { Repeat } from '@/lib/model/stops/repeat';

/** By cron's number. */
export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
export const FROM_MONDAY = [1, 2, 3, 4, 5, 6, 0];
/** With cron's suffix to the weekday. */
export const ORDINALS = { first: '#1', second: '#2', third: '#3', fourth: '#4', last: 'L' } as const;
export type Ordinal = keyof typeof ORDINALS;

export type Days =
  | { by: 'day' }
  | { by: 'week'; weekdays: number[]; weeks?: Repeat['weeks'] }
  | { by: 'monthWeekday'; ordinal: Ordinal; weekday: number }
  | { by: 'monthDate'; date: number | 'last' }
  | { by: 'cron'; cron: string; weeks?: Repeat['weeks'] };

export const TIME_NAMES = ['start', 'drainAt', 'until'] as const;
export type TypedClock = Record<(typeof TIME_NAMES)[number], string>;
export type ClockErrors = Partial<TypedClock>;

const cronName = (weekday: number): string => WEEKDAYS[weekday]?.slice(0, 3).toUpperCase() ?? '';

function weekdayOf(word: string): number {
  if (/^[0-7]$/.test(word)) return Number(word) % 7;
  const stem = word.toLowerCase().replace(/(?<=day)s$/, '');
  return stem.length < 3 ? -1 : WEEKDAYS.findIndex((name) => name.toLowerCase().startsWith(stem));
}

/** `mon,wed`, `mon-fri`, `fri-mon`. Undefined for anything else. */
function weekdaysOf(text: string): number[] | undefined {
  const ranges = text.split(',').map((range) => range.split('-').map(weekdayOf));
  if (ranges.some((range) => range.length > 2 || range.includes(-1)) || /0-7/.test(text)) return undefined;
  const covers = (day: number): boolean =>
    ranges.some(([from = 0, to = from]) => (day - from + 7) % 7 <= (to - from + 7) % 7);
  return FROM_MONDAY.filter(covers);
}

/** The first of these weekdays from today on, as a date in the zone. */
export function nextDateOf(weekdays: number[], now: number, zone: string): string {
  const today = wallTimeOf(now, zone);
  const week = WEEKDAYS.map((_, ahead) => new Date(today + ahead * DAY_MS));
  return (week.find((date) => weekdays.includes(date.getUTCDay())) ?? new Date(today))
    .toISOString()
    .slice(0, 10);
}

function minutesOf(text: string): number | undefined {
  const clock = readClock(text.trim().toLowerCase());
  if (!clock || clock.zoneText || clock.sinceMidnight % MINUTE_MS > 0) return undefined;
  return (clock.sinceMidnight % DAY_MS) / MINUTE_MS;
}

function dayFields(days: Exclude<Days, { by: 'cron' }>): string {
  switch (days.by) {
    case 'day':
      return '* * *';
    case 'week':
      return `* * ${FROM_MONDAY.filter((day) => days.weekdays.includes(day))
        .map(cronName)
        .join()}`.replace('MON,TUE,WED,THU,FRI', 'MON-FRI');
    case 'monthWeekday':
      return `* * ${days.weekday}${ORDINALS[days.ordinal]}`;
    case 'monthDate':
      return `${days.date === 'last' ? 'L' : days.date} * *`;
  }
}

/** A clock time is the first after the field before it, as for a single stop. A duration counts from the start. */
export function readRepeat(
  days: Days,
  typed: TypedClock,
): { repeat?: Omit<Repeat, 'timeZone'>; errors: ClockErrors } {
  const errors: ClockErrors = {};
  const start = days.by === 'cron' ? undefined : minutesOf(typed.start);
  if (days.by !== 'cron' && start === undefined) errors.start = 'Type a time of day, such as 18:00.';
  const lengthOf = (field: 'drainAt' | 'until', after: number): number | undefined => {
    const clock = minutesOf(typed[field]);
    const { ms, error } = parseDuration(typed[field]);
    if (clock !== undefined && start !== undefined)
      return after + (DAY_MS - (((start - clock) * MINUTE_MS + after + DAY_MS) % DAY_MS));
    if (ms !== undefined && ms > after) return ms;
    if (ms !== undefined) errors[field] = 'It must be after the time before it.';
    else if (days.by === 'cron') errors[field] = 'With cron, type how long after the start, such as 6h.';
    else if (clock === undefined)
      errors[field] = error.includes('ambiguous')
        ? error
        : 'Type a time of day or a length, such as 06:00 or 12h.';
    return undefined;
  };
  const drainAfter = typed.drainAt.trim() ? lengthOf('drainAt', 0) : undefined;
  const duration = lengthOf('until', drainAfter ?? 0);
  if (duration === undefined || Object.keys(errors).length > 0) return { errors };
  const minutes = start ?? 0;
  const repeat = {
    schedule:
      days.by === 'cron' ? days.cron : `${minutes % 60} ${Math.floor(minutes / 60)} ${dayFields(days)}`,
    weeks: 'weeks' in days ? days.weeks : undefined,
    duration: formatSpan(duration),
    drainAfter: drainAfter === undefined ? undefined : formatSpan(drainAfter),
  };
  return { repeat, errors };
}

function daysOf({ schedule, weeks }: Omit<Repeat, 'timeZone'>): Days {
  const [, date = '', weekday = ''] = /^\d+ \d+ (\S+) \* (\S+)$/.exec(schedule) ?? [];
  const weekdays = date === '*' ? weekdaysOf(weekday) : undefined;
  const [ordinal, suffix] = Object.entries(ORDINALS).find(([, one]) => weekday.endsWith(one)) ?? [];
  const nth = date === '*' && suffix ? weekdayOf(weekday.slice(0, -suffix.length)) : -1;
  if (weekdays) return { by: 'week', weekdays, weeks };
  if (weeks) return { by: 'cron', cron: schedule, weeks };
  if (nth >= 0) return { by: 'monthWeekday', ordinal: ordinal as Ordinal, weekday: nth };
  if (weekday === '*' && date === '*') return { by: 'day' };
  if (weekday === '*' && /^(\d+|L)$/.test(date))
    return { by: 'monthDate', date: date === 'L' ? 'last' : Number(date) };
  return { by: 'cron', cron: schedule };
}

/** What `readRepeat` reads back as the same windows. */
export function pickedOf(repeat: Omit<Repeat, 'timeZone'>): { days: Days; typed: TypedClock } {
  const days = daysOf(repeat);
  const [minute = 0, hour = 0] = repeat.schedule.split(' ').map(Number);
  const clockAfter = (ms: number): string =>
    new Date((hour * 60 + minute) * MINUTE_MS + ms).toISOString().slice(11, 16);
  const textOf = (span: string | undefined): string => {
    const { ms = Infinity } = parseDuration(span ?? '');
    return days.by !== 'cron' && ms <= DAY_MS && ms % MINUTE_MS === 0 ? clockAfter(ms) : (span ?? '');
  };
  const start = days.by === 'cron' ? '' : clockAfter(0);
  return { days, typed: { start, drainAt: textOf(repeat.drainAfter), until: textOf(repeat.duration) } };
}

const NUMBERED = ['1st', '2nd', '3rd', '4th'];

/** What follows "every": `day`, `weekday`, `mon,thu`, `other tuesday`, `last friday of the month`, `15th`. */
export function parseDays(typed: string, from: (weekdays: number[]) => string): Days | { error: string } {
  const text = typed
    .toLowerCase()
    .trim()
    .replace(/ *((,|&|\band\b) *)+/g, ',')
    .replace(/\s*(-|\bto\b)\s*/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/^every /, '');
  const [, words = '', monthly] = /^(?:the )?(.*?)( of (?:the |each |every )?month)?$/.exec(text) ?? [];
  if (/^(day|night|daily)$/.test(text)) return { by: 'day' };
  const [, date] = /^([1-9]|[12]\d|3[01])(?:st|nd|rd|th)$/.exec(words) ?? [];
  if (date || words === 'last day') return { by: 'monthDate', date: date ? Number(date) : 'last' };
  const [, lead, rest = words] = /^(\S+) (\S+)$/.exec(words) ?? [];
  const named = rest.replace(/^weekdays?$/, 'mon-fri').replace(/^weekends?$/, 'sat,sun');
  const weekdays = /\d/.test(named) ? undefined : weekdaysOf(named);
  const ordinal = (Object.keys(ORDINALS) as Ordinal[]).find(
    (one, at) => lead && [one, NUMBERED[at]].includes(lead),
  );
  if (weekdays && !monthly && (!lead || lead === 'other'))
    return { by: 'week', weekdays, weeks: lead ? { every: 2, from: from(weekdays) } : undefined };
  if (ordinal && weekdays?.length === 1) {
    if (monthly || ordinal === 'first' || ordinal === 'last')
      return { by: 'monthWeekday', ordinal, weekday: weekdays[0] ?? 0 };
    return {
      error: `"${typed}" is ambiguous: it may count weeks. Type "${words} of the month", or "other ${rest}".`,
    };
  }
  return {
    error: `"${typed.slice(0, 64)}" is not a repeat. Type one such as day, weekday, "mon,thu", "other tuesday", "second tuesday of the month" or 15th.`,
  };
}
