import type { Command } from 'commander';
import { formatAmounts } from '@/lib/client/format';
import { LIMITS } from '@/lib/model/limits';
import { shownAs } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import { listed, plural } from '@/lib/model/words';
import type { Workload, WorkloadList } from '@/lib/model/workload';
import type { WorkloadAnswer } from '@/lib/model/workload-detail';
import { withApi, withConnectionOptions } from '../backend';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import {
  age,
  fields,
  isData,
  type OutputFlags,
  outputOption,
  printData,
  section,
  table,
} from '../output/formats';
import { standingLines } from '../output/queue-detail';
import { note, say } from '../output/terminal';
import { preferring, referenceTo } from '../queue-names';
import { gapIn, select, type SelectionFlags, warnOfSources } from '../select';
import { closest, didYouMean } from '../suggest';
import { detailOf } from './get';

type WhyFlags = Pick<SelectionFlags, 'namespace'> & OutputFlags;

const SHOWN_WAITING = 10;

function nameOf(workload: Workload): string {
  return shownAs(workload).name;
}

function fullNameOf(workload: Workload): string {
  return `${shownAs(workload).kind.toLowerCase()}/${workload.namespace}/${nameOf(workload)}`;
}

/** `job`, `jobs`, `job.batch`, `vcjob` for a job of either scheduler, `workload`, `podgroup`. */
function hasKind({ kind, owner }: Workload, word: string): boolean {
  const [bare = ''] = word
    .toLowerCase()
    .replace(/^vcjob/, 'job')
    .split('.');
  return [kind, owner?.kind].some(
    (one) => one && [one, `${one}s`].some((form) => form.toLowerCase() === bare),
  );
}

function matching(workloads: Workload[], parts: string[], usualNamespace: string | undefined): Workload[] {
  const name = parts.at(-1);
  const all = workloads.filter(
    (one) =>
      (one.name === name || nameOf(one) === name) &&
      parts.slice(0, -1).every((word) => one.namespace === word || hasKind(one, word)),
  );
  const preferences = [
    ({ namespace }: Workload): boolean => namespace === usualNamespace,
    ({ state }: Workload): boolean => isUnfinished(state),
  ];
  return preferences.reduce(preferring, all);
}

function search(api: Api, q: string, namespace: string | undefined): Promise<WorkloadList> {
  // By name, because a name comes before all that only start with it.
  const query = { q: q.slice(0, LIMITS.searchLength), namespace, sort: 'name', limit: LIMITS.pageSize };
  return api.get<WorkloadList>('workloads', query);
}

async function explainWorkload(api: Api, { uid, cluster }: Workload, { output }: WhyFlags): Promise<void> {
  const answer = await api.get<WorkloadAnswer>(`workloads/${segment(uid)}`, { cluster });
  if (isData(output)) return printData(output, answer);
  const { workload, pods, unread } = answer;
  const { state, why, position, waitingSince } = workload;
  const troubledPods = (pods ?? []).filter(({ reason }) => reason).slice(0, SHOWN_WAITING);
  say(
    ...fields({
      Name: fullNameOf(workload),
      Queue: referenceTo(workload.queue),
      State: `${state}${waitingSince ? `, for ${age(waitingSince)}` : ''}`,
      Why: why?.message ?? (state === 'admitted' ? 'It is not waiting.' : undefined),
      'Scheduler says': why?.schedulerMessage,
      Position: position !== undefined && `${position}${workload.positionEstimated ? ' (estimated)' : ''}`,
      Requests: formatAmounts(workload.requests),
    }),
    ...section(
      'Pods',
      table(troubledPods.map(({ name, reason = '', message = '' }) => [name, reason, message])),
    ),
  );
  note(...unread.map(({ message }) => `warning: ${message}`));
}

async function explainQueue(
  api: Api,
  { id, cluster }: { id: string; cluster: string },
  flags: WhyFlags,
): Promise<void> {
  const query = { cluster, queue: id, state: 'pending,reserved', limit: SHOWN_WAITING };
  const [queue, { workloads, total }] = await Promise.all([
    detailOf(api, { id, cluster }),
    api.get<WorkloadList>('workloads', query),
  ]);
  if (isData(flags.output)) return printData(flags.output, { queue, workloads, total });
  const more = (total ?? 0) - workloads.length;
  const rows = workloads.map((one) => [fullNameOf(one), one.why?.message ?? one.state]);
  say(
    ...standingLines(queue),
    ...section('Waiting', [...table(rows), ...(more > 0 ? [`and ${plural(more, 'other')}`] : [])]),
  );
}

async function notFound(api: Api, text: string, asQueue: Failure, { namespace }: WhyFlags): Promise<Failure> {
  const name = text.split('/').at(-1) ?? '';
  const { workloads } = await search(api, name.slice(0, 3), namespace);
  const near = closest(name, workloads, nameOf).map(fullNameOf);
  const where = namespace ? ` in the namespace ${namespace}` : '';
  return new Failure('notFound', `There is no job or queue "${text}"${where}.`, [
    ...(near.length > 0 ? didYouMean(near, 3) : asQueue.details),
    'A job that was not submitted to a queue is not known here.',
  ]);
}

async function why(api: Api, words: string[], flags: WhyFlags): Promise<void> {
  const text = words.join('/');
  const parts = text.split('/');
  const { workloads, sources } = await search(api, parts.at(-1) ?? '', flags.namespace);
  warnOfSources(sources);
  const found = matching(workloads, parts, api.usualNamespace);
  if (found.length > 1) {
    const names = listed(
      found.map((one) =>
        found.every((other) => fullNameOf(other) === fullNameOf(one)) ? one.name : fullNameOf(one),
      ),
      10,
    );
    throw new Failure('usage', `"${text}" is ambiguous: it names ${names}.`, ['Give one of these.']);
  }
  if (found[0]) await explainWorkload(api, found[0], flags);
  else {
    const { queues, named } = await select(api, [text], flags).catch(async (error: unknown) => {
      throw error instanceof Failure && error.kind === 'notFound'
        ? await notFound(api, text, error, flags)
        : error;
    });
    if (!named || !queues[0]) throw new Failure('usage', `"${text}" is a kind. Name one queue or job.`);
    await explainQueue(api, queues[0], flags);
  }
  const gap = gapIn({ sources, queues: [] });
  if (gap?.kind === 'unreachable') throw gap;
}

export function registerWhy(program: Command): void {
  const command = program
    .command('why')
    .description('say why a job waits, or why a queue is as it is')
    .argument('<name...>', 'a job or workload as NAME, KIND/NAME or NAMESPACE/NAME; or a queue')
    .addOption(outputOption());
  withConnectionOptions(command).action((words: string[], flags: WhyFlags) =>
    withApi(command, (api) => why(api, words, flags)),
  );
}
