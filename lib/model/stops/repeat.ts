// When a schedule's windows begin. Cron is matched against the local clock, and each match then becomes one
// instant, so the windows are the same whenever and wherever they are worked out.

import { CronExpressionParser } from 'cron-parser';
import cronstrue from 'cronstrue';
import { DAY_MS, isoTime } from '../common/clock';
import { LIMITS } from '../common/limits';
import { firstInstantOf, knownZone, type WallTime, wallTimeOf } from '../common/time-zone';
import { parseDuration } from '../common/typed-time';

export interface Repeat {
  schedule: string;
  timeZone: string;
  duration: string;
  drainAfter?: string | undefined;
  weeks?: { every: number; from: string } | undefined;
}

/** In epoch milliseconds. */
export interface WindowSpan {
  start: number;
  drainAt: number | undefined;
  end: number;
}

const WEEK_MS = 7 * DAY_MS;
// The longest wait for a 29 February.
const SEARCH_MS = 8 * 366 * DAY_MS;
const MACRO = /^@(yearly|annually|monthly|weekly|daily|hourly)$/;

function lengthOf(duration: string): number {
  return parseDuration(duration).ms ?? NaN;
}

/** Its lengths are time that passes, whatever the clocks do meanwhile. */
export function spanAt({ duration, drainAfter }: Repeat, start: number): WindowSpan {
  const drainAt = drainAfter === undefined ? undefined : start + lengthOf(drainAfter);
  return { start, drainAt, end: start + lengthOf(duration) };
}

function* wallTimes({ schedule, weeks }: Repeat, after: WallTime): Generator<WallTime> {
  const cron = CronExpressionParser.parse(schedule, { tz: 'UTC', currentDate: after });
  const first = Date.parse(weeks?.from ?? '');
  for (let last = after; ;) {
    const wall = cron.next().getTime();
    const week = Math.floor((wall - first) / WEEK_MS);
    if (!weeks || (week >= 0 && week % weeks.every === 0)) yield (last = wall);
    else if (wall - last > SEARCH_MS) return;
    else cron.reset(new Date(first + Math.max(0, Math.ceil(week / weeks.every)) * weeks.every * WEEK_MS - 1));
  }
}

/** In order. A skipped 02:30 becomes 03:30, and so waits for a 03:15 that cron finds later. */
function* instants(repeat: Repeat, after: WallTime): Generator<number> {
  const waiting: number[] = [];
  for (const wall of wallTimes(repeat, after)) {
    const instant = firstInstantOf(wall, repeat.timeZone);
    const settled = instant - (wallTimeOf(instant, repeat.timeZone) - wall);
    waiting.push(instant);
    waiting.sort((a, b) => a - b);
    yield* waiting.splice(0, waiting.filter((one) => one <= settled).length);
  }
  yield* waiting;
}

/** The windows that start after `after`, in order, for a repeat without a fault. */
export function* windowsAfter(repeat: Repeat, after: number): Generator<WindowSpan> {
  const { timeZone } = repeat;
  // A time that the clocks have just skipped is still to come, though they show a later one.
  const from = Math.min(wallTimeOf(after, timeZone), wallTimeOf(after - DAY_MS, timeZone) + DAY_MS);
  let last = after;
  for (const start of instants(repeat, from)) if (start > last) yield spanAt(repeat, (last = start));
}

/** The first `most` of them that `takes`, among those that start before `before`. */
export function someWindows(
  repeat: Repeat,
  { after, before = Infinity, most }: { after: number; before?: number; most: number },
  takes: (window: WindowSpan) => boolean = () => true,
): WindowSpan[] {
  const found: WindowSpan[] = [];
  for (const window of windowsAfter(repeat, after))
    if (window.start >= before || (takes(window) && found.push(window) >= most)) break;
  return found;
}

function cronFault(repeat: Repeat, now: number): string | undefined {
  const { schedule } = repeat;
  if (/^(CRON_)?TZ=/i.test(schedule)) return 'takes no zone. Give it in timeZone';
  if (!MACRO.test(schedule) && schedule.trim().split(/\s+/).length !== 5)
    return 'needs five fields: minute, hour, day of the month, month and day of the week, as in "0 18 * * TUE"';
  if (/(^|[\s,])H/i.test(schedule)) return 'has an H, which picks a time at random. Give the time';
  try {
    cronInWords(schedule);
    return windowsAfter(repeat, now).next().done ? 'never falls in one of its weeks' : undefined;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error).replace(/^Error: /, '');
    return /loop limit|day of month definition/i.test(cause)
      ? 'names a day that never comes'
      : `is not valid cron: ${cause}`;
  }
}

/** Why no windows can be worked out, beginning with the field at fault. */
export function faultOfRepeat(repeat: Repeat, now: number): string | undefined {
  const { schedule, timeZone, duration, drainAfter } = repeat;
  // Intl takes BST for Bangladesh, and EST for a zone without summer time.
  if (!knownZone(timeZone) || !/\/|^(UTC|GMT)$/i.test(timeZone))
    return `timeZone: "${timeZone}" is not an IANA time zone, such as Europe/Berlin or UTC.`;
  const length = lengthOf(duration);
  if (!(length >= 1000 && length <= LIMITS.windowDays * DAY_MS))
    return `duration: must be between a second and ${LIMITS.windowDays} days.`;
  if (drainAfter !== undefined && !(lengthOf(drainAfter) >= 1000 && lengthOf(drainAfter) < length))
    return 'drainAfter: the drain must come after the start of the window, and before its end.';
  const fault = cronFault(repeat, now);
  return fault && `schedule: "${schedule}" ${fault.replace(/\.$/, '')}.`;
}

function cronInWords(schedule: string): string {
  return cronstrue.toString(schedule, { use24HourTimeFormat: true }).replace(', only on ', ', every ');
}

/** "At 18:00, on the second Tuesday of the month". */
export function repeatInWords({ schedule, weeks }: Repeat): string {
  const words = cronInWords(schedule).replace(/^At [\d:]+$/, '$&, every day');
  return weeks
    ? `${words}, every ${weeks.every === 2 ? 'other week' : `${weeks.every} weeks`} from ${weeks.from}`.replace(
        /, every (?=[A-Z])/,
        ', on ',
      )
    : words;
}

export function timesOfSpan({ start, drainAt, end }: WindowSpan): {
  start: string;
  drainAt: string | undefined;
  until: string;
} {
  return {
    start: isoTime(start),
    drainAt: drainAt === undefined ? undefined : isoTime(drainAt),
    until: isoTime(end),
  };
}
