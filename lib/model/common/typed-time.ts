// Times and durations as people type them. Free of zod, so that the browser can import it cheaply.

import { DAY_MS, HOUR_MS, MINUTE_MS } from './clock';
import { instantsOf, localZone, startOfDay, type WallTime, wallTimeOf } from './time-zone';

/** Milliseconds, or a sentence that says what is wrong and what to type instead. */
export type Parsed = { ms: number; error?: undefined } | { ms?: undefined; error: string };

export interface TimeContext {
  /** What `today` and `tomorrow` go by. */
  now: number;
  /** What `2h` counts from, and what `18:00` comes next after. The default is `now`. */
  from?: number | undefined;
  /** An IANA name. The default is this machine's. */
  zone?: string | undefined;
}

const LONGEST_TEXT = 64;
const LONGEST_DURATION = 3650 * DAY_MS;

const UNITS: [names: RegExp, ms: number][] = [
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, MINUTE_MS],
  [/^(h|hrs?|hours?)$/, HOUR_MS],
  [/^(d|days?)$/, DAY_MS],
  [/^(w|weeks?)$/, 7 * DAY_MS],
];
const NUMBER = /^\d+(\.\d+)?$/;
const DURATION_PART = /(\d+(?:\.\d+)?) ?([a-z]+),? ?/gi;
const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const DAY_WORDS = ['today', 'tomorrow', ...WEEKDAYS, ...WEEKDAYS.map((name) => name.slice(0, 3))].join('|');
const DATE_FIRST = new RegExp(
  String.raw`^(?:(\d{4})[-/](\d\d?)[-/](\d\d?)|(${DAY_WORDS}))(?:t|,? (?:at )?|$)`,
);
const CLOCK = /^(\d\d?)(?::(\d\d)(?::(\d\d)(\.\d+)?)?)? ?(am|pm)? ?(.*)$/;
const OFFSET = /^(?:z|(?:utc|gmt)?(?:([+-])([01]?\d|2[0-3]):?([0-5]\d)?)?)$/;

const refuse = (text: string, why: string): Parsed => ({ error: `"${text.slice(0, LONGEST_TEXT)}" ${why}.` });
const tidy = (text: string): string => text.trim().replace(/\s+/g, ' ');

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const NAMED_DATE =
  /^(?:(\d\d?)(?:st|nd|rd|th|\.)?[ -])?([a-z]{3,9})\.?[ -](?:(\d\d?)(?:st|nd|rd|th)?,? )?(\d{4})\b/i;

/** A month's name leaves no doubt which number is the day: `5 Jan 2027` and `January 5, 2027` become `2027-1-5`. */
function withNumericDate(text: string): string {
  return text.replace(NAMED_DATE, (whole, before?: string, name = '', after?: string, year?: string) => {
    const month = MONTHS.findIndex((one) => one.startsWith(String(name).toLowerCase())) + 1;
    return month === 0 || (before && after)
      ? whole
      : [year, month, before ?? after].filter(Boolean).join('-');
  });
}

/** Undefined for text that is not shaped like a duration at all. */
function readDuration(text: string): Parsed | undefined {
  const body = text.replace(/^(in |\+)/i, '');
  if (NUMBER.test(body)) return refuse(text, `is ambiguous: it has no unit. Type ${body}m or ${body}h`);
  const parts = [...body.matchAll(DURATION_PART)];
  if (!body || parts.map(([whole]) => whole).join('') !== body) return undefined;
  let ms = 0;
  for (const [, amount = '', unit = ''] of parts) {
    if (unit === 'M')
      return refuse(text, `is ambiguous: M may be minutes or months. Type ${amount}m, or days`);
    if (/^(mo|months?|y|years?)$/i.test(unit))
      return refuse(text, 'is ambiguous: months and years differ in length. Type days, such as 30d');
    const size = UNITS.find(([names]) => names.test(unit.toLowerCase()))?.[1];
    if (!size) return undefined;
    ms += Number(amount) * size;
  }
  return ms > LONGEST_DURATION ? refuse(text, 'is longer than ten years') : { ms: Math.round(ms) };
}

/** `2h`, `90m`, `1d`, `1h30m`, `1.5 hours`. A day is 24 hours. */
export function parseDuration(typed: string): Parsed {
  const text = tidy(typed);
  if (/^\d+:\d\d$/.test(text))
    return refuse(text, 'is ambiguous: it may be hours, minutes or a time of day. Type units, such as 1h30m');
  const duration = text.length > LONGEST_TEXT ? undefined : readDuration(text);
  return duration ?? refuse(text, 'is not a duration. Type one such as 90m, 2h or 1d');
}

/** `36h`, `1h30m`: as Kubernetes writes a duration, to the second. */
export function formatSpan(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const parts = { h: Math.floor(seconds / 3600), m: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return (
    Object.entries(parts)
      .map(([unit, amount]) => (amount > 0 ? amount + unit : ''))
      .join('') || '0s'
  );
}

interface ClockReading {
  sinceMidnight: number;
  zoneText: string;
}

export function readClock(text: string): ClockReading | undefined {
  const [, hourText, minute, second = '0', fraction = '0', half, zoneText = ''] = CLOCK.exec(text) ?? [];
  if (!hourText || (!minute && !half) || Number(minute) > 59 || Number(second) > 59) return undefined;
  if (half && (Number(hourText) < 1 || Number(hourText) > 12)) return undefined;
  const hour = half ? (Number(hourText) % 12) + (half === 'pm' ? 12 : 0) : Number(hourText);
  const seconds = (hour * 60 + Number(minute ?? 0)) * 60 + Number(second);
  const sinceMidnight = seconds * 1000 + Math.round(Number(fraction) * 1000);
  return sinceMidnight > DAY_MS ? undefined : { sinceMidnight, zoneText };
}

function readOffset(zoneText: string): number | undefined {
  const [matched, sign, hours = '0', minutes = '0'] = (zoneText && OFFSET.exec(zoneText)) || [];
  return matched ? (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS : undefined;
}

function calendarDay(year: number, month: number, day: number): WallTime | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCFullYear() === year && date.getUTCMonth() === month - 1;
  return exists ? date.getTime() : undefined;
}

function readMoment(text: string, { now, from = now, zone = localZone() }: TimeContext): Parsed | undefined {
  const [datePart = '', year, month, day, word] = DATE_FIRST.exec(text.toLowerCase()) ?? [];
  const rest = text.toLowerCase().slice(datePart.length);
  if (datePart && !rest)
    return refuse(text, `is ambiguous: it names a whole day. Add a time, as in ${text} 18:00`);
  const clock = readClock(rest);
  if (!clock) return undefined;
  const offset = readOffset(clock.zoneText);
  if (offset === undefined && /^[a-z]{2,5}$/.test(clock.zoneText))
    return refuse(text, 'is ambiguous: zones share abbreviations. Type UTC, or an offset such as -05:00');
  if (offset === undefined && clock.zoneText) return undefined;

  const wallAt = (ms: number): WallTime => (offset === undefined ? wallTimeOf(ms, zone) : ms + offset);
  const instantsAt = (wall: WallTime): number[] =>
    offset === undefined ? instantsOf(wall, zone) : [wall - offset];
  const midnightOf = (ms: number): WallTime => Math.floor(wallAt(ms) / DAY_MS) * DAY_MS;
  const midnight = year
    ? calendarDay(Number(year), Number(month), Number(day))
    : midnightOf(word ? now : from) + (word === 'tomorrow' ? DAY_MS : 0);
  if (midnight === undefined) return refuse(text, 'names a day that is not in the calendar');
  let wall = midnight + clock.sinceMidnight;
  const weekday = word ? WEEKDAYS.findIndex((name) => name.startsWith(word)) : -1;
  if (weekday >= 0) wall += ((weekday - new Date(midnight).getUTCDay() + 7) % 7) * DAY_MS;
  const hasPassed = wall <= wallAt(from) && instantsAt(wall).every((ms) => ms <= from);
  if (hasPassed && (!datePart || weekday >= 0)) wall += (datePart ? 7 : 1) * DAY_MS;

  const [first, second] = instantsAt(wall);
  if (first === undefined) return refuse(text, `does not occur in ${zone} that day: the clocks skip it`);
  if (second === undefined) return { ms: first };
  const [earlier, later] = [first, second].map((ms) => formatInstant(ms, zone));
  return refuse(text, `is ambiguous: the clocks go back, so it occurs twice. Type ${earlier} or ${later}`);
}

/** A duration from now, the next `18:00` or `monday 9:00`, `tomorrow 6am`, `2027-01-05 18:00` or RFC 3339. It may lie in the past. */
export function parseTime(typed: string, context: TimeContext): Parsed {
  const text = withNumericDate(tidy(typed));
  const unreadable = refuse(text, 'is not a time. Type one such as 2h, 18:00 or 2027-01-05 18:00');
  if (text.length > LONGEST_TEXT) return unreadable;
  if (text.toLowerCase() === 'now') return { ms: context.now };
  if (/^\d\d?([/-]\d\d?\b|\.\d\d?\.)/.test(text))
    return refuse(text, 'is ambiguous: the day or the month may come first. Type it as 2027-01-05 18:00');
  const duration = readDuration(text);
  if (duration?.ms !== undefined) return { ms: (context.from ?? context.now) + duration.ms };
  return duration ?? readMoment(text, context) ?? unreadable;
}

/** For a period in the past: a duration is how long ago, and a day or a month alone is its start. */
export function parsePastTime(typed: string, { now, zone = localZone() }: TimeContext): Parsed {
  // In a URL, the plus of an offset arrives as a space.
  const text = withNumericDate(tidy(typed)).replace(/(T[\d:.]+) (\d\d:?\d\d)$/i, '$1+$2');
  const daysAgo = ['today', 'yesterday'].indexOf(text.toLowerCase());
  if (daysAgo >= 0)
    return { ms: startOfDay((Math.floor(wallTimeOf(now, zone) / DAY_MS) - daysAgo) * DAY_MS, zone) };
  const [, year, month, day = '1'] = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?$/.exec(text) ?? [];
  if (year) {
    const midnight = calendarDay(Number(year), Number(month), Number(day));
    return midnight === undefined
      ? refuse(text, 'names a day that is not in the calendar')
      : { ms: startOfDay(midnight, zone) };
  }
  const ago = text.length > LONGEST_TEXT ? undefined : readDuration(text.replace(/^-| ago$/i, ''));
  if (ago?.ms !== undefined) return { ms: now - ago.ms };
  return parseTime(text, { now, from: now - DAY_MS, zone });
}

/** `2027-01-05 18:00:00 +01:00`, which `parseTime` reads back as the same second in any zone. */
export function formatInstant(ms: number, zone: string = localZone()): string {
  const wall = wallTimeOf(ms, zone);
  const offset = new Date(Math.abs(wall - ms)).toISOString().slice(11, 16);
  const suffix = wall === ms ? 'UTC' : `${wall > ms ? '+' : '-'}${offset}`;
  return `${new Date(wall).toISOString().slice(0, 19).replace('T', ' ')} ${suffix}`;
}
