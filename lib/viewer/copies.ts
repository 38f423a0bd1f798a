import type { SchedulerSource } from '@/lib/cluster/source';
import type { SourceData } from '@/lib/cluster/source-parts';
import type { Total } from '@/lib/model/queues/queue';
import type { Dispatch } from '@/lib/model/queues/worker';
import { inScope, type WorkRecord } from '@/lib/model/records';
import { addSums, noSums, type WorkSums } from '@/lib/model/workloads/gpus';
import type { ViewerContext } from './context';

/** Where a workload was sent, or its original. Both belong to the viewer's own job, so nothing is redacted. */
export function dispatchOf(source: SchedulerSource, work: WorkRecord): Dispatch {
  const original = source.copies.originalOf(work);
  const copies = source.copies
    .copiesOf(work)
    .map((copy) => ({ cluster: copy.source.cluster, uid: copy.work.uid }));
  return {
    placement: source.driver.dispatcher?.placementOf(work),
    copyOf: work.isCopy ? { cluster: original?.source.cluster, uid: original?.work.uid } : undefined,
    copies: copies.length > 0 ? copies : undefined,
  };
}

function showsWorkOf(contexts: ViewerContext[], source: SourceData, namespace: string): boolean {
  const context = contexts.find(({ cluster }) => cluster.name === source.cluster);
  return (
    context !== undefined &&
    source.watches.coverage !== 'none' &&
    inScope(context.access.workScope(source), namespace)
  );
}

/** Whether it is a copy of work that the same response already includes. */
export function isRepeat(contexts: ViewerContext[], source: SchedulerSource, work: WorkRecord): boolean {
  const original = work.isCopy && source.copies.originalOf(work);
  return Boolean(original && showsWorkOf(contexts, original.source, work.namespace));
}

/** A source's sums without the copies that `isRepeat` finds, and the sums of those by manager. */
export function withoutRepeats(
  contexts: ViewerContext[],
  source: SchedulerSource,
  all: WorkSums,
): WorkSums & Pick<Total, 'copies' | 'copiedGpus'> {
  const sums = addSums(noSums(), all);
  const copies = new Map<string, WorkSums>();
  for (const manager of contexts.flatMap(({ cluster }) => cluster.sources)) {
    for (const [namespace, part] of source.copies.countsIn(source, manager)) {
      if (![source, manager].every((one) => showsWorkOf(contexts, one, namespace))) continue;
      copies.set(manager.cluster, addSums(copies.get(manager.cluster) ?? noSums(), part));
      addSums(sums, part, -1);
    }
  }
  const byManager = (figure: keyof WorkSums): Total['copies'] =>
    copies.size > 0 ? Object.fromEntries([...copies].map(([name, part]) => [name, part[figure]])) : undefined;
  return { ...sums, copies: byManager('counts'), copiedGpus: byManager('gpus') };
}
