// Workloads as the ledger has them: those that the cluster has deleted, and the earlier runs of the others.

import { toProblem } from '@/lib/kube/problem';
import { fromSeconds } from '@/lib/ledger/entries';
import type { RecordedJob } from '@/lib/ledger/reports/jobs';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { searchWords } from '@/lib/model/common/words';
import type { Preemption } from '@/lib/model/ledger/preemptions';
import { WORK_ACTIONS } from '@/lib/model/vocabulary';
import type { WorkloadList, WorkloadQuery } from '@/lib/model/workloads/workload';
import type { Milestone, WorkloadAnswer, WorkloadDetail } from '@/lib/model/workloads/workload-detail';
import { inOrder } from '@/lib/schedulers/shared/timeline';
import { findWork } from '@/lib/viewer/find-work';
import type { FoundWork } from '@/lib/viewer/work-search';
import { describeWork, listWorkloads } from '../workloads';
import { ask, type LedgerContext, scopeOf } from './scope';

/** A live workload's page does not wait longer for its past. */
const PAGE_TIMEOUT_MS = 2_000;
// A condition and the event about it are stamped separately.
const SAME_MOMENT_MS = 2_000;

interface Recorded {
  job: RecordedJob;
  preemptions: Preemption[];
}

function asDeletedWork({ contexts }: LedgerContext, job: RecordedJob): FoundWork[] {
  const { account, details, timeline, deletedAt } = job;
  const context = contexts.find(({ cluster }) => cluster.name === job.source.name);
  const source = context?.cluster.sources.find(({ scheduler }) => scheduler.name === job.source.scheduler);
  if (!context || !source || deletedAt === undefined) return [];
  const admittedAt =
    timeline.findLast(([kind]) => kind === 'admitted')?.[1] ??
    timeline.findLast(([kind]) => kind === 'running' || kind === 'reserved')?.[1];
  const createdAt = fromSeconds(job.createdAt);
  const work = {
    ...details,
    uid: job.uid,
    namespace: account.namespace,
    queue: account.queue,
    heldIn: account.grantedBy === account.queue ? undefined : account.grantedBy,
    state: job.state,
    detail: details.detail,
    owner: details.owner,
    booked: account.flavor ? [[account.flavor, {}] satisfies [string, object]] : undefined,
    createdAt,
    admittedAt: admittedAt === undefined ? undefined : fromSeconds(admittedAt),
    waitingSince: createdAt,
    labels: account.labels,
    user: account.user || undefined,
    deletedAt: fromSeconds(deletedAt),
  };
  return [{ from: { ...context, source }, work }];
}

export async function listWithPast(context: LedgerContext, query: WorkloadQuery): Promise<WorkloadList> {
  const scope = await scopeOf(context, query);
  const texts = [query.job, query.ownerKind?.map((kind) => `"kind":"${kind}"`)].filter(
    (some) => some !== undefined,
  );
  const search = { state: query.state, texts, words: searchWords(query.q) };
  const jobs = await ask(context, (service) => service.deletedJobs(scope, search));
  const deleted = jobs
    .slice(0, LIMITS.pastWorkloads)
    .filter(({ uid }) => !findWork(context.contexts, uid))
    .flatMap((job) => asDeletedWork(context, job));
  return {
    ...(await listWorkloads(context.contexts, query, deleted)),
    pastCut: jobs.length > LIMITS.pastWorkloads,
  };
}

function recordedTimeline({ job, preemptions }: Recorded): Milestone[] {
  const steps = job.timeline.map(([kind, seconds, reason]): Milestone => {
    const at = fromSeconds(seconds);
    const cause = kind === 'evicted' ? preemptions.find((one) => one.at === at)?.reason : undefined;
    return {
      kind,
      at,
      reason: kind === 'suspended' ? undefined : reason,
      message: cause && `Preempted due to ${cause}`,
    };
  });
  return [{ kind: 'submitted', at: fromSeconds(job.createdAt) }, ...steps];
}

/** The cluster has the messages and may be ahead. The ledger has the earlier runs, and the times that the cluster has lost. */
export function mergeTimelines(recorded: Milestone[], live: Milestone[]): Milestone[] {
  const merged = [...recorded];
  const timeOf = ({ at = '' }: Milestone): number => Date.parse(at);
  const unrecorded: Milestone[] = [];
  // From the end, and each recorded step once: two runs can begin within a moment of each other.
  for (const one of live.toReversed()) {
    const same = merged.findLastIndex(
      (other, index) =>
        other === recorded[index] &&
        other.kind === one.kind &&
        Math.abs(timeOf(other) - timeOf(one)) < SAME_MOMENT_MS,
    );
    if (same >= 0) merged[same] = { ...merged[same], ...one };
    else unrecorded.unshift(one);
  }
  for (const one of unrecorded) {
    const place = one.at ? merged.findLastIndex((other) => !(timeOf(other) > timeOf(one))) + 1 : 1;
    const isNew = one.at
      ? merged[place - 1]?.kind !== one.kind
      : !recorded.some(({ kind }) => kind === one.kind);
    if (isNew) merged.splice(place, 0, one);
  }
  return inOrder(merged, live.at(-1)?.kind);
}

async function recordedOf(
  context: LedgerContext,
  uid: string,
  timeoutMs?: number,
): Promise<Recorded | undefined> {
  const scope = await scopeOf(context);
  return ask(context, (service) => service.job(scope, uid), timeoutMs);
}

/** A ledger that fails costs the page only its past, and says so. */
export async function withPast(
  context: LedgerContext,
  uid: string,
  live: Promise<WorkloadAnswer>,
): Promise<WorkloadAnswer> {
  if (!context.ledger.enabled) return live;
  const [answer, recorded] = await Promise.all([
    live,
    recordedOf(context, uid, PAGE_TIMEOUT_MS).catch(toProblem),
  ]);
  if (recorded instanceof Problem)
    return recorded.code === 'ledgerOff'
      ? answer
      : { ...answer, unread: [...answer.unread, { code: 'ledger', message: recorded.message }] };
  if (!recorded) return answer;
  const timeline = answer.timeline && mergeTimelines(recordedTimeline(recorded), answer.timeline);
  return { ...answer, timeline, preemptions: recorded.preemptions };
}

/** Undefined unless the ledger has it as deleted, and the viewer may see its namespace. */
export async function readDeletedWork(
  context: LedgerContext,
  uid: string,
): Promise<WorkloadAnswer | undefined> {
  const recorded = await recordedOf(context, uid).catch((error: unknown) => {
    if (!(error instanceof Problem) || error.code !== 'ledgerOff') throw error;
  });
  const [found] = recorded ? asDeletedWork(context, recorded.job) : [];
  if (!recorded || !found) return undefined;
  const actions = WORK_ACTIONS.map((action) => [action, { allowed: false, reason: 'It has been deleted.' }]);
  return {
    workload: {
      ...describeWork(found),
      grantedBy: found.work.heldIn,
      labels: recorded.job.account.labels,
      actions: Object.fromEntries(actions) as WorkloadDetail['actions'],
    },
    timeline: recordedTimeline(recorded),
    checks: [],
    conditions: [],
    pods: [],
    podCount: 0,
    preemptions: recorded.preemptions,
    unread: [],
  };
}
