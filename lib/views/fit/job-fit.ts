// One job: whether it would be accepted, and how it would fare in each queue that it could go to.

import type { Viewer } from '@/lib/auth/viewer';
import type { SchedulerSource } from '@/lib/cluster/source';
import { LIMITS } from '@/lib/model/common/limits';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { Notice } from '@/lib/model/common/schemas';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { Forecast } from '@/lib/model/forecast/forecast';
import type { FitRequest, JobFit, QueueFit } from '@/lib/model/forecast/fit';
import { VERDICTS } from '@/lib/model/forecast/verdict';
import { parseQueueId, queueLabel } from '@/lib/model/queues/queue-id';
import { inScope, type WorkRecord } from '@/lib/model/records';
import { SEARCH_RULES } from '@/lib/schedulers';
import type { FitContext, NewJob, Prospect } from '@/lib/schedulers/fit';
import { countPods, requestsOf } from '@/lib/schedulers/shared/owners/pod-sets';
import type { Located, ViewerContext } from '@/lib/viewer/context';
import { type DryRun, dryRun, skipped } from './dry-run';
import { adapterOf, podsAskedFor, podsIn, type Submission } from './jobs';
import { judge, type Judgement } from './judge';
import { type Target, visibleQueues } from './queues';
import type { Trials } from './trial';

export interface Inquiry extends Target, FitContext {
  context: ViewerContext;
  viewer: Viewer;
  request: FitRequest;
  trials: Trials;
  signal: AbortSignal;
}

interface Choice {
  source: SchedulerSource;
  id: string;
  byDefault?: boolean | undefined;
}

function sourcesFor({ context: { cluster, access } }: Inquiry, job: NewJob): SchedulerSource[] {
  return cluster.sources.filter(
    (source) =>
      !source.watches.absent &&
      source.driver.fit?.takes(job) &&
      inScope(access.workScope(source), job.namespace),
  );
}

/** Where the manifest itself would send it. */
async function ownChoice(inquiry: Inquiry, job: NewJob): Promise<Choice | undefined> {
  if (!job.manifest) return undefined;
  const choices: Choice[] = [];
  for (const source of sourcesFor(inquiry, job)) {
    const found = await source.driver.fit?.queueOf(job, inquiry);
    if (found) choices.push({ source, ...found });
  }
  return choices.find(({ byDefault }) => !byDefault) ?? choices[0];
}

interface Read {
  job: NewJob;
  own: Choice | undefined;
  run: DryRun | undefined;
}

/** The job as the cluster would store it where a dry run tells, and else as it is written. */
async function read(inquiry: Inquiry, submission: Submission | undefined): Promise<Read> {
  const { context, viewer, namespace, asked, find } = inquiry;
  if (!submission)
    return { job: { ...podsAskedFor(inquiry.request), namespace }, own: undefined, run: undefined };
  const [document, ...others] = submission.documents;
  const job = { ...(await podsIn(submission.documents, find)), namespace };
  const own = await ownChoice(inquiry, job);
  const run =
    asked && own && own.id !== asked.queue.id
      ? skipped('the manifest names another queue')
      : await dryRun(context, viewer, document, namespace);
  if (run.outcome !== 'passed' || others.length > 0 || adapterOf(document).launches) return { job, own, run };
  const mutated = { ...(await podsIn([run.result], find)), namespace, mutated: true };
  return { job: mutated, own: await ownChoice(inquiry, mutated), run };
}

/** A group is admitted once all its pods exist. Those that the manifest lacks are taken to be like its last. */
function completeGroup(job: NewJob, source: SchedulerSource | undefined): Notice[] {
  const size = job.manifest && source?.driver.fit?.groupSize?.(job.manifest);
  const [last, given] = [job.sets.at(-1), countPods(job.sets)];
  if (!size || !last || size <= given) return [];
  last.count += size - given;
  const message = `The manifest has ${formatNumber(given)} of the group's ${plural(size, 'pod')}. The others are taken to be like its last.`;
  return [{ code: 'groupIncomplete', message }];
}

/** A queue that the viewer may not see gets the same answer whether it exists or not. */
function unlocated({ access }: ViewerContext, { source, id }: Choice): Judgement {
  const isSure =
    source.watches.knowsAllQueues && access.listsQueue(source, { namespace: parseQueueId(id)?.namespace });
  return isSure
    ? { verdict: 'refused', code: 'queueMissing', message: `Its queue ${queueLabel(id)} does not exist.` }
    : {
        verdict: 'unknown',
        code: 'queueUnseen',
        message: `You cannot see its queue ${queueLabel(id)}, if it exists.`,
      };
}

function forecastOf({ source }: Located, work: WorkRecord): Promise<Forecast> | undefined {
  const { queue, priority, requests, namespace } = work;
  const request = source.driver.admission?.requestOf(work) ?? { queue, priority, requests };
  return source.forecasts?.ofNewWork({ ...request, namespace });
}

function byPromise(a: QueueFit, b: QueueFit): number {
  const ranks = ({ chosen, verdict, preempts, borrows, forecast }: QueueFit): number[] => [
    Number(!chosen),
    VERDICTS.indexOf(verdict),
    preempts?.count ?? 0,
    Number(borrows ?? false),
    forecast && 'likely' in forecast ? Date.parse(forecast.likely) : Number.MAX_SAFE_INTEGER,
  ];
  const others = ranks(b);
  return (
    ranks(a)
      .map((rank, index) => rank - (others[index] ?? 0))
      .find(Boolean) ?? 0
  );
}

async function fitIn(
  inquiry: Inquiry,
  job: NewJob,
  queues: Located[],
  prospects: Map<SchedulerSource, Prospect>,
): Promise<Omit<QueueFit, 'chosen'>[]> {
  const fits: Promise<Omit<QueueFit, 'chosen'>>[] = [];
  for (const located of queues) {
    if (inquiry.signal.aborted) break;
    const { source, queue } = located;
    const work = prospects.get(source)?.workIn(queue);
    if (!work) continue;
    const judgement = source.driver.fit?.offers(queue, job.namespace)
      ? await judge(located, work, job.replicas, inquiry.trials)
      : ({
          verdict: 'refused',
          code: 'takesNoWork',
          message: 'It takes work only through a queue under it.',
        } as const);
    const waits = judgement.verdict === 'later' && !('replicasNow' in judgement && judgement.replicasNow);
    // Forecasts are made in another thread, while the next queue is judged here.
    const forecast = Promise.resolve(waits ? forecastOf(located, work) : undefined);
    fits.push(forecast.then((made) => ({ queue: queue.id, ...judgement, forecast: made })));
  }
  return Promise.all(fits);
}

function withoutQueue(sources: SchedulerSource[]): Notice {
  const ways = sources.flatMap(({ scheduler }) => SEARCH_RULES.get(scheduler.name)?.howToSubmit ?? []);
  return {
    code: 'noQueue',
    message:
      ways.length > 0
        ? `It names no queue, so none would hold it back or count it. To queue it: ${ways.join('; ')}.`
        : 'You can see no scheduler in this cluster that queues this kind.',
  };
}

function notesOn({ asked }: Inquiry, { job, own }: Read, submission: Submission | undefined): Notice[] {
  const launcher = submission && adapterOf(submission.documents[0]).launches && submission.kind;
  const elsewhere = job.manifest && asked && own?.id !== asked.queue.id && queueLabel(asked.queue.id);
  const notes: Record<string, string | false | undefined> = {
    otherQueue:
      elsewhere &&
      `The manifest names ${own ? `the queue ${queueLabel(own.id)}` : 'no queue'}. Change it to submit to ${elsewhere}.`,
    launcher: launcher && `This is about one job of the ${launcher}, if it were created now.`,
    byReplica:
      job.replicas !== undefined && 'It is admitted replica by replica, so some can run while others wait.',
  };
  return Object.entries(notes).flatMap(([code, message]) => (message ? [{ code, message }] : []));
}

export async function fitJob(inquiry: Inquiry, submission: Submission | undefined): Promise<JobFit> {
  const { context, namespace, asked, request } = inquiry;
  const reading = await read(inquiry, submission);
  const { job, own, run } = reading;
  const choice = asked ? { source: asked.source, id: asked.queue.id } : own;
  const able = sourcesFor(inquiry, job);
  // A manifest is written for one scheduler. Plain requests suit any.
  const sources = able.filter((source) => !job.manifest || source === (choice?.source ?? able[0]));
  const main = choice?.source ?? sources[0];
  const notes = [
    ...notesOn(inquiry, reading, submission),
    ...(submission?.kind === 'PodGroup' ? completeGroup(job, main) : []),
  ];

  const prospects = new Map<SchedulerSource, Prospect>();
  const made = await Promise.all(sources.map((source) => source.driver.fit?.prospect(job, inquiry)));
  for (const [index, source] of sources.entries())
    if (made[index]?.priority !== undefined) prospects.set(source, made[index]);
  const prospect = choice ? made[sources.indexOf(choice.source)] : ([...prospects.values()][0] ?? made[0]);

  const visible = visibleQueues(context, sources);
  const chosen = visible.find(({ queue }) => queue.id === choice?.id);
  const others = visible.filter(
    (one) =>
      one !== chosen && (request.compare || !choice) && one.source.driver.fit?.offers(one.queue, namespace),
  );
  const all = [...(chosen ? [chosen] : []), ...others];
  if (all.length > LIMITS.fitQueues)
    notes.push({
      code: 'truncated',
      message: `Only ${LIMITS.fitQueues} of ${plural(all.length, 'queue')} are compared. Name a queue to check it.`,
    });
  const fits = await fitIn(inquiry, job, all.slice(0, LIMITS.fitQueues), prospects);
  if (choice && prospect && !chosen) fits.push({ queue: choice.id, ...unlocated(context, choice) });
  const queues = fits.map((fit) => ({ ...fit, chosen: fit.queue === choice?.id })).sort(byPromise);

  const [best] = queues;
  const decisive = choice ? queues.find((one) => one.chosen) : job.manifest ? undefined : best;
  const refusals = [
    ...(choice && !prospect
      ? [
          {
            code: 'notManaged',
            message: `${choice.source.scheduler.title} cannot queue it, or you cannot see its work there.`,
          },
        ]
      : []),
    ...(!choice && job.manifest ? [withoutQueue(able)] : []),
    ...(!choice && !job.manifest && all.length === 0
      ? [{ code: 'noQueue', message: `You can see no queue that takes work from ${namespace}.` }]
      : []),
    ...(prospect?.refusals ?? []),
    ...(decisive?.verdict === 'refused'
      ? [{ code: decisive.code ?? 'refused', message: decisive.message }]
      : []),
    ...(run?.outcome === 'refused' ? [run.notice] : []),
  ];
  const podSets = job.sets.map((set) => ({ name: set.name, count: set.count, requests: requestsOf(set) }));
  return {
    kind: submission?.kind,
    name: submission?.name,
    namespace,
    podSets,
    requests: podSets.reduce<Amounts>((total, { requests, count }) => addAmounts(total, requests, count), {}),
    replicas: job.replicas,
    priority: prospect?.priority,
    verdict: refusals.length > 0 ? 'refused' : (decisive?.verdict ?? 'unknown'),
    accepted: refusals.length === 0,
    refusals,
    dryRun: run?.outcome ?? 'skipped',
    notes: [...notes, ...(run?.outcome === 'skipped' ? [run.notice] : []), ...(prospect?.notes ?? [])],
    queues,
  };
}
