import { isNowhere } from '@/lib/auth/rbac/access';
import { newestFirst } from '@/lib/cluster/action-log';
import type { SchedulerSource } from '@/lib/cluster/source';
import { meets, type Requirement } from '@/lib/kube/label-selector';
import { summarize } from '@/lib/model/actions/action-record';
import { compareNames } from '@/lib/model/common/words';
import type { Availability, Queue, QueueDetail, QueueList, Quota, Total } from '@/lib/model/queues/queue';
import { fullest } from '@/lib/model/queues/quota';
import { inScope, type Tally } from '@/lib/model/records';
import { isStopAction } from '@/lib/model/stops/vocabulary';
import { QUEUE_ACTIONS, type RequestableAction } from '@/lib/model/vocabulary';
import { stopsOf } from '@/lib/stops/of-queue';
import {
  type Located,
  missingRight,
  READ_ONLY_REASON,
  sourcesOf,
  type ViewerContext,
} from '@/lib/viewer/context';
import { withoutRepeats } from '@/lib/viewer/copies';
import { redactedQueueStatus, seesWorkOf } from '@/lib/viewer/redact';
import { withHolders } from '../quota/holders';
import { timedQuotaOf } from '../quota/timed';

const HISTORY_LENGTH = 50;

function availability(located: Located, action: RequestableAction): Availability {
  const { source, queue, readOnly } = located;
  const barred = readOnly ? READ_ONLY_REASON : missingRight(located, action);
  if (barred) return { allowed: false, reason: barred };
  const refusal = source.driver.actions.refusal(queue, action);
  if (!refusal) return { allowed: true };
  const withTime = refusal.redundant && isStopAction(action);
  return { allowed: false, reason: refusal.reason, ...(withTime && { withTime }) };
}

export function tallyOf(located: Located): Tally | undefined {
  const { source, queue, access } = located;
  if (source.watches.coverage === 'none' || !seesWorkOf(located)) return undefined;
  return source.store.tally(queue.id, access.workScope(source));
}

function countsScopeOf({ source, queue, access }: Located): Queue['countsScope'] {
  const scope = access.workScope(source);
  const seesAll = queue.namespace ? inScope(scope, queue.namespace) : scope === 'all';
  return seesAll && source.watches.covers(queue.namespace) ? 'all' : 'partial';
}

function subtreeFigures({
  source,
  queue,
  access,
}: Located): Pick<Queue, 'subtreeCounts' | 'subtreeOldestPendingAt'> {
  if (!source.store.hasSubtree(queue.id)) return {};
  const { counts, oldestPendingAt } = source.store.subtreeTally(queue.id, access.workScope(source));
  return { subtreeCounts: { ...counts }, subtreeOldestPendingAt: oldestPendingAt };
}

export function quotaOf(located: Located, tally: Tally | undefined): Quota[] {
  const { source, queue, access } = located;
  // Quota totals count all of the queue's work, whichever part the viewer may see.
  const quotas =
    access.workScope(source) === 'all' || source.watches.coverage === 'none'
      ? source.driver.quota.ofQueue(queue, tally)
      : [...source.quotaOf(queue)];
  const grantor = queue.feedsParent ? source.store.queue(queue.parent ?? '') : undefined;
  if (!grantor || access.seesQueue(source, grantor)) return quotas;
  return quotas
    .filter(({ used, reserved, waiting }) => used || reserved || waiting)
    .map((quota) => ({ ...quota, nominal: null, limit: null, lendable: null }));
}

export function describeQueue(located: Located): Queue {
  const { cluster, source, queue, access } = located;
  const listed = access.listsQueue(source, queue);
  const { id, uid, kind, namespace, name, parent, cohort, createdAt } = queue;
  const { state, since, cause, own, inheritedFrom, stoppedBy, progress, warnings } =
    redactedQueueStatus(located);
  const tally = tallyOf(located);
  const parents = listed && cohort ? source.driver.quota.cohorts?.parentsOf(queue) : undefined;
  const running = cluster.actions.ofQueue(uid).find(({ phase }) => phase === 'running');
  const timedQuota = timedQuotaOf(located, source, queue.feedsParent ? (parent ?? '') : id);
  const actions = [...QUEUE_ACTIONS, ...(source.driver.actions.extra?.(queue) ?? [])];
  return {
    id,
    uid,
    cluster: cluster.name,
    scheduler: source.scheduler.name,
    kind,
    namespace,
    name,
    parent: listed ? parent : undefined,
    cohort: listed ? cohort : undefined,
    cohortParents: parents?.length ? parents : undefined,
    createdAt,
    state,
    stateSince: since,
    cause,
    own,
    inheritedFrom,
    ...stopsOf(located, stoppedBy),
    timedQuota: timedQuota.length > 0 ? timedQuota : undefined,
    requested: running && { action: running.action, since: running.requestedAt },
    progress,
    counts: tally?.counts ?? null,
    countsScope: countsScopeOf(located),
    ...(tally && subtreeFigures(located)),
    oldestPendingAt: tally?.oldestPendingAt,
    fullestQuota: fullest(quotaOf(located, tally)),
    warnings,
    actions: Object.fromEntries(
      actions.map((action) => [action, availability(located, action)]),
    ) as Queue['actions'],
  };
}

export function describeQueueInDetail(located: Located): QueueDetail {
  const { cluster, source, queue, access } = located;
  // A shared queue's labels and namespace selector tell who else uses it.
  const listed = access.listsQueue(source, queue);
  const onItsQuota = cluster.actions
    .onQuota()
    .filter(
      ({ quota, finishedAt }) =>
        quota?.queues.includes(queue.id) && !(Date.parse(finishedAt ?? '') < Date.parse(queue.createdAt)),
    );
  return {
    ...describeQueue(located),
    labels: listed ? queue.labels : {},
    settings: listed ? queue.settings : [],
    conditions: listed ? queue.conditions : [],
    quota: withHolders(located, quotaOf(located, tallyOf(located))),
    fairSharing: queue.fairSharing,
    feedsParent: queue.feedsParent,
    blockers: redactedQueueStatus(located).blockers,
    children: source.store
      .children(queue.id)
      .filter((child) => access.listsQueue(source, child))
      .map(({ id }) => id)
      .sort(compareNames),
    history: [...cluster.actions.ofQueue(queue.uid), ...onItsQuota]
      .sort(newestFirst)
      .filter((record) => access.seesAction(source, record))
      .slice(0, HISTORY_LENGTH)
      .map(summarize),
    historyKept: cluster.actions.kept,
  };
}

/** Undefined when there is no such queue for this viewer. */
export function queueRow(
  context: ViewerContext,
  source: SchedulerSource,
  id: string,
  selector: Requirement[] = [],
): Queue | undefined {
  const queue = source.store.queue(id);
  const shown =
    queue &&
    context.access.seesQueue(source, queue) &&
    selector.every((one) => context.access.listsQueue(source, queue) && meets(queue.labels, one));
  return shown ? describeQueue({ ...context, source, queue }) : undefined;
}

export function totalsOf(contexts: ViewerContext[]): Total[] {
  return contexts.flatMap(({ cluster, access }) =>
    cluster.sources
      .filter(({ watches }) => !watches.absent)
      .map((source) => {
        const { withoutQueue, ...all } = source.store.total(access.workScope(source));
        const { counts, gpus, copies, copiedGpus } = withoutRepeats(contexts, source, all);
        const counted = source.watches.coverage !== 'none' && !isNowhere(access.workScope(source));
        return {
          cluster: cluster.name,
          scheduler: source.scheduler.name,
          copies,
          copiedGpus,
          counts: counted ? counts : null,
          gpus: counted ? gpus : null,
          withoutQueue: counted && source.watches.knowsAllQueues ? withoutQueue : null,
        };
      }),
  );
}

export function listQueues(contexts: ViewerContext[], selector: Requirement[] = []): QueueList {
  const queues = contexts.flatMap((context) =>
    context.cluster.sources.flatMap((source) =>
      [...source.store.queues()]
        .flatMap(({ id }) => queueRow(context, source, id, selector) ?? [])
        .sort((a, b) => compareNames(a.id, b.id)),
    ),
  );
  return { queues, sources: sourcesOf(contexts), totals: totalsOf(contexts) };
}
