import { addAmounts, type Amounts } from '@/lib/model/quantity';
import type { VolcanoWork } from './types';

/** The sums of a queue's own work that a `Tally` does not keep. */
export interface QueueSums {
  /** PodGroups, finished or not. */
  groups: number;
  reserved: Amounts;
  /** Asked for by admitted work, beyond what it has booked. */
  unplaced: Amounts;
  /** Asked for by pending work whose pods exist already. A Volcano job's do not. */
  pendingPods: Amounts;
}

const noSums = (): QueueSums => ({ groups: 0, reserved: {}, unplaced: {}, pendingPods: {} });
const NONE: Readonly<QueueSums> = noSums();

export class Ledger {
  private readonly byQueue = new Map<string, QueueSums>();

  of(queue: string): Readonly<QueueSums> {
    return this.byQueue.get(queue) ?? NONE;
  }

  /** Adds the work to its queue's sums, or takes it out. */
  count({ queue, group, state, holding, vcjob, requests }: VolcanoWork, sign: 1 | -1): void {
    if (!group) return;
    const sums = this.byQueue.get(queue) ?? noSums();
    sums.groups += sign;
    if (sums.groups > 0) this.byQueue.set(queue, sums);
    else this.byQueue.delete(queue);
    if (state === 'pending' && !vcjob) addAmounts(sums.pendingPods, requests, sign);
    if (state !== 'admitted' || !holding) return;
    addAmounts(sums.reserved, holding.reserved, sign);
    addAmounts(sums.unplaced, holding.unplaced, sign);
  }
}
