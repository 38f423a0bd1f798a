import { remembered } from '@/lib/model/common/intern';
import { MultiMap } from '@/lib/model/common/multimap';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { VolcanoWork } from '../types';

/** The sums of a queue's own work that a `Tally` does not keep. */
export interface QueueSums {
  reserved: Amounts;
  /** Asked for by admitted work, beyond what it has booked. */
  unplaced: Amounts;
  /** Asked for by pending work whose pods exist already. A Volcano job's do not. */
  pendingPods: Amounts;
}

/** Counts shared Amounts objects instead of keeping a running sum, which one huge value would make imprecise. */
class Sum {
  private readonly counts = new Map<Amounts, number>();
  private kept: Amounts | undefined;

  get total(): Amounts {
    return (this.kept ??= [...this.counts].reduce(
      (total, [amounts, count]) => addAmounts(total, amounts, count),
      {},
    ));
  }

  include(other: Sum | undefined): void {
    for (const [amounts, count] of other?.counts ?? []) this.count(amounts, count);
  }

  count(amounts: Amounts, times: number): void {
    if (Object.keys(amounts).length === 0) return;
    const count = (this.counts.get(amounts) ?? 0) + times;
    if (count > 0) this.counts.set(amounts, count);
    else this.counts.delete(amounts);
    this.kept = undefined;
  }
}

type HeldSums = Record<'reserved' | 'unplaced', Sum>;

export class Ledger {
  private readonly byQueue = new Map<string, { groups: number } & Record<keyof QueueSums, Sum>>();

  /** Kept up after their first use, because every change reaches the root, and summing its whole tree is costly. */
  private subtrees:
    { tree: readonly unknown[]; of: Map<string, HeldSums>; above: MultiMap<string, HeldSums> } | undefined;

  /** The sums of a queue and those below it. `tree` must differ whenever `members` would. */
  below(id: string, tree: readonly unknown[], members: () => string[]): Omit<QueueSums, 'pendingPods'> {
    if (!this.subtrees?.tree.every((part, index) => part === tree[index]))
      this.subtrees = { tree, of: new Map(), above: new MultiMap() };
    const { of, above } = this.subtrees;
    const { reserved, unplaced } = remembered(of, id, () => {
      const sums = { reserved: new Sum(), unplaced: new Sum() };
      for (const member of members()) {
        above.add(member, sums);
        sums.reserved.include(this.byQueue.get(member)?.reserved);
        sums.unplaced.include(this.byQueue.get(member)?.unplaced);
      }
      return sums;
    });
    return { reserved: reserved.total, unplaced: unplaced.total };
  }

  /** How many PodGroups the queue has, finished or not. */
  groupsIn(queue: string): number {
    return this.byQueue.get(queue)?.groups ?? 0;
  }

  of(queue: string): Readonly<QueueSums> {
    const { reserved, unplaced, pendingPods } = this.byQueue.get(queue) ?? {};
    return {
      reserved: reserved?.total ?? {},
      unplaced: unplaced?.total ?? {},
      pendingPods: pendingPods?.total ?? {},
    };
  }

  /** Adds the work to its queue's sums, or takes it out. */
  count({ queue, group, state, holding, vcjob, requests }: VolcanoWork, sign: 1 | -1): void {
    if (!group) return;
    const sums = remembered(this.byQueue, queue, () => ({
      groups: 0,
      reserved: new Sum(),
      unplaced: new Sum(),
      pendingPods: new Sum(),
    }));
    sums.groups += sign;
    if (sums.groups === 0) this.byQueue.delete(queue);
    if (state === 'pending' && !vcjob) sums.pendingPods.count(requests, sign);
    if (state !== 'admitted' || !holding) return;
    for (const { reserved, unplaced } of [sums, ...(this.subtrees?.above.get(queue) ?? [])]) {
      reserved.count(holding.reserved, sign);
      unplaced.count(holding.unplaced, sign);
    }
  }
}
