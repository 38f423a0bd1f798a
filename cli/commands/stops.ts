import type { Command } from 'commander';
import { formatInstant } from '@/lib/model/common/typed-time';
import { listed } from '@/lib/model/common/words';
import type { QueueStop, StopList } from '@/lib/model/stops/stop';
import { isTrouble } from '@/lib/model/stops/vocabulary';
import { timedOut } from '../act/follow';
import { awaitStop, TAKE_EFFECT_MS } from '../act/stops';
import { withApi, withConnectionOptions } from '../backend';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { isData, type OutputFlags, outputOption, printData, table } from '../output/formats';
import { note, say } from '../output/terminal';
import { referenceTo } from '../queue-names';
import { closest } from '@/lib/model/common/suggest';

type StopsFlags = OutputFlags & { all?: boolean };

const HEADING = ['NAME', 'ACTION', 'PHASE', 'QUEUES', 'START', 'UNTIL', 'REASON'];

export function isPast({ phase }: QueueStop): boolean {
  return phase === 'Ended' || phase === 'Missed';
}

function rowOf({
  name,
  action,
  drainAt,
  thenDelete,
  phase,
  calledOff,
  queues,
  start,
  until,
  reason,
}: QueueStop): string[] {
  return [
    name,
    `${action}${drainAt ? ',drain' : thenDelete ? ',delete' : ''}`,
    phase === 'Ended' && calledOff ? 'CalledOff' : phase,
    listed(
      queues.map(({ id }) => referenceTo(id)),
      2,
    ) || '-',
    formatInstant(Date.parse(start)),
    until ? formatInstant(Date.parse(until)) : '-',
    reason,
  ];
}

function troublesOf({ name, queues, authorization }: QueueStop): string[] {
  return [
    ...(authorization?.status === 'lost' ? [`${authorization.message} The stop still runs.`] : []),
    ...queues
      .filter(({ result }) => isTrouble(result))
      .map(({ id, result, message }) => `${referenceTo(id)}: ${message ?? result}`),
  ].map((trouble) => `warning: ${name}: ${trouble}`);
}

async function listStops(api: Api, { all, output }: StopsFlags): Promise<void> {
  const { stops: every, unavailable } = await api.get<StopList>('stops');
  const stops = every.filter((stop) => all || !isPast(stop));
  if (isData(output)) await printData(output, { stops, unavailable });
  else if (output === 'name') say(...stops.map(({ name }) => `queuestop/${name}`));
  else if (stops.length > 0) say(...table([HEADING, ...stops.map(rowOf)]));
  else if (unavailable.length === 0) note('No stop is in effect or planned.');
  note(...stops.filter((stop) => !isPast(stop)).flatMap(troublesOf));
  if (unavailable.length > 0)
    throw new Failure(
      'failed',
      unavailable.map(({ cluster, message }) => `${cluster}: ${message}`).join(' '),
    );
}

async function noSuchStop(api: Api, name: string, failure: Failure): Promise<Failure> {
  const { stops } = await api.get<StopList>('stops');
  const near = closest(
    name,
    stops.filter((stop) => !isPast(stop)),
    (stop) => stop.name,
  ).slice(0, 5);
  return new Failure(failure.kind, failure.message, [
    near.length > 0
      ? `Did you mean ${near.map((stop) => stop.name).join(' or ')}?`
      : '"sluice stops" lists them.',
  ]);
}

export function explainMissing<Answer>(api: Api, name: string, request: Promise<Answer>): Promise<Answer> {
  return request.catch(async (error: unknown) => {
    throw error instanceof Failure && error.kind === 'notFound' ? await noSuchStop(api, name, error) : error;
  });
}

/** Also as kubectl prints it. */
export function stopName(typed: string): string {
  return typed.replace(/^queuestops?(\.sluice\.dev)?\//, '');
}

async function endStop(api: Api, name: string): Promise<void> {
  await explainMissing(api, name, api.post(`stops/${segment(name)}/end`, {}));
  const stop = await awaitStop(
    api,
    { name, cluster: undefined },
    isPast,
    AbortSignal.timeout(TAKE_EFFECT_MS),
  );
  const lines = stop.queues.map(
    ({ id, result, message }) => `${referenceTo(id)} ${result.toLowerCase()}${message ? `: ${message}` : ''}`,
  );
  if (!isPast(stop)) throw timedOut('restoring of its queues', lines);
  say(...lines, `queuestop/${name} ${stop.calledOff ? 'called off' : 'ended'}`);
  if (stop.queues.some(({ result }) => result === 'Failed'))
    throw new Failure(
      'failed',
      'The stop ended, but some queues could not be restored. See the failed ones above.',
    );
}

export function registerStops(program: Command): void {
  const list = program
    .command('stops')
    .description('list the timed stops that are in effect or planned')
    .option('--all', 'past ones too')
    .addOption(outputOption('name'));
  withConnectionOptions(list).action((flags: StopsFlags) => withApi(list, (api) => listStops(api, flags)));

  const end = program
    .command('end-stop')
    .description('end a timed stop now, or call it off; its queues go back to how they were')
    .argument('<stop>', 'its name, as "stops" lists it');
  withConnectionOptions(end).action((name: string) => withApi(end, (api) => endStop(api, stopName(name))));
}
