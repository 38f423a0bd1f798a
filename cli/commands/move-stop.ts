import { type Command, Option } from 'commander';
import { isoTime } from '@/lib/model/common/clock';
import { parseDuration, parseTime } from '@/lib/model/common/typed-time';
import type { StopMove, StopMoveAnswer } from '@/lib/model/stops/move';
import type { QueueStop, StopAnswer } from '@/lib/model/stops/stop';
import { confirmOn } from '../act/confirm';
import { previewLines, timeLines } from '../act/preview';
import { withApi, withConnectionOptions } from '../backend';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { isData, type OutputFlags, outputOption, printData, section } from '../output/formats';
import { note, say } from '../output/terminal';
import { explainMissing, stopName } from './stops';

interface MoveFlags extends OutputFlags {
  at?: string;
  until?: string;
  by?: string;
  drainAt?: string;
  end: boolean;
  drain: boolean;
  reason?: string;
  dryRun?: boolean;
  yes?: boolean;
}

// A running controller answers well within this.
const WAIT_SECONDS = 10;

/** As when the stop was made: a duration counts from its start if that is to come, and a clock time follows the drain. */
function timesOf(flags: MoveFlags, stop: QueueStop, now: number): StopMove {
  let start = now;
  const read = (flag: string, text: string | undefined, after: number): string | undefined => {
    if (text === undefined) return undefined;
    const { ms, error } = parseTime(text, { now, from: parseDuration(text).error ? after : start });
    if (ms === undefined) throw new Failure('usage', `${flag}: ${error}`);
    return isoTime(ms);
  };
  const at = read('--at', flags.at, now);
  start = Math.max(now, Date.parse(at ?? stop.start));
  // The later times follow a new start, unless they are given too.
  const shifted = (time: string | undefined): string | undefined =>
    at && time && isoTime(Date.parse(time) + Date.parse(at) - Date.parse(stop.start));
  const drainAt = read('--drain-at', flags.drainAt, start) ?? shifted(flags.drain ? stop.drainAt : undefined);
  const drain = flags.drain ? Date.parse(drainAt ?? stop.drainAt ?? '') || 0 : 0;
  let until =
    read('--until', flags.until, Math.max(start, drain)) ?? shifted(flags.end ? stop.until : undefined);
  if (flags.by !== undefined) {
    const { ms, error } = parseDuration(flags.by);
    if (ms === undefined) throw new Failure('usage', `--by: ${error}`);
    if (!stop.until) throw new Failure('usage', `--by: ${stop.name} has no end.`, ['--until gives it one.']);
    until = isoTime(Date.parse(until ?? stop.until) + ms);
  }
  const clear = [...(flags.end ? [] : ['until' as const]), ...(flags.drain ? [] : ['drainAt' as const])];
  if (!at && !until && !drainAt && clear.length === 0)
    throw new Failure('usage', 'Give --at, --by, --until, --drain-at, --no-end or --no-drain.');
  return { start: at, until, drainAt, clear };
}

async function moveStop(api: Api, name: string, flags: MoveFlags): Promise<void> {
  const path = `stops/${segment(name)}`;
  const { stop } = await explainMissing(api, name, api.get<StopAnswer>(path));
  const request = { ...timesOf(flags, stop, Date.now()), reason: flags.reason };
  const send = (more: StopMove): Promise<StopMoveAnswer> =>
    api.post(`${path}/times`, { ...request, ...more });
  const preview = await send({ dryRun: true });
  const { drainAt, until } = preview.stop;
  const lines = [
    ...previewLines(preview),
    ...section('Times', timeLines({ start: request.start, drainAt, until })),
  ];
  if (flags.dryRun && isData(flags.output)) return printData(flags.output, preview);
  if (flags.dryRun) return say(...lines, ...section('With kubectl', preview.commands));

  if (preview.steps.length > 0) note(...lines);
  if (preview.steps.length > 0 && !flags.yes)
    await confirmOn({ action: 'move', subject: `the stop ${name}`, word: name }, preview, api.signal);
  const answer = await send({ plan: flags.yes ? undefined : preview.plan, waitSeconds: WAIT_SECONDS });
  if (isData(flags.output)) await printData(flags.output, answer);
  else say(`queuestop/${name} ${answer.outcome === 'unchanged' ? 'unchanged' : 'moved'}`);
  if (answer.outcome === 'accepted')
    note('warning: The new times are stored, but no Sluice server has taken them up yet.');
}

export function registerMoveStop(program: Command): void {
  const command = program
    .command('move-stop')
    .alias('extend-stop')
    .description('extend or shorten a timed stop, or move its start or its drain')
    .argument('<stop>', 'its name, as "stops" lists it')
    .option('--at <time>', 'start then, if it has not begun; its drain and its end move along')
    .addOption(new Option('--by <duration>', 'end this much later than planned: 90m, 2h').conflicts('until'))
    .option('--until <time>', 'end then: 18:00, "2027-01-05 18:00", RFC 3339')
    .option('--drain-at <time>', 'turn the hold into a drain then')
    .addOption(new Option('--no-end', 'last until someone ends it').conflicts(['by', 'until']))
    .addOption(new Option('--no-drain', 'stay a hold').conflicts('drainAt'))
    .option('-m, --reason <text>', 'why; it is recorded')
    .option('--dry-run', 'show the cost, and change nothing')
    .option('-y, --yes', 'ask nothing')
    .addOption(outputOption());
  withConnectionOptions(command).action((name: string, flags: MoveFlags) =>
    withApi(command, (api) => moveStop(api, stopName(name), flags)),
  );
}
