import type { WorkRecord } from '../records';

/** The order in which both schedulers serve a queue. */
export function byRank(a: WorkRecord, b: WorkRecord): number {
  if (a.priority !== b.priority) return b.priority - a.priority;
  if (a.rankedAt !== b.rankedAt) return (a.rankedAt ?? '') < (b.rankedAt ?? '') ? -1 : 1;
  return a.uid === b.uid ? 0 : a.uid < b.uid ? -1 : 1;
}

/** How many members of a pending order come before `work`, which need not be among them. */
export function countAhead(members: readonly WorkRecord[], work: WorkRecord): number {
  let [low, high] = [0, members.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (byRank(members[middle] as WorkRecord, work) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
