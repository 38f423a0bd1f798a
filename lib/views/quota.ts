import type { SchedulerSource } from '@/lib/cluster/source';
import { byScarcity } from '@/lib/model/quota';
import type { QuotaPool, QuotaQuery, QuotaRow, QuotaTrees } from '@/lib/model/quota-tree';
import type { QueueRecord } from '@/lib/model/records';
import { searchWords } from '@/lib/model/words';
import type { QuotaBranch } from '@/lib/schedulers/scheduler';
import type { Lens } from './lens';
import { sourcesOf } from './queues';
import { standingFor } from './sight';

function grantors({ access }: Lens, source: SchedulerSource): QueueRecord[] {
  return [...source.store.queues()].filter((queue) => !queue.feedsParent && access.seesQueue(source, queue));
}

/** A tree tells who shares with whom, so a tenant gets the queues behind their own side by side instead. */
function visible(lens: Lens, source: SchedulerSource, branches: QuotaBranch[]): QuotaBranch[] {
  if (lens.access.listsQueue(source, { namespace: undefined })) return branches;
  return branches.flatMap(({ children, free, ...branch }) => {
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

/** Who lends and who borrows one resource. */
export function listQuota(lenses: Lens[], { resource: asked, q, limit }: QuotaQuery): QuotaTrees {
  const seen = lenses.flatMap((lens) => lens.cluster.sources.map((source) => ({ lens, source })));
  const lines = seen.flatMap(({ lens, source }) =>
    grantors(lens, source).flatMap((queue) => source.driver.quota(queue, undefined)),
  );
  const resources = [...new Set(lines.map((line) => line.resource))].sort(byScarcity);
  const resource = asked ?? resources[0];
  const words = searchWords(q);
  const pools: QuotaPool[] = [];
  let total = 0;

  for (const { lens, source } of seen) {
    const forests = resource ? source.driver.quotaTrees(resource, source.coverage !== 'none') : [];
    for (const { flavor, roots } of forests.sort((a, b) => (a.flavor ?? '').localeCompare(b.flavor ?? ''))) {
      const wanted = words.filter((word) => !flavor?.toLowerCase().includes(word));
      const all = flatten(matching(visible(lens, source, roots), wanted));
      const rows = all.slice(0, Math.max(0, limit - total)).map((row) => withState(lens, source, row));
      total += all.length;
      if (rows.length > 0)
        pools.push({ cluster: source.cluster, scheduler: source.scheduler.name, flavor, rows });
    }
  }
  return { resource: resource ?? null, resources, pools, total, sources: sourcesOf(lenses) };
}
