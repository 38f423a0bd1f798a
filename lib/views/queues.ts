import { isNowhere } from '@/lib/auth/access';
import type { SchedulerSource } from '@/lib/cluster/source';
import { describeRight } from '@/lib/kube/access';
import { meets, type Requirement } from '@/lib/kube/label-selector';
import { summarize } from '@/lib/model/action-record';
import type { Source } from '@/lib/model/common';
import type { Availability, Queue, QueueDetail, QueueList, Quota, Total } from '@/lib/model/queue';
import { fullest } from '@/lib/model/quota';
import { inScope, type Tally } from '@/lib/model/records';
import { isStopAction } from '@/lib/model/stop-vocabulary';
import { QUEUE_ACTIONS, type RequestableAction } from '@/lib/model/vocabulary';
import { withoutRepeats } from './copies';
import type { Lens, Located } from './lens';
import { withHolders } from './quota-holders';
import { stopsOf } from './queue-stops';
import { seesWorkOf, sourceAsSeen, standingFor } from './sight';

export const READ_ONLY_REASON = 'Sluice runs read-only.';
const HISTORY_LENGTH = 50;

/** As a sentence. Acting takes the right to list, too: a preview names the queues around this one. */
export function missingRight(
  { source, queue, access }: Located,
  action: RequestableAction,
): string | undefined {
  const lacking = access.lacks(source.driver.rights(queue, action));
  if (lacking) return `You lack ${describeRight(lacking)}.`;
  return access.listsQueue(source, queue)
    ? undefined
    : `You lack list on ${source.driver.familyOf(queue).plural}.`;
}

function availability(located: Located, action: RequestableAction): Availability {
  const { source, queue, readOnly } = located;
  const barred = readOnly ? READ_ONLY_REASON : missingRight(located, action);
  if (barred) return { allowed: false, reason: barred };
  const refusal = source.driver.refusal(queue, action);
  if (!refusal) return { allowed: true };
  const withTime = refusal.redundant && isStopAction(action);
  return { allowed: false, reason: refusal.reason, ...(withTime && { withTime }) };
}

export function tallyOf(located: Located): Tally | undefined {
  const { source, queue, access } = located;
  if (source.coverage === 'none' || !seesWorkOf(located)) return undefined;
  return source.store.tally(queue.id, access.workScope(source));
}

function countsScopeOf({ source, queue, access }: Located): Queue['countsScope'] {
  const scope = access.workScope(source);
  const seesAll = queue.namespace ? inScope(scope, queue.namespace) : scope === 'all';
  return seesAll && source.covers(queue.namespace) ? 'all' : 'partial';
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
  // Quota totals are the queue's, whoever looks.
  const whole =
    access.workScope(source) === 'all' || source.coverage === 'none' ? tally : source.store.tally(queue.id);
  const quotas = source.driver.quota(queue, whole);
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
  const { state, since, cause, own, inheritedFrom, stoppedBy, progress, warnings } = standingFor(located);
  const tally = tallyOf(located);
  const parents = listed && cohort ? source.driver.cohorts?.parentsOf(queue) : undefined;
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
  return {
    ...describeQueue(located),
    labels: listed ? queue.labels : {},
    settings: listed ? queue.settings : [],
    conditions: listed ? queue.conditions : [],
    quota: withHolders(located, quotaOf(located, tallyOf(located))),
    fairSharing: queue.fairSharing,
    feedsParent: queue.feedsParent,
    blockers: standingFor(located).blockers,
    children: source.store
      .children(queue.id)
      .filter((child) => access.listsQueue(source, child))
      .map(({ id }) => id)
      .sort(),
    history: cluster.actions
      .ofQueue(queue.uid)
      .filter((record) => access.seesAction(source, record))
      .slice(0, HISTORY_LENGTH)
      .map(summarize),
    historyKept: cluster.actions.kept,
  };
}

/** Undefined when there is no such queue for this viewer. */
export function queueRow(
  lens: Lens,
  source: SchedulerSource,
  id: string,
  selector: Requirement[] = [],
): Queue | undefined {
  const queue = source.store.queue(id);
  const shown =
    queue &&
    lens.access.seesQueue(source, queue) &&
    selector.every((one) => lens.access.listsQueue(source, queue) && meets(queue.labels, one));
  return shown ? describeQueue({ ...lens, source, queue }) : undefined;
}

export function sourcesOf(lenses: Lens[]): Source[] {
  return lenses.flatMap(({ cluster, access }) =>
    cluster.sources.map((source) => sourceAsSeen(access, source)),
  );
}

export function totalsOf(lenses: Lens[]): Total[] {
  return lenses.flatMap(({ cluster, access }) =>
    cluster.sources
      .filter(({ absent }) => !absent)
      .map((source) => {
        const { counts: all, withoutQueue } = source.store.total(access.workScope(source));
        const { counts, copies } = withoutRepeats(lenses, source, all);
        const counted = source.coverage !== 'none' && !isNowhere(access.workScope(source));
        return {
          cluster: cluster.name,
          scheduler: source.scheduler.name,
          copies,
          counts: counted ? counts : null,
          withoutQueue: counted && source.knowsAllQueues ? withoutQueue : null,
        };
      }),
  );
}

export function listQueues(lenses: Lens[], selector: Requirement[] = []): QueueList {
  const queues = lenses.flatMap((lens) =>
    lens.cluster.sources.flatMap((source) =>
      [...source.store.queues()]
        .map(({ id }) => id)
        .sort()
        .flatMap((id) => queueRow(lens, source, id, selector) ?? []),
    ),
  );
  return { queues, sources: sourcesOf(lenses), totals: totalsOf(lenses) };
}
