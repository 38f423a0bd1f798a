import { describeRepeat, recentlyMissed } from '@/lib/client/schedules';
import { isoTime } from '@/lib/model/common/clock';
import { formatInstant, parseDuration, parsePastTime } from '@/lib/model/common/typed-time';
import { listed } from '@/lib/model/common/words';
import type { ComingWindow, Schedule, ScheduleList, WindowList } from '@/lib/model/stops/schedule';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { fields, isData, type OutputFlags, printData, section, table } from '../output/formats';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';

export interface WindowsFlags {
  from?: string;
  to?: string;
  schedule?: string;
  output?: 'json' | 'yaml' | 'ics';
}

function timeOf(time: string | undefined, zone?: string): string {
  if (!time) return '-';
  const weekday = new Date(time).toLocaleDateString('en-GB', { weekday: 'short', timeZone: zone });
  return `${weekday} ${formatInstant(Date.parse(time), zone).replace(/:00 /, ' ')}`;
}

function verbOf(action: string, drains: string | undefined): string {
  return `${action}${drains ? ',drain' : ''}`;
}

/** In the schedule's own zone. */
export function windowLines(schedule: Schedule): string[] {
  const { windows, timeZone } = schedule;
  const drains = windows.some(({ drainAt }) => drainAt);
  const rowOf = ({ start, drainAt, until, stop, skipped }: ComingWindow): string[] => [
    ...(drains ? [start, drainAt, until] : [start, until]).map((time) => timeOf(time, timeZone)),
    skipped ? 'skipped' : (stop ?? ''),
  ];
  const heading = [
    'START',
    ...(drains ? ['DRAIN'] : []),
    'UNTIL',
    windows.some(({ stop, skipped }) => stop ?? skipped) ? 'STOP' : '',
  ];
  return [
    ...section('Repeats', [describeRepeat(schedule)]),
    ...section('Next windows', windows.length > 0 ? table([heading, ...windows.map(rowOf)]) : []),
  ];
}

function warningsOf(schedule: Schedule): string[] {
  const missed = recentlyMissed(schedule, Date.now());
  return [
    schedule.trouble,
    missed &&
      `Its windows from ${timeOf(missed.from)} to ${timeOf(missed.until)} had no stop, and were not run.`,
  ].flatMap((warning) => (warning ? `warning: ${schedule.name}: ${warning}` : []));
}

function failIfIncomplete({ unavailable }: ScheduleList | WindowList): void {
  if (unavailable.length > 0)
    throw new Failure(
      'failed',
      unavailable.map(({ cluster, message }) => `${cluster}: ${message}`).join(' '),
    );
}

export async function getSchedule(api: Api, typed: string): Promise<Schedule> {
  const name = typed.replace(/^queuestopschedules?(\.sluice\.dev)?\//, '');
  try {
    return (await api.get<{ schedule: Schedule }>(`schedules/${segment(name)}`)).schedule;
  } catch (error) {
    if (!(error instanceof Failure) || error.kind !== 'notFound') throw error;
    throw new Failure('notFound', error.message, ['"sluice schedules" lists them.']);
  }
}

function stateOf({ suspend, activeStop, trouble }: Schedule): string {
  return suspend ? 'Suspended' : activeStop ? 'Active' : trouble ? 'Warning' : 'Scheduled';
}

export async function showSchedule(api: Api, name: string, { output }: OutputFlags): Promise<void> {
  const schedule = await getSchedule(api, name);
  if (isData(output)) await printData(output, schedule);
  else if (output === 'name') say(`queuestopschedule/${schedule.name}`);
  else
    say(
      ...fields({
        Name: schedule.name,
        State: stateOf(schedule),
        Action: verbOf(schedule.action, schedule.drainAfter),
        Queues: listed(schedule.queues.map(referenceTo), 20),
        Reason: schedule.reason,
        Cron: schedule.schedule,
        'Saved by': schedule.by,
        'Under way': schedule.activeStop,
      }),
      ...windowLines(schedule),
    );
  note(...warningsOf(schedule));
}

export async function listSchedules(api: Api, { output }: OutputFlags): Promise<void> {
  const list = await api.get<ScheduleList>('schedules');
  const { schedules, unavailable } = list;
  const rows = schedules.map((one) => [
    one.name,
    verbOf(one.action, one.drainAfter),
    stateOf(one),
    listed(one.queues.map(referenceTo), 2) || '-',
    timeOf(one.windows.find(({ skipped }) => !skipped)?.start),
    describeRepeat(one),
  ]);
  if (isData(output)) await printData(output, list);
  else if (output === 'name') say(...schedules.map(({ name }) => `queuestopschedule/${name}`));
  else if (rows.length > 0)
    say(...table([['NAME', 'ACTION', 'STATE', 'QUEUES', 'NEXT', 'REPEATS'], ...rows]));
  else if (unavailable.length === 0) note('There are no schedules.');
  note(...schedules.flatMap(warningsOf));
  failIfIncomplete(list);
}

/** A day, such as `2027-01-05`, is one of this machine's. */
function instantOf(flag: string, text: string | undefined): string | undefined {
  if (text === undefined || (flag === '--to' && !parseDuration(text).error)) return text;
  const { ms, error } = parsePastTime(text, { now: Date.now() });
  if (ms === undefined) throw new Failure('usage', `${flag}: ${error}`);
  return isoTime(ms);
}

export async function listWindows(api: Api, { from, to, schedule, output }: WindowsFlags): Promise<void> {
  const query = { from: instantOf('--from', from), to: instantOf('--to', to), schedule };
  if (output === 'ics') {
    const response = await api.call('windows.ics', { query, accept: 'text/calendar' });
    return void process.stdout.write(await response.text());
  }
  const list = await api.get<WindowList>('windows', query);
  const rows = list.windows.map((one) => [
    timeOf(one.start),
    timeOf(one.until),
    verbOf(one.action, one.drainAt),
    one.state,
    listed(one.queues.slice(0, 2).map(referenceTo), 2, one.queueCount) || '-',
    one.schedule ?? '-',
    one.reason,
  ]);
  if (output) await printData(output, list);
  else if (rows.length > 0)
    say(...table([['START', 'UNTIL', 'ACTION', 'STATE', 'QUEUES', 'SCHEDULE', 'REASON'], ...rows]));
  else if (list.unavailable.length === 0) note('There are no windows in this period.');
  if (list.truncated.length > 0)
    note(`warning: Later windows of ${listed(list.truncated)} are left out. Ask for a shorter period.`);
  failIfIncomplete(list);
}
