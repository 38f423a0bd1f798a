import type { SchedulerSource } from '@/lib/cluster/source';
import { compareNames, searchWords } from '@/lib/model/common/words';
import { byScarcity } from '@/lib/model/queues/quota';
import {
  type QuotaPool,
  type QuotaQuery,
  quotaQuerySchema,
  type QuotaRow,
  type QuotaTrees,
  quotaTreesSchema,
} from '@/lib/model/queues/quota-tree';
import type { QueueRecord } from '@/lib/model/records';
import type { QuotaBranch, QuotaForest } from '@/lib/schedulers/scheduler';
import { sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { redactedQueueStatus } from '@/lib/viewer/redact';
import { defineView } from '../view';

function grantors({ access }: ViewerContext, source: SchedulerSource): QueueRecord[] {
  return [...source.store.queues()].filter((queue) => !queue.feedsParent && access.seesQueue(source, queue));
}

/** The tree reveals who shares quota with whom, so a tenant gets a flat list of the queues they may see. */
function visible(context: ViewerContext, source: SchedulerSource, branches: QuotaBranch[]): QuotaBranch[] {
  if (context.access.listsQueue(source, { namespace: undefined })) return branches;
  return branches.flatMap(({ children, free, note, ...branch }) => {
    const queue = source.store.queue(branch.id ?? '');
    const seen = queue && context.access.seesQueue(source, queue);
    return [...(seen ? [{ ...branch, children: [] }] : []), ...visible(context, source, children)];
  });
}

/** What matches, with all above and below it. */
function matching(branches: QuotaBranch[], words: string[]): QuotaBranch[] {
  return branches.flatMap((branch) => {
    const left = words.filter((word) => !branch.name.toLowerCase().includes(word));
    if (left.length === 0) return branch;
    const children = matching(branch.children, left);
    return children.length > 0 ? { ...branch, children } : [];
  });
}

function flatten(branches: QuotaBranch[], depth: number = 0): QuotaRow[] {
  return branches.flatMap(({ children, ...row }) => [{ depth, ...row }, ...flatten(children, depth + 1)]);
}

function withState(context: ViewerContext, source: SchedulerSource, row: QuotaRow): QuotaRow {
  const queue = source.store.queue(row.id ?? '');
  return queue ? { ...row, state: redactedQueueStatus({ ...context, source, queue }).state } : row;
}

interface Seen {
  context: ViewerContext;
  source: SchedulerSource;
}

function resourcesOf({ context, source }: Seen): string[] {
  const ofCohorts = context.access.listsQueue(source, { namespace: undefined })
    ? source.driver.quota.cohorts?.resources()
    : [];
  const lines = grantors(context, source).flatMap((queue) => source.driver.quota.ofQueue(queue, undefined));
  return [...lines.map(({ resource }) => resource), ...(ofCohorts ?? [])];
}

/** A pool without a flavor comes last. */
function byFlavor({ flavor: a }: QuotaForest, { flavor: b }: QuotaForest): number {
  return Number(!a) - Number(!b) || compareNames(a ?? '', b ?? '');
}

function poolsOf(
  seen: Seen[],
  resource: string,
  { q, limit }: QuotaQuery,
): Pick<QuotaTrees, 'pools' | 'total'> {
  const words = searchWords(q);
  const pools: QuotaPool[] = [];
  let total = 0;
  for (const { context, source } of seen) {
    const forests = source.driver.quota.trees(resource, source.watches.coverage !== 'none');
    for (const { flavor, roots } of forests.sort(byFlavor)) {
      const wanted = words.filter((word) => !flavor?.toLowerCase().includes(word));
      const all = flatten(matching(visible(context, source, roots), wanted));
      const rows = all.slice(0, Math.max(0, limit - total)).map((row) => withState(context, source, row));
      total += all.length;
      if (rows.length > 0)
        pools.push({ cluster: source.cluster, scheduler: source.scheduler.name, flavor, rows });
    }
  }
  return { pools, total };
}

/** Who lends and who borrows one resource. Unless one is asked for, it is the scarcest that the search finds. */
export function listQuota(contexts: ViewerContext[], query: QuotaQuery): QuotaTrees {
  const seen = contexts.flatMap((context) => context.cluster.sources.map((source) => ({ context, source })));
  const resources = [...new Set(seen.flatMap(resourcesOf))].sort(byScarcity);
  const common = { resources, sources: sourcesOf(contexts) };
  const candidates = query.resource === undefined ? resources : [query.resource];
  for (const resource of candidates.length > 0 ? candidates : [null]) {
    const found = poolsOf(seen, resource ?? '', query);
    if (found.total > 0) return { resource, ...found, ...common };
  }
  return { resource: candidates[0] ?? null, pools: [], total: 0, ...common };
}

export const quotaView = defineView({
  path: '/api/v1/quota',
  summary: 'Who lends and who borrows one resource, as trees',
  query: quotaQuerySchema,
  answer: quotaTreesSchema,
  read: listQuota,
});
