import type { SchedulerSource } from '@/lib/cluster/source';
import { byScarcity } from '@/lib/model/quota';
import {
  type QuotaPool,
  type QuotaQuery,
  quotaQuerySchema,
  type QuotaRow,
  type QuotaTrees,
  quotaTreesSchema,
} from '@/lib/model/quota-tree';
import type { QueueRecord } from '@/lib/model/records';
import { compareNames, searchWords } from '@/lib/model/words';
import type { QuotaBranch, QuotaForest } from '@/lib/schedulers/scheduler';
import type { Lens } from './lens';
import { sourcesOf } from './queues';
import { standingFor } from './sight';
import { defineView } from './view';

function grantors({ access }: Lens, source: SchedulerSource): QueueRecord[] {
  return [...source.store.queues()].filter((queue) => !queue.feedsParent && access.seesQueue(source, queue));
}

/** A tree tells who shares with whom, so a tenant gets the queues behind their own side by side instead. */
function visible(lens: Lens, source: SchedulerSource, branches: QuotaBranch[]): QuotaBranch[] {
  if (lens.access.listsQueue(source, { namespace: undefined })) return branches;
  return branches.flatMap(({ children, free, note, ...branch }) => {
    const queue = source.store.queue(branch.id ?? '');
    const seen = queue && lens.access.seesQueue(source, queue);
    return [...(seen ? [{ ...branch, children: [] }] : []), ...visible(lens, source, children)];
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

function withState(lens: Lens, source: SchedulerSource, row: QuotaRow): QuotaRow {
  const queue = source.store.queue(row.id ?? '');
  return queue ? { ...row, state: standingFor({ ...lens, source, queue }).state } : row;
}

interface Seen {
  lens: Lens;
  source: SchedulerSource;
}

function resourcesOf({ lens, source }: Seen): string[] {
  const ofCohorts = lens.access.listsQueue(source, { namespace: undefined })
    ? source.driver.cohorts?.resources()
    : [];
  const lines = grantors(lens, source).flatMap((queue) => source.driver.quota(queue, undefined));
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
  for (const { lens, source } of seen) {
    const forests = source.driver.quotaTrees(resource, source.coverage !== 'none');
    for (const { flavor, roots } of forests.sort(byFlavor)) {
      const wanted = words.filter((word) => !flavor?.toLowerCase().includes(word));
      const all = flatten(matching(visible(lens, source, roots), wanted));
      const rows = all.slice(0, Math.max(0, limit - total)).map((row) => withState(lens, source, row));
      total += all.length;
      if (rows.length > 0)
        pools.push({ cluster: source.cluster, scheduler: source.scheduler.name, flavor, rows });
    }
  }
  return { pools, total };
}

/** Who lends and who borrows one resource. Unless one is asked for, it is the scarcest that the search finds. */
export function listQuota(lenses: Lens[], query: QuotaQuery): QuotaTrees {
  const seen = lenses.flatMap((lens) => lens.cluster.sources.map((source) => ({ lens, source })));
  const resources = [...new Set(seen.flatMap(resourcesOf))].sort(byScarcity);
  const common = { resources, sources: sourcesOf(lenses) };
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
