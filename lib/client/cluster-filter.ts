import type { QueueList, Total } from '@/lib/model/queues/queue';
import { addCounts, type Counts } from '@/lib/model/vocabulary';

/** A source's counts, plus its copies of work from manager clusters that are not in `shown`. */
export function countsBeside(
  { counts, copies = {} }: Pick<Total, 'counts' | 'copies'>,
  shown: readonly string[],
): Counts | null {
  const unmatched = Object.entries(copies).filter(([manager]) => !shown.includes(manager));
  return counts && unmatched.reduce((sum, [, part]) => addCounts(sum, part), { ...counts });
}

/** The list as if Sluice showed only these clusters. An empty `clusters` means all. */
export function inClusters(list: QueueList, clusters: readonly string[]): QueueList {
  if (clusters.length === 0) return list;
  const chosen = ({ cluster }: { cluster: string }): boolean => clusters.includes(cluster);
  return {
    queues: list.queues.filter(chosen),
    sources: list.sources.filter(chosen),
    totals: list.totals.filter(chosen).map((total) => ({
      ...total,
      counts: countsBeside(total, clusters),
      gpus: countsBeside({ counts: total.gpus, copies: total.copiedGpus }, clusters),
      copies: undefined,
      copiedGpus: undefined,
    })),
  };
}
