import { inSlices } from '@/lib/kube/slices';
import { decodeOpaque, encodeOpaque } from '@/lib/model/common/opaque';
import { addAmounts } from '@/lib/model/common/quantity';
import type { WorkRecord } from '@/lib/model/records';
import { countAll, isUnfinished, noCounts } from '@/lib/model/vocabulary';
import type { Why, Workload, WorkloadList, WorkloadQuery } from '@/lib/model/workloads/workload';
import { isService } from '@/lib/schedulers/shared/owners';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { dispatchOf } from '@/lib/viewer/copies';
import { redactMessage } from '@/lib/viewer/redact-messages';
import {
  type Explainers,
  explainers,
  flavorsOf,
  type FoundWork,
  isWaiting,
  lacksQueue,
  matchingDeleted,
  searchWork,
  type WorkSource,
} from '@/lib/viewer/work-search';
import { borrowedBy } from './borrowed';
import { keySchema, ROWS_AT_ONCE, type SortKey, WorkOrder } from './order';
import { forecastOf, learnForecasts } from './forecast';

function redactWhy({ from }: FoundWork, why: Why | undefined): Why | undefined {
  return why?.schedulerMessage
    ? { ...why, schedulerMessage: redactMessage(from.access, why.schedulerMessage) }
    : why;
}

function replicasOf({ from, work }: FoundWork): Workload['replicas'] {
  const replicas = { counts: noCounts(), requests: {} };
  for (const { state, requests } of work.topOwner ? from.source.store.workOfJob(work) : []) {
    if (!isUnfinished(state)) continue;
    replicas.counts[state]++;
    addAmounts(replicas.requests, requests);
  }
  return countAll(replicas.counts) > Number(isUnfinished(work.state)) ? replicas : undefined;
}

export function describeWork(found: FoundWork, explain: Explainers = explainers()): Workload {
  const { from, work } = found;
  const { source } = from;
  const live = !work.deletedAt;
  const place = live ? explain(from).place(work) : undefined;
  const flavors = flavorsOf(work);
  const why = live ? explain(from).why(work) : undefined;
  return {
    uid: work.uid,
    cluster: source.cluster,
    scheduler: source.scheduler.name,
    kind: work.kind,
    namespace: work.namespace,
    name: work.name,
    queue: work.queue,
    queueMissing: (live && lacksQueue(source, work)) || undefined,
    state: work.state,
    detail: work.detail,
    owner: work.owner,
    topOwner: work.topOwner,
    otherOwners: work.otherOwners,
    createdBy: work.createdBy,
    service: isService(work) || undefined,
    replicas: live ? replicasOf(found) : undefined,
    user: work.user,
    priority: work.priority,
    priorityClass: work.priorityClass,
    requests: work.requests,
    flavors: flavors.length > 0 ? flavors : undefined,
    borrowed: borrowedBy(found, explain(from)),
    createdAt: work.createdAt,
    waitingSince: isWaiting(work) ? work.waitingSince : undefined,
    admittedAt: work.admittedAt,
    deletedAt: work.deletedAt,
    why: redactWhy(found, why),
    forecast: live ? forecastOf(found, why?.code) : undefined,
    position: place?.position,
    positionEstimated: place?.estimated,
    suspension: work.suspension,
    ...(live && dispatchOf(source, work)),
  };
}

/** One pass over the work and no full sort, so that 50,000 workloads cost some milliseconds. */
export async function listWorkloads(
  contexts: ViewerContext[],
  query: WorkloadQuery,
  deleted: FoundWork[] = [],
): Promise<WorkloadList> {
  const { limit, offset = 0, cursor } = query;
  const order = new WorkOrder(query.sort);
  // A cursor is the last row's sort key, so a page neither repeats nor skips rows when others come and go.
  const after = cursor ? decodeOpaque('cursor', keySchema, cursor) : undefined;
  const explain = explainers();
  const rows: (FoundWork & { key: SortKey })[] = [];
  const end = offset + limit;
  let [matched, passed, ahead] = [0, 0, 0];
  let worstKept: SortKey | undefined;
  const take = (work: WorkRecord, from: WorkSource, key: SortKey): void => {
    if (after && order.compare(key, after) <= 0) return void passed++;
    ahead++;
    if (worstKept && order.compare(key, worstKept) > 0) return;
    // For the first pages, rows that cannot reach them are dropped as they come, which spares the garbage collector.
    if (rows.push({ from, work, key }) <= 2 * end || rows.length > ROWS_AT_ONCE) return;
    worstKept = order.window(rows, end - 1, end)[0]?.key;
    rows.length = end;
  };
  const firstOfJob = new Map<string, (typeof rows)[number]>();
  const visit = (work: WorkRecord, from: WorkSource): void => {
    const key = order.keyOf(work);
    matched++;
    if (!query.collapse || !work.topOwner) return take(work, from, key);
    const job = `${work.namespace} ${work.topOwner.uid}`;
    const first = firstOfJob.get(job);
    if (!first || order.compare(key, first.key) < 0) firstOfJob.set(job, { from, work, key });
  };
  const readable = await searchWork(contexts, query, explain, visit);
  for (const { work, from } of matchingDeleted(deleted, query)) visit(work, from);
  await inSlices(firstOfJob.values(), ({ work, from, key }) => take(work, from, key));
  const page = await order.windowInSlices(rows, offset, end);
  const last = ahead > end ? page.at(-1) : undefined;
  const workloads: Workload[] = [];
  await inSlices(page, (row) => workloads.push(describeWork(row, explain)));
  return {
    workloads,
    total: readable ? passed + ahead : null,
    matched: query.collapse ? matched : undefined,
    offset: passed + Math.min(offset, ahead),
    nextCursor: last ? encodeOpaque(last.key) : null,
    sources: sourcesOf(contexts),
  };
}

/** Fetches this work's positions in their queues, and its forecasts. Resolves to whether any changed. */
export async function learnAbout(contexts: ViewerContext[], workloads: Workload[]): Promise<boolean> {
  return (
    await Promise.all([learnPlaces(contexts, workloads), learnForecasts(contexts, workloads)])
  ).includes(true);
}

async function learnPlaces(contexts: ViewerContext[], workloads: Workload[]): Promise<boolean> {
  const sources = contexts.flatMap(({ cluster }) => cluster.sources);
  const news = await Promise.all(
    sources.map(async (source) => {
      const waiting = workloads.flatMap(({ uid, position }) => (position && source.store.work(uid)) || []);
      const ids = (waiting.length > 0 && (await source.driver.work.learnPlaces?.(waiting))) || [];
      for (const id of ids) source.touchQueue(id);
      return ids.length > 0;
    }),
  );
  return news.includes(true);
}
