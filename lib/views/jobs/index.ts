import { isNowhere } from '@/lib/auth/rbac/access';
import type { Viewer } from '@/lib/auth/viewer';
import { BoundedReader } from '@/lib/kube/bounded-reader';
import { remembered } from '@/lib/model/common/intern';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import type { Notice } from '@/lib/model/common/schemas';
import { compareNames, compareText } from '@/lib/model/common/words';
import { shownAs } from '@/lib/model/records';
import { isUnfinished, noCounts } from '@/lib/model/vocabulary';
import type { FoundJob, JobList, JobQuery } from '@/lib/model/workloads/job-search';
import { HARMLESS } from '@/lib/model/workloads/unqueued';
import { SCHEDULERS } from '@/lib/schedulers';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { isRepeat } from '@/lib/viewer/copies';
import { redactMessage } from '@/lib/viewer/redact-messages';
import { explainers, type FoundWork, searchWork } from '@/lib/viewer/work-search';
import { ClusterSearch, keyOf, type Match, matchInRecords } from './search';
import { type Wanted, wantedByName, wantedByWords } from './wanted';

const NAMED_WORKLOADS = 10;

function reasonsOf(work: FoundWork[]): FoundJob['reasons'] {
  const explain = explainers();
  const reasons = new Map<string, FoundJob['reasons'][number]>();
  for (const { from, work: one } of work) {
    const why = explain(from).why(one);
    if (!why) continue;
    const schedulerMessage = redactMessage(from.access, why.schedulerMessage);
    remembered(reasons, `${why.code} ${one.queue}`, () => ({ ...why, schedulerMessage, count: 0 })).count++;
  }
  return [...reasons.values()].sort((a, b) => b.count - a.count);
}

function rankOf({ work: { state } }: FoundWork): number {
  return isUnfinished(state) ? Number(state === 'admitted') : 2;
}

/** A job can have workloads in several schedulers. It is counted in the first one that blocks it. */
function ofOneScheduler(work: FoundWork[], holdingUp: string | undefined): FoundWork[] {
  const workOf = (name: string): FoundWork[] =>
    work.filter(({ from }) => from.source.scheduler.name === name);
  if (holdingUp) return workOf(holdingUp);
  const least = work.reduce((rank, one) => Math.min(rank, rankOf(one)), Infinity);
  return (
    SCHEDULERS.map(({ name }) => workOf(name)).find((part) => part.some((one) => rankOf(one) === least)) ?? []
  );
}

/** One answer for all that was found under one name. */
function describeJob(cluster: string, matches: [Match, ...Match[]]): FoundJob {
  const [{ named, job, namespace }] = matches;
  const causes = matches.flatMap(({ unqueued }) => unqueued ?? []);
  const fault = causes.find(({ code }) => !HARMLESS.includes(code));
  const all = [...new Map(matches.flatMap((one) => one.work).map((one) => [one.work.uid, one])).values()];
  const work = ofOneScheduler(all, fault?.scheduler).sort(
    (a, b) => rankOf(a) - rankOf(b) || compareText(b.work.createdAt, a.work.createdAt),
  );
  const counts = noCounts();
  for (const {
    work: { state },
  } of work)
    if (isUnfinished(state)) counts[state]++;
  const unfinished = work.filter((one) => isUnfinished(one.work.state));
  const harmless = causes.find(({ code }) => code !== 'noRuns') ?? causes[0];
  const above = work[0] && named.kind === 'Pod' ? shownAs(work[0].work) : job;
  const isPart =
    !matches.some((one) => one.createdIt) && (above.kind !== named.kind || above.name !== named.name);
  return {
    cluster,
    apiVersion: named.apiVersion,
    kind: named.kind,
    namespace,
    name: named.name,
    partOf: isPart ? { kind: above.kind, name: above.name } : undefined,
    queues: [...new Set(unfinished.map((one) => one.work.queue))],
    counts,
    finished: work.length - unfinished.length,
    workloads: work.slice(0, NAMED_WORKLOADS).map((one) => one.work.uid),
    reasons: reasonsOf(unfinished),
    unqueued: fault ?? (unfinished.length > 0 ? undefined : harmless),
  };
}

async function inRecords(context: ViewerContext, wanted: Wanted): Promise<Match[]> {
  const matches: Match[] = [];
  if (!wanted.exact) return matches;
  await searchWork(
    [context],
    { q: wanted.name, namespace: wanted.namespaces },
    explainers(),
    (work, from) => {
      const match = matchInRecords({ from, work }, wanted);
      if (match) matches.push(match);
    },
  );
  return matches;
}

async function searchCluster(
  context: ViewerContext,
  contexts: ViewerContext[],
  viewer: Viewer,
  readings: Wanted[],
  signal: AbortSignal,
): Promise<{ jobs: FoundJob[]; unread: Notice[] }> {
  const { cluster, access } = context;
  if (cluster.sources.every((source) => source.watches.absent || isNowhere(access.workScope(source))))
    return { jobs: [], unread: [] };
  const reader = new BoundedReader(viewer.clientFor(cluster), signal, LIMITS.jobSearchRequests);
  const search = new ClusterSearch(context, reader);
  const byName = new Map<string, [Match, ...Match[]]>();
  let unread: Notice[] | undefined;
  // The text can be read in several ways. Prefer the reading that matches a watched workload.
  const known = await Promise.all(
    readings.map(async (wanted) => ({ wanted, watched: await inRecords(context, wanted) })),
  );
  const borneOut = known.find(({ watched }) => watched.length > 0);
  for (const { wanted, watched } of borneOut ? [borneOut] : known) {
    for (const match of [...watched, ...(await search.run(wanted))]) {
      const isCopy = ({ from, work }: FoundWork): boolean => isRepeat(contexts, from.source, work);
      if (match.work.length > 0 && match.work.every(isCopy)) continue;
      const key = keyOf(match.namespace, match.named);
      if (!byName.get(key)?.push(match)) byName.set(key, [match]);
    }
    // Report only the gaps of the likeliest reading. The others would confuse.
    unread ??= [...search.gaps, ...reader.gaps()];
    if (byName.size > 0) break;
  }
  const prefix = contexts.length > 1 ? `In ${cluster.name}: ` : '';
  return {
    jobs: [...byName.values()].map((matches) => describeJob(cluster.name, matches)),
    unread: (unread ?? []).map(({ code, message }) => ({ code, message: prefix + message })),
  };
}

/** Reads with the viewer's own rights, within fixed limits, and says what it left out. */
export async function findJobs(
  contexts: ViewerContext[],
  viewer: Viewer,
  { name, q, namespace }: JobQuery,
  signal: AbortSignal,
): Promise<JobList> {
  if ((name === undefined) === (q === undefined)) throw new Problem('badRequest', 'Give either name or q.');
  const readings = name === undefined ? wantedByWords(q ?? '', namespace) : wantedByName(name, namespace);
  const deadline = AbortSignal.any([signal, AbortSignal.timeout(LIMITS.jobSearchSeconds * 1000)]);
  const answers = await Promise.all(
    contexts.map((context) => searchCluster(context, contexts, viewer, readings, deadline)),
  );
  const isCalm = ({ unqueued }: FoundJob): number => Number(!unqueued || HARMLESS.includes(unqueued.code));
  return {
    jobs: answers
      .flatMap(({ jobs }) => jobs)
      .sort(
        (a, b) =>
          isCalm(a) - isCalm(b) || compareNames(`${a.namespace} ${a.name}`, `${b.namespace} ${b.name}`),
      ),
    unread: answers.flatMap(({ unread }) => unread),
    sources: sourcesOf(contexts),
  };
}
