// Whose work a budget covers, among the queues that exist now.

import type { Cluster } from '@/lib/cluster/cluster';
import type { Notice } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import { parseQueueId, queueLabel } from '@/lib/model/queues/queue-id';
import type { AccountFilter } from '../requests';
import type { BudgetRule } from '../sheets/budget-list';

export interface Subject {
  queue?: string;
  namespace?: string;
  /** Whose tenants may see it. */
  owner?: string | undefined;
  /** Undefined when it cannot be told. */
  filter?: AccountFilter;
  notices: Notice[];
}

export type SubjectFinder = (rule: BudgetRule) => Subject;

/** A queue goes by its id, with colons or slashes, or by its name: `research`, or `team-a/main`. */
export function subjectsIn(clusters: Cluster[]): SubjectFinder {
  const stores = clusters.flatMap(({ sources }) => sources.map(({ store }) => store));
  const byLabel = new Map<string, Set<string>>();
  for (const { id } of stores.flatMap((store) => [...store.queues()]))
    byLabel.set(queueLabel(id), (byLabel.get(queueLabel(id)) ?? new Set()).add(id));

  return ({ queue, namespace }) => {
    if (!queue) return { namespace, owner: namespace, filter: { namespace: [namespace ?? ''] }, notices: [] };
    const label = namespace && !/[/:]/.test(queue) ? `${namespace}/${queue}` : queue;
    const asId = label.replaceAll('/', ':');
    const isId = clusters.some((cluster) => cluster.sourceOf(asId));
    const ids = [...(byLabel.get(label) ?? (isId ? [asId] : []))].filter(
      (id) => !namespace || parseQueueId(id)?.namespace === namespace,
    );
    const [id] = ids;
    if (ids.length > 1) {
      const message = `"${label}" names ${listed(ids)}. Write one of these in the budgets' file.`;
      return { queue: label, notices: [{ code: 'queueAmbiguous', message }] };
    }
    const where = namespace ? ` in the namespace ${namespace}` : '';
    const missing = { code: 'queueUnknown', message: `Sluice sees no queue "${queue}"${where}.` };
    if (!id) return { queue: label, notices: [missing] };
    // The ledger finds the work of the queues that feed this one by itself, also once they are deleted.
    const below = stores.flatMap((store) => store.descendants(id)).filter(({ feedsParent }) => !feedsParent);
    return {
      queue: id,
      owner: parseQueueId(id)?.namespace,
      filter: { queue: [id, ...below.map((one) => one.id)] },
      notices: stores.some((store) => store.queue(id)) ? [] : [missing],
    };
  };
}
