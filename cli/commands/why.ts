import type { Command } from 'commander';
import { forecastInWords, isEstimate } from '@/lib/client/forecast';
import { LIMITS } from '@/lib/model/common/limits';
import type { Notice } from '@/lib/model/common/schemas';
import { listed, plural } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { countAll } from '@/lib/model/vocabulary';
import type { FoundJob, JobList } from '@/lib/model/workloads/job-search';
import { HARMLESS } from '@/lib/model/workloads/unqueued';
import type { WorkloadList } from '@/lib/model/workloads/workload';
import type { WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { withApi, withLedgerOptions } from '../backend';
import { type Api, segment } from '../backend/api';
import { Failure } from '../failure';
import { isData, type OutputFlags, outputOption, printData, section, table } from '../output/formats';
import { jobLines, jobReference, workloadLines, workloadReference } from '../output/job';
import { statusLines } from '../output/queue-detail';
import { note, say } from '../output/terminal';
import { preferring } from '../queue-names';
import { gapIn, select, type SelectionFlags, warnOfSources } from '../select';
import { closest, didYouMean } from '@/lib/model/common/suggest';
import { explainDeleted } from './deleted-job';
import { detailOf } from './get';

type WhyFlags = Pick<SelectionFlags, 'namespace'> & OutputFlags;

const SHOWN_WAITING = 10;

function warnOf(unread: Notice[]): void {
  note(...unread.map(({ message }) => `warning: ${message}`));
}

export function likeliest(jobs: FoundJob[], usualNamespace: string | undefined): FoundJob[] {
  const preferences: ((job: FoundJob) => boolean)[] = [
    ({ namespace }) => namespace === usualNamespace,
    ({ counts, unqueued }) =>
      countAll(counts) > 0 || (unqueued !== undefined && !HARMLESS.includes(unqueued.code)),
    ({ workloads }) => workloads.length > 0,
  ];
  return preferences.reduce(preferring, jobs);
}

export function ambiguous(text: string, jobs: FoundJob[]): Failure {
  const names = jobs.map((job) => {
    const alike = jobs.filter((other) => other !== job && jobReference(other) === jobReference(job));
    const [, group] = job.apiVersion?.split('/').toReversed() ?? [];
    const needsGroup = group && alike.some(({ cluster }) => cluster === job.cluster);
    const name = jobReference(needsGroup ? { ...job, kind: `${job.kind}.${group}` } : job);
    return alike.some(({ cluster }) => cluster !== job.cluster) ? `${name} --cluster ${job.cluster}` : name;
  });
  return new Failure('usage', `"${text}" is ambiguous: it names ${listed(names, 10)}.`, [
    'Give one of these.',
  ]);
}

async function explainJob(api: Api, job: FoundJob, unread: Notice[], { output }: WhyFlags): Promise<void> {
  const [uid] = job.workloads;
  if (uid && countAll(job.counts) <= 1 && !job.unqueued) {
    const answer = await api.get<WorkloadAnswer>(`workloads/${segment(uid)}`, { cluster: job.cluster });
    if (isData(output)) return printData(output, { ...answer, job });
    say(...workloadLines(job, answer));
    return warnOf(answer.unread);
  }
  if (isData(output)) return printData(output, { job, unread });
  say(...jobLines(job));
  warnOf(unread);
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
  const rows = workloads.flatMap((one) => [
    [workloadReference(one), one.why?.message ?? one.state],
    ...(isEstimate(one.forecast) ? [['', `Admission ${forecastInWords(one.forecast)}`]] : []),
  ]);
  say(
    ...statusLines(queue),
    ...section('Waiting', [...table(rows), ...(more > 0 ? [`and ${plural(more, 'other')}`] : [])]),
  );
}

async function notFound(
  api: Api,
  text: string,
  asQueue: Failure,
  unread: Notice[],
  flags: WhyFlags,
): Promise<Failure> {
  const { namespace } = flags;
  const where = namespace ? ` in the namespace ${namespace}` : '';
  const gaps = unread.map(({ message }) => message);
  if (unread.some(({ code }) => code === 'failed'))
    return new Failure('unreachable', `Cannot tell whether there is a job "${text}"${where}.`, gaps);
  const deleted = await explainDeleted(api, text, flags);
  if (deleted instanceof Failure) return deleted;
  const name = text.split('/').at(-1) ?? '';
  const query = { q: name.slice(0, 3), namespace, sort: 'name', collapse: 'true', limit: LIMITS.pageSize };
  const { workloads } = await api.get<WorkloadList>('workloads', query);
  const near = closest(name, workloads, (one) => shownAs(one).name).map(workloadReference);
  const among = gaps.length > 0 ? ', among what could be read' : '';
  return new Failure('notFound', `There is no job or queue "${text}"${where}${among}.`, [
    ...(near.length > 0 ? didYouMean([...new Set(near)], 3) : asQueue.details),
    ...gaps,
    ...deleted,
  ]);
}

/** Gives the Failure where the text does not name one queue. */
async function queueNamed(
  api: Api,
  text: string,
  flags: WhyFlags,
): Promise<{ id: string; cluster: string } | Failure> {
  try {
    const { queues, named } = await select(api, [text], flags);
    return (named && queues[0]) || new Failure('usage', `"${text}" is a kind. Name one queue or job.`);
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

async function why(api: Api, words: string[], flags: WhyFlags): Promise<void> {
  const text = words.join('/');
  const { jobs, unread, sources } = await api.get<JobList>('jobs', {
    name: text,
    namespace: flags.namespace,
  });
  warnOfSources(sources);
  const found = likeliest(jobs, api.usualNamespace);
  const [job] = found;
  // A queue takes precedence over an object of the same name that has no workload.
  const queue = found.some(({ workloads }) => workloads.length > 0)
    ? undefined
    : await queueNamed(api, text, flags);
  if (queue && !(queue instanceof Failure)) {
    await explainQueue(api, queue, flags);
    if (job) note(`This name also matches ${listed(found.map(jobReference))}.`);
  } else if (found.length > 1) throw ambiguous(text, found);
  else if (job) await explainJob(api, job, unread, flags);
  else if (queue) throw queue.kind === 'notFound' ? await notFound(api, text, queue, unread, flags) : queue;
  const gap = gapIn({ sources, queues: [] });
  if (gap?.kind === 'unreachable') throw gap;
}

export function registerWhy(program: Command): void {
  const command = program
    .command('why')
    .description('say why a job waits, or why a queue is as it is')
    .argument('<name...>', 'a job, service, pod or workload as [KIND/][NAMESPACE/]NAME; or a queue')
    .addOption(outputOption());
  withLedgerOptions(command).action((words: string[], flags: WhyFlags) =>
    withApi(command, (api) => why(api, words, flags)),
  );
}
