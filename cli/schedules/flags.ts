import { type Command, Option } from 'commander';
import { type Days, nextDateOf, parseDays, pickedOf, readRepeat } from '@/lib/client/repeat';
import { knownZone, localZone } from '@/lib/model/common/time-zone';
import { parseDuration } from '@/lib/model/common/typed-time';
import type { Schedule, ScheduleEdit } from '@/lib/model/stops/schedule';
import { STOP_ACTIONS, type StopAction } from '@/lib/model/stops/vocabulary';
import type { Consent } from '@/lib/model/vocabulary';
import { consents } from '../act/flags';
import { Failure } from '../failure';
import { wholeNumber } from '../options';
import { type OutputFlags, outputOption } from '../output/formats';
import type { SelectionFlags } from '../select';

export interface ChangeFlags extends OutputFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export interface RepeatFlags extends ChangeFlags, SelectionFlags {
  action?: StopAction;
  every?: string;
  cron?: string;
  everyWeeks?: number;
  from?: string;
  at?: string;
  drainAt?: string;
  drain?: boolean;
  until?: string;
  for?: string;
  timeZone?: string;
  reason?: string;
  consent?: Consent[];
}

export function withChangeOptions(command: Command): Command {
  return command
    .option('--dry-run', 'show what it would do, and change nothing')
    .option('-y, --yes', 'ask nothing')
    .addOption(outputOption());
}

export function withRepeatOptions(command: Command): Command {
  return withChangeOptions(
    command
      .addOption(
        new Option('--action <action>', 'what each window does; hold, unless given').choices(STOP_ACTIONS),
      )
      .option(
        '--every <days>',
        'day, weekday, "mon,thu", "other tuesday", "second tuesday of the month", 15th',
      )
      .option('--at <time>', 'the time of day at which each window starts: 18:00')
      .addOption(new Option('--cron <cron>', 'the starts as cron: "0 18 * * TUE"').conflicts(['every', 'at']))
      .addOption(
        new Option('--every-weeks <count>', 'only one week in so many').argParser(wholeNumber(1, 52)),
      )
      .option('--from <date>', 'the first day of the first such week: 2027-01-05')
      .option('--drain-at <time>', 'turn the hold into a drain then, or so long after the start: 22:00, 4h')
      .addOption(
        new Option('--until <time>', 'the time of day at which each window ends: 06:00').conflicts('for'),
      )
      .option('--for <duration>', 'how long each window lasts: 90m, 12h, 2d')
      .option('--time-zone <zone>', "an IANA name; this machine's, unless given")
      .option('-m, --reason <text>', 'why; it is shown to those who use the queues')
      .addOption(
        new Option('--consent <harm>', 'allow further harm that the preview offers').argParser(consents),
      ),
  );
}

function usage(message: string): never {
  throw new Failure('usage', message);
}

function daysOf(flags: RepeatFlags, held: Days | undefined, zone: string, now: number): Days {
  const first = (weekdays: number[]): string => flags.from ?? nextDateOf(weekdays, now, zone);
  const typed = flags.every === undefined ? undefined : parseDays(flags.every, first);
  if (typed && 'error' in typed) usage(`--every: ${typed.error}`);
  const days = typed ?? (flags.cron === undefined ? held : { by: 'cron' as const, cron: flags.cron });
  if (!days) usage('Say when it repeats, with --every and --at, or with --cron.');
  if (flags.everyWeeks === undefined && flags.from === undefined) return days;
  if (days.by !== 'week' && days.by !== 'cron')
    usage('--every-weeks and --from need days of the week, or --cron.');
  const every =
    flags.everyWeeks ?? days.weeks?.every ?? usage('--from needs --every-weeks, or --every "other …".');
  const from = flags.from ?? days.weeks?.from ?? first(days.by === 'week' ? days.weekdays : []);
  return { ...days, weeks: every > 1 ? { every, from } : undefined };
}

/** The fields that the flags give. An edit keeps what they leave out; a window then keeps its length. */
export function fieldsOf(flags: RepeatFlags, held: Schedule | undefined, now: number): ScheduleEdit {
  const timeZone = flags.timeZone ?? held?.timeZone ?? localZone();
  const picked = held && pickedOf(held);
  const days = daysOf(flags, picked?.days, knownZone(timeZone) ?? 'UTC', now);
  const notDuration = flags.for === undefined ? undefined : parseDuration(flags.for).error;
  if (notDuration) usage(`--for: ${notDuration}`);
  if (days.by === 'cron' && flags.at !== undefined)
    usage('--at: the schedule is cron. Give --cron, or --every too.');
  const drains = flags.drain !== false && (flags.action ?? 'hold') === 'hold';
  const { repeat, errors } = readRepeat(days, {
    start: flags.at ?? picked?.typed.start ?? '',
    drainAt: flags.drainAt ?? (drains ? held?.drainAfter : undefined) ?? '',
    until:
      flags.for ??
      flags.until ??
      held?.duration ??
      usage('Say when each window ends, with --until or --for.'),
  });
  const names = {
    start: '--at',
    drainAt: '--drain-at',
    until: flags.until === undefined ? '--for' : '--until',
  };
  if (!repeat)
    usage(
      Object.entries(errors)
        .map(([field, error]) => `${names[field as keyof typeof names]}: ${error}`)
        .join(' '),
    );
  const moved = [flags.every, flags.cron, flags.at].some((flag) => flag !== undefined);
  return {
    ...repeat,
    schedule: held && !moved ? held.schedule : repeat.schedule,
    timeZone,
    action: flags.action,
    reason: flags.reason,
    consent: flags.consent,
    clear: held && (['drainAfter', 'weeks'] as const).filter((field) => !repeat[field]),
  };
}
