import { type Command, InvalidArgumentError, Option } from 'commander';
import { DAY_MS, isoTime } from '@/lib/model/common/clock';
import { formatInstant, parseDuration, parseTime } from '@/lib/model/common/typed-time';
import type { StopTimes } from '@/lib/model/stops/stop';
import { type Consent, CONSENTS, IF_BUSY, type IfBusy, type RequestableAction } from '@/lib/model/vocabulary';
import { Failure } from '../failure';
import { namespaceName, setting, wholeNumber } from '../options';
import { type OutputFlags, outputOption } from '../output/formats';
import type { SelectionFlags } from '../select';

export interface ActionFlags extends SelectionFlags, OutputFlags {
  all?: boolean;
  reason?: string;
  dryRun?: boolean;
  yes?: boolean;
  wait?: boolean;
  /** In milliseconds. Zero is no limit. */
  timeout?: number;
  ifBusy?: IfBusy;
  consent?: Consent[];
  at?: string;
  for?: string;
  until?: string;
  drainAt?: string;
}

// The most that a timer takes.
const LONGEST_TIMEOUT_MS = 24 * DAY_MS;

export function timeout(text: string): number {
  const { ms, error } = text.trim() === '0' ? { ms: 0, error: undefined } : parseDuration(text);
  if (ms === undefined) throw new InvalidArgumentError(error);
  if (ms > LONGEST_TIMEOUT_MS) throw new InvalidArgumentError('It may be at most 24 days. 0 waits for ever.');
  return ms;
}

export function consents(text: string, earlier: Consent[] = []): Consent[] {
  const given = text.split(',').map((word) => CONSENTS.find((consent) => consent === word.trim()));
  if (given.includes(undefined)) throw new InvalidArgumentError(`The choices are ${CONSENTS.join(', ')}.`);
  return [...new Set([...earlier, ...(given as Consent[])])];
}

export function withActionOptions(command: Command, action: RequestableAction): Command {
  const stops = action === 'hold' || action === 'close' || action === 'drain';
  const options = [
    new Option('--all', 'every queue, or every one of the kind or namespace').conflicts('selector'),
    new Option('-m, --reason <text>', 'why; it is recorded, and shown to those who use the queue'),
    stops && new Option('--for <duration>', 'put it back after this long: 90m, 2h, 1d').conflicts('until'),
    stops && new Option('--until <time>', 'put it back then: 18:00, "2027-01-05 18:00", RFC 3339'),
    stops && new Option('--at <time>', 'start then, and not now'),
    action === 'delete' &&
      new Option('--at <time>', 'close it then, and delete it once it is empty').implies({ ifBusy: 'wait' }),
    action === 'hold' && new Option('--drain-at <time>', 'turn the hold into a drain then'),
    (action === 'drain' || action === 'hold') &&
      new Option('--consent <harm>', 'allow further harm that the preview offers').argParser(consents),
    action === 'delete' &&
      new Option('--if-busy <choice>', 'what to do about unfinished work').choices(IF_BUSY),
    new Option('--dry-run', 'show the cost, and change nothing'),
    new Option('-y, --yes', 'ask nothing'),
    new Option('--wait', 'follow it to its end'),
    new Option('--timeout <duration>', 'wait, but no longer than this')
      .argParser(timeout)
      .implies({ wait: true }),
    outputOption('name'),
    setting(
      '--command-namespace <name>',
      'with no server: where Commands for Volcano queues are made',
    ).argParser(namespaceName),
    setting(
      '--command-timeout <seconds>',
      'with no server: how long a controller has to take a request',
    ).argParser(wholeNumber(1, 600)),
  ];
  for (const option of options) if (option) command.addOption(option);
  return command;
}

/** The instants that the flags mean. Each counts from the one before: `--at 22:00 --until 06:00` is one night. */
export function timesOf(flags: ActionFlags, now: number): StopTimes {
  const read = (flag: string, text: string | undefined, from: number): number | undefined => {
    if (text === undefined) return undefined;
    const { ms, error } = parseTime(text, { now, from });
    if (ms === undefined) throw new Failure('usage', `${flag}: ${error}`);
    if (ms > from || (flag === '--at' && ms === now)) return ms;
    const fault = from === now ? 'which has passed' : `which is not after ${formatInstant(from)}`;
    throw new Failure('usage', `${flag}: "${text}" is ${formatInstant(ms)}, ${fault}.`);
  };
  const start = read('--at', flags.at, now);
  const drainAt = read('--drain-at', flags.drainAt, start ?? now);
  const notDuration = flags.for === undefined ? undefined : parseDuration(flags.for).error;
  if (notDuration) throw new Failure('usage', `--for: ${notDuration}`, ['--until takes a time.']);
  const isSpan = flags.for !== undefined || parseDuration(flags.until ?? '').ms !== undefined;
  const from = (isSpan ? start : (drainAt ?? start)) ?? now;
  const until = read(flags.for === undefined ? '--until' : '--for', flags.for ?? flags.until, from);
  const iso = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : isoTime(ms));
  return { start: iso(start === now ? undefined : start), drainAt: iso(drainAt), until: iso(until) };
}
