import { remembered } from '@/lib/model/common/intern';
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

  count(amounts: Amounts, sign: 1 | -1): void {
    if (Object.keys(amounts).length === 0) return;
    const count = (this.counts.get(amounts) ?? 0) + sign;
    if (count > 0) this.counts.set(amounts, count);
    else this.counts.delete(amounts);
    this.kept = undefined;
  }
}

export class Ledger {
  private readonly byQueue = new Map<string, { groups: number } & Record<keyof QueueSums, Sum>>();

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
    sums.reserved.count(holding.reserved, sign);
    sums.unplaced.count(holding.unplaced, sign);
  }
}
