import type { SchedulerSource } from '@/lib/cluster/source';
import { describeRight } from '@/lib/kube/access';
import { summarize } from '@/lib/model/action-record';
import type { Source } from '@/lib/model/common';
import type { Availability, Queue, QueueDetail, QueueList, Quota, Total } from '@/lib/model/queue';
import { inScope, type Tally } from '@/lib/model/records';
import { addCounts, type Counts, QUEUE_ACTIONS, type RequestableAction } from '@/lib/model/vocabulary';
import type { Lens, Located } from './lens';

export const READ_ONLY_REASON = 'Sluice runs read-only.';
const HISTORY_LENGTH = 50;

function availability({ source, queue, access, readOnly }: Located, action: RequestableAction): Availability {
  if (readOnly) return { allowed: false, reason: READ_ONLY_REASON };
  const refusal = source.driver.refusal(queue, action);
  if (refusal) return { allowed: false, reason: refusal.reason };
  const lacking = access.lacks(source.driver.rights(queue, action));
  return lacking ? { allowed: false, reason: `You lack ${describeRight(lacking)}.` } : { allowed: true };
}

function tallyOf({ source, queue, access }: Located): Tally | undefined {
  return source.coverage === 'none' ? undefined : source.store.tally(queue.id, access.workScope(source));
}

function countsScopeOf({ source, queue, access }: Located): Queue['countsScope'] {
  const scope = access.workScope(source);
  const seesAll = queue.namespace ? inScope(scope, queue.namespace) : scope === 'all';
  return seesAll && source.coverage === 'all' ? 'all' : 'partial';
}

function subtreeCountsOf({ source, queue, access }: Located, own: Counts): Counts | undefined {
  const apart = source.store.descendants(queue.id).filter(({ feedsParent }) => !feedsParent);
  if (apart.length === 0) return undefined;
  return apart.reduce(
    (sum, { id }) => addCounts(sum, source.store.tally(id, access.workScope(source)).counts),
    { ...own },
  );
}

/** Against the queue's own share where it has one, so that borrowing shows as more than full. */
function fullest(quotas: Quota[]): Queue['fullestQuota'] {
  const measured = quotas.flatMap(({ resource, flavor, used, reserved, nominal, limit }) => {
    const of = nominal || limit;
    return used !== null && of ? [{ resource, flavor, used: used + (reserved ?? 0), of }] : [];
  });
  // Among equals, a device says more than cores do.
  return measured.sort(
    (a, b) =>
      b.used / b.of - a.used / a.of || Number(b.resource.includes('/')) - Number(a.resource.includes('/')),
  )[0];
}

function quotaOf(located: Located, tally: Tally | undefined): Quota[] {
  const { source, queue, access } = located;
  // Quota totals are the queue's, whoever looks.
  return source.driver.quota(
    queue,
    tally && access.workScope(source) !== 'all' ? source.store.tally(queue.id) : tally,
  );
}

export function describeQueue(located: Located): Queue {
  const { cluster, source, queue } = located;
  const { id, uid, kind, namespace, name, parent, cohort, createdAt } = queue;
  const { state, since, cause, own, inheritedFrom, stoppedBy, progress, warnings } = source.standing(queue);
  const tally = tallyOf(located);
  const running = cluster.actions.ofQueue(uid).find(({ phase }) => phase === 'running');
  const actions = [...QUEUE_ACTIONS, ...(source.driver.extraActions?.(queue) ?? [])];
  return {
    id,
    uid,
    cluster: cluster.name,
    scheduler: source.scheduler.name,
    kind,
    namespace,
    name,
    parent,
    cohort,
    createdAt,
    state,
    stateSince: since,
    cause,
    own,
    inheritedFrom,
    stoppedBy,
    requested: running && { action: running.action, since: running.requestedAt },
    progress,
    counts: tally?.counts ?? null,
    countsScope: countsScopeOf(located),
    subtreeCounts: tally && subtreeCountsOf(located, tally.counts),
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
  return {
    ...describeQueue(located),
    labels: queue.labels,
    settings: queue.settings,
    conditions: queue.conditions,
    quota: quotaOf(located, tallyOf(located)),
    blockers: source.standing(queue).blockers,
    children: source.store
      .children(queue.id)
      .filter((child) => access.seesQueue(source, child))
      .map(({ id }) => id)
      .sort(),
    history: cluster.actions.ofQueue(queue.uid).slice(0, HISTORY_LENGTH).map(summarize),
    historyKept: cluster.actions.kept,
  };
}

/** Undefined when there is no such queue for this viewer. */
export function queueRow(lens: Lens, source: SchedulerSource, id: string): Queue | undefined {
  const queue = source.store.queue(id);
  return queue && lens.access.seesQueue(source, queue)
    ? describeQueue({ ...lens, source, queue })
    : undefined;
}

export function sourcesOf(lenses: Lens[]): Source[] {
  return lenses.flatMap(({ cluster }) => cluster.sources.map((source) => source.describe()));
}

export function totalsOf(lenses: Lens[]): Total[] {
  return lenses.flatMap(({ cluster, access }) =>
    cluster.sources
      .filter(({ absent }) => !absent)
      .map((source) => {
        const { counts, withoutQueue } = source.store.total(access.workScope(source));
        return {
          cluster: cluster.name,
          scheduler: source.scheduler.name,
          counts: source.coverage === 'none' ? null : counts,
          withoutQueue: source.knowsAllQueues ? withoutQueue : 0,
        };
      }),
  );
}

export function listQueues(lenses: Lens[]): QueueList {
  const queues = lenses.flatMap((lens) =>
    lens.cluster.sources.flatMap((source) =>
      [...source.store.queues()]
        .map(({ id }) => id)
        .sort()
        .flatMap((id) => queueRow(lens, source, id) ?? []),
    ),
  );
  return { queues, sources: sourcesOf(lenses), totals: totalsOf(lenses) };
}
