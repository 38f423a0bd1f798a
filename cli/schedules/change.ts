import type { Schedule, ScheduleAnswer, ScheduleEdit } from '@/lib/model/stops/schedule';
import type { StopAnswer } from '@/lib/model/stops/stop';
import { targetsOf } from '../act/act';
import { confirmOn } from '../act/confirm';
import { previewLines, timeLines } from '../act/preview';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { isData, printData, section } from '../output/formats';
import { note, say } from '../output/terminal';
import { type ChangeFlags, fieldsOf, type RepeatFlags } from './flags';
import { getSchedule, windowLines } from './show';

// A running controller answers well within this.
const WAIT_SECONDS = 5;

const DONE = {
  create: 'created',
  edit: 'changed',
  suspend: 'suspended',
  resume: 'resumed',
  delete: 'deleted',
};

interface Change {
  verb: keyof typeof DONE;
  route: string;
  cluster: string | undefined;
  body: ScheduleEdit & { name?: string | undefined };
}

async function change(api: Api, { verb, route, cluster, body }: Change, flags: ChangeFlags): Promise<void> {
  const send = (more: ScheduleEdit): Promise<ScheduleAnswer> =>
    api.post(route, { ...body, ...more }, { cluster });
  const preview = await send({ dryRun: true });
  const { name } = preview.schedule;
  const lines = [
    ...previewLines(preview, preview.schedule.consent),
    ...section(
      'Cannot be stopped now',
      preview.results.flatMap(({ id, problem }) => (problem ? `${id}: ${problem.detail}` : [])),
    ),
    ...(verb === 'delete' || verb === 'suspend' ? [] : windowLines(preview.schedule)),
  ];
  if (flags.dryRun && isData(flags.output)) return printData(flags.output, preview);
  if (flags.dryRun) return say(...lines, ...section('With kubectl', preview.commands));

  const changes = preview.commands.length > 0;
  if (changes) note(...lines);
  if (changes && !flags.yes)
    await confirmOn(
      { action: verb, subject: `the schedule ${name}`, word: name, deletes: 'a schedule' },
      preview,
      api.signal,
    );
  const answer = await send({ plan: flags.yes ? undefined : preview.plan, waitSeconds: WAIT_SECONDS });
  if (isData(flags.output)) await printData(flags.output, answer);
  else say(`queuestopschedule/${name} ${answer.outcome === 'unchanged' ? 'unchanged' : DONE[verb]}`);
  if (answer.outcome === 'accepted')
    note(
      'warning: It is stored, but no Sluice server has taken it up yet. One must be running to make and end its stops.',
    );
  if (answer.schedule.trouble && verb !== 'delete') note(`warning: ${answer.schedule.trouble}`);
}

async function queuesOf(
  api: Api,
  words: string[],
  flags: RepeatFlags,
): Promise<{ queues: string[]; cluster: string | undefined }> {
  const targets = await targetsOf(api, flags.action ?? 'hold', words, flags);
  const [cluster, ...others] = new Set(targets.map((queue) => queue.cluster));
  if (others.length > 0)
    throw new Failure('usage', 'A schedule covers the queues of one cluster. Give --cluster.');
  return { queues: targets.map(({ id }) => id), cluster };
}

export async function createSchedule(
  api: Api,
  words: string[],
  flags: RepeatFlags & { name?: string },
): Promise<void> {
  const fields = fieldsOf(flags, undefined, Date.now());
  const { queues, cluster } = await queuesOf(api, words, flags);
  const body = { ...fields, queues, name: flags.name, action: flags.action ?? 'hold' };
  return change(api, { verb: 'create', route: 'schedules', cluster, body }, flags);
}

function addressOf({ name, cluster }: Schedule, part: string = ''): Pick<Change, 'route' | 'cluster'> {
  return { route: `schedules/${segment(name)}${part}`, cluster };
}

export async function editSchedule(
  api: Api,
  name: string,
  words: string[],
  flags: RepeatFlags,
): Promise<void> {
  const held = await getSchedule(api, name);
  const body = fieldsOf(flags, held, Date.now());
  if (words.length > 0) body.queues = (await queuesOf(api, words, flags)).queues;
  return change(api, { verb: 'edit', ...addressOf(held), body }, flags);
}

export async function switchSchedule(
  api: Api,
  verb: 'suspend' | 'resume' | 'delete',
  name: string,
  flags: ChangeFlags,
): Promise<void> {
  const address = addressOf(await getSchedule(api, name), verb === 'delete' ? '/delete' : '');
  return change(
    api,
    { verb, ...address, body: verb === 'delete' ? {} : { suspend: verb === 'suspend' } },
    flags,
  );
}

export async function skipWindow(api: Api, typed: string, flags: ChangeFlags): Promise<void> {
  const { name, cluster, nextStop, windows, suspend, trouble } = await getSchedule(api, typed);
  const window = windows.find(({ stop }) => stop === nextStop);
  if (!nextStop || !window)
    throw new Failure('refused', `${name} has no stop to skip.`, [
      suspend
        ? 'It is suspended.'
        : (trouble ?? 'No Sluice server has made the stop for its next window yet.'),
    ]);
  const lines = [
    `Skips the next window of ${name}. It cannot be brought back.`,
    ...section('Times', timeLines(window)),
  ];
  if (flags.dryRun) return isData(flags.output) ? printData(flags.output, window) : say(...lines);
  note(...lines);
  if (!flags.yes)
    await confirmOn(
      { action: 'skip', subject: 'this window', word: name },
      { destructive: false },
      api.signal,
    );
  const answer = await api.post<StopAnswer>(`stops/${segment(nextStop)}/end`, {}, { cluster });
  if (isData(flags.output)) await printData(flags.output, answer);
  else say(`queuestop/${nextStop} skipped`);
}
