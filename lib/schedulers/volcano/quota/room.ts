// The limits that Volcano holds work to: a queue's capability and its ancestors', its share, and the nodes.

import { remembered } from '@/lib/model/common/intern';
import { addAmounts, type Amounts, tidy } from '@/lib/model/common/quantity';
import type { Quota } from '@/lib/model/queues/queue';
import { mostTelling, type Shortage } from '@/lib/schedulers/shared/why';
import type { Holding } from '../read/holding';
import type { VolcanoState } from '../state';
import { ancestorsOf, limitsFollowTree } from '../tree';
import type { VolcanoQueue } from '../types';
import { limitOf, quotaOf } from '.';
import { weightedShares } from './shares';

// A node lists these for each card, if at all, and the scheduler leaves them out of its sums.
const NOT_ON_NODES = /^(volcano\.sh\/vgpu-(memory|cores)|deviceclass\/)/;

/** A shortage, and where it lies. */
export type Limit = Shortage &
  ({ of: 'queue'; queue: VolcanoQueue } | { of: 'cluster' | 'unguaranteed' | 'node' | 'share' });

export function shortageOf(needs: Amounts, room: (resource: string) => number | null): Shortage | undefined {
  return mostTelling(
    Object.entries(needs)
      .map(([resource, needed]) => ({ resource, needed, there: room(resource) ?? Infinity }))
      .filter(({ needed, there }) => needed > 0 && needed > there),
  );
}

/** The queue, and those above it whose capability may bind it. */
export function boundBy(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoQueue[] {
  if (schedulerState.plugins()?.quota === 'none') return [];
  return [queue, ...(limitsFollowTree(schedulerState) === 'no' ? [] : ancestorsOf(schedulerState, queue))];
}

function inQueues(
  queues: VolcanoQueue[],
  needs: Amounts,
  room: (queue: VolcanoQueue, resource: string) => number | null,
): Limit | undefined {
  for (const queue of queues) {
    const shortage = shortageOf(needs, (resource) => room(queue, resource));
    if (shortage) return { ...shortage, of: 'queue', queue };
  }
  return undefined;
}

/** If the pod fits no node size, the shortage on the size that comes closest. */
function onNoNode(
  pod: Amounts,
  sizes: Amounts[],
  counts: (resource: string) => boolean,
): Shortage | undefined {
  let best: Shortage | undefined;
  for (const size of sizes) {
    const shortage = shortageOf(pod, (resource) => (counts(resource) ? (size[resource] ?? 0) : null));
    if (!shortage) return undefined;
    if (!best || shortage.there / shortage.needed > best.there / best.needed) best = shortage;
  }
  return best;
}

/** What would keep the gang from starting even if nothing else ran. */
export function lastingLimit(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  { least, pods }: Holding,
): Limit | undefined {
  const inQueue = inQueues(boundBy(schedulerState, queue), least, (one, resource) =>
    limitOf(schedulerState, one, resource),
  );
  const hardware = schedulerState.hardware();
  if (inQueue || !hardware) return inQueue;
  // Where the queue has quota for what no node offers, an autoscaler is expected to add such nodes.
  const counts = (resource: string): boolean =>
    !NOT_ON_NODES.test(resource) &&
    Boolean(hardware.total[resource] || !(queue.capability[resource] || queue.deserved[resource]));
  const inCluster = shortageOf(least, (resource) =>
    counts(resource) ? (hardware.total[resource] ?? 0) : null,
  );
  if (inCluster) return { ...inCluster, of: 'cluster' };
  for (const choices of pods) {
    const shortages = choices.map((pod) => onNoNode(pod, hardware.sizes, counts));
    if (shortages[0] && shortages.every(Boolean)) return { ...shortages[0], of: 'node' };
  }
  return undefined;
}

/** How much is free at one moment. It remembers what it works out. */
export class Room {
  private readonly quotas = new Map<VolcanoQueue, Quota[]>();
  private readonly booked = new Map<VolcanoQueue, Amounts>();
  private readonly demands = new Map<string, Map<VolcanoQueue, number>>();
  private readonly shares = new Map<string, Map<VolcanoQueue, number>>();
  private cluster: { guaranteed: Amounts; placed: Amounts; reserved: Amounts } | undefined;

  constructor(private readonly schedulerState: VolcanoState) {}

  /** Reservations count against work that has yet to be let in, but not against the pods of admitted work. */
  inCapability(queue: VolcanoQueue, needs: Amounts, admitted: boolean): Limit | undefined {
    return inQueues(boundBy(this.schedulerState, queue), needs, (one, resource) => {
      const limit = limitOf(this.schedulerState, one, resource);
      return limit === null ? null : tidy(limit - this.taken(one, resource, admitted));
    });
  }

  /** Other queues' guarantees are withheld even while those are idle. */
  besideGuarantees(queue: VolcanoQueue, needs: Amounts, admitted: boolean): Limit | undefined {
    if (this.schedulerState.plugins()?.quota === 'none' || limitsFollowTree(this.schedulerState) === 'yes')
      return undefined;
    const shortage = shortageOf(needs, (resource) => {
      const [total, withheld] = [this.total(resource), this.withheldFrom(queue, resource)];
      return total && withheld > 0 ? tidy(total - withheld - this.taken(queue, resource, admitted)) : null;
    });
    return shortage && { ...shortage, of: 'unguaranteed' };
  }

  /** Only where other queues' demand makes the share less than the cluster. */
  inShare(queue: VolcanoQueue, needs: Amounts): Limit | undefined {
    if ((this.schedulerState.plugins()?.quota ?? 'proportion') !== 'proportion') return undefined;
    const shortage = shortageOf(needs, (resource) => {
      const total = this.total(resource);
      const share = total ? this.shareOf(queue, resource) : total;
      const isShared = share < total && this.isContested(queue, { [resource]: 1 });
      return isShared ? tidy(share - this.taken(queue, resource, true)) : null;
    });
    return shortage && { ...shortage, of: 'share' };
  }

  /** Counts only Volcano's pods, so the real shortage may be larger. */
  inCluster(needs: Amounts, admitted: boolean): Limit | undefined {
    if (!this.schedulerState.hardware()) return undefined;
    const { placed, reserved } = this.sums();
    const shortage = shortageOf(needs, (resource) =>
      NOT_ON_NODES.test(resource)
        ? null
        : tidy(this.total(resource) - (placed[resource] ?? 0) - (admitted ? 0 : (reserved[resource] ?? 0))),
    );
    return shortage && { ...shortage, of: 'cluster' };
  }

  /** Whether the queue's usage exceeds what its work accounts for by at least `amounts`. */
  hasUnattributed(queue: VolcanoQueue, amounts: Amounts): boolean {
    const { records } = this.schedulerState;
    const booked = remembered(this.booked, queue, () => records.subtreeTally(queue.id).used.get('') ?? {});
    return !shortageOf(amounts, (resource) =>
      tidy(this.taken(queue, resource, false) - (booked[resource] ?? 0)),
    );
  }

  /** Whether another queue holds or wants any of these resources. */
  isContested(queue: VolcanoQueue, needs: Amounts): boolean {
    return Object.keys(needs).some((resource) => {
      const demands = this.demandsFor(resource);
      return demands.size > Number(demands.has(queue));
    });
  }

  shareOf(queue: VolcanoQueue, resource: string): number {
    return remembered(this.shares, resource, () => this.divide(resource)).get(queue) ?? 0;
  }

  private total(resource: string): number {
    return NOT_ON_NODES.test(resource) ? 0 : (this.schedulerState.hardware()?.total[resource] ?? 0);
  }

  private taken(queue: VolcanoQueue, resource: string, admitted: boolean): number {
    const { schedulerState } = this;
    const quotas = remembered(this.quotas, queue, () =>
      quotaOf(schedulerState, queue, schedulerState.records.tally(queue.id)),
    );
    const { used, reserved } = quotas.find((quota) => quota.resource === resource) ?? {};
    return (used ?? 0) + (admitted ? 0 : (reserved ?? 0));
  }

  private withheldFrom(queue: VolcanoQueue, resource: string): number {
    return tidy((this.sums().guaranteed[resource] ?? 0) - (queue.guarantee[resource] ?? 0));
  }

  /** A parent's `allocated` has its descendants' in it. */
  private placedIn(queue: VolcanoQueue): Amounts {
    const { schedulerState } = this;
    if (queue.allocated && schedulerState.records.children(queue.id).length === 0) return queue.allocated;
    const booked = schedulerState.records.tally(queue.id).used.get('') ?? {};
    return addAmounts({ ...booked }, schedulerState.ledger.of(queue.id).reserved, -1);
  }

  private sums(): NonNullable<Room['cluster']> {
    if (this.cluster) return this.cluster;
    const sums = (this.cluster = { guaranteed: {}, placed: {}, reserved: {} });
    for (const queue of this.schedulerState.records.queues()) {
      addAmounts(sums.guaranteed, queue.guarantee);
      addAmounts(sums.placed, this.placedIn(queue));
      addAmounts(sums.reserved, this.schedulerState.ledger.of(queue.id).reserved);
    }
    return sums;
  }

  /** What the pods of each queue that has any ask for, placed or not. */
  private demandsFor(resource: string): Map<VolcanoQueue, number> {
    const { records, ledger } = this.schedulerState;
    return remembered(this.demands, resource, () => {
      const demands = [...records.queues()].map((queue) => {
        const { reserved, unplaced, pendingPods } = ledger.of(queue.id);
        const parts = [this.placedIn(queue), reserved, unplaced, pendingPods];
        return [queue, parts.reduce((sum, amounts) => sum + (amounts[resource] ?? 0), 0)] as const;
      });
      return new Map(demands.filter(([, demand]) => demand > 0));
    });
  }

  private divide(resource: string): Map<VolcanoQueue, number> {
    const total = this.total(resource);
    const demands = [...this.demandsFor(resource)];
    const claims = demands.map(([queue, asked]) => ({
      weight: queue.weight,
      demand: Math.min(
        asked,
        limitOf(this.schedulerState, queue, resource) ?? Infinity,
        total - this.withheldFrom(queue, resource),
      ),
      guarantee: queue.guarantee[resource] ?? 0,
    }));
    const shares = weightedShares(total, claims);
    return new Map(demands.map(([queue], index) => [queue, tidy(shares[index] ?? 0)]));
  }
}
