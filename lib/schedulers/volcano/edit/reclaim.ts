// What Volcano's `reclaim` action would take. It works node by node, so this is by the cluster's sums alone.

import { addAmounts, type Amounts, tidy } from '@/lib/model/common/quantity';
import { byRank } from '@/lib/model/workloads/pending-order';
import type { Excess } from '@/lib/schedulers/editor';
import { heldOf, type Overuse, workBeyond } from '@/lib/schedulers/shared/excess';
import { quotaOf } from '../quota';
import { Room } from '../quota/room';
import { beyond } from '../read/holding';
import { isShut } from '../read/queue';
import { ROOT_QUEUE } from '../resources';
import type { VolcanoState } from '../state';
import type { VolcanoQueue, VolcanoWork } from '../types';

export class Reclaim {
  private readonly room: Room;
  private readonly leaves: VolcanoQueue[];
  private readonly claimants = new Map<string, string[]>();

  constructor(private readonly state: VolcanoState) {
    const { records } = state;
    this.room = new Room(state);
    this.leaves = [...records.queues()].filter(
      ({ id, name }) => name !== ROOT_QUEUE && records.children(id).length === 0,
    );
  }

  /** Beyond its capability, and beyond its share where that is set or can be reclaimed. */
  excessOf(queue: VolcanoQueue): Excess<VolcanoWork> {
    const { records } = this.state;
    const overuses = this.overuses(queue);
    if (overuses.length === 0) return { queue: queue.id, work: [], by: [] };
    const work = [queue, ...records.descendants(queue.id)].flatMap(({ id }) => records.workOf(id));
    const isOpen = this.state.plugins()?.reclaims && queue.reclaimable && this.leaves.includes(queue);
    const by = isOpen ? overuses.flatMap(({ resource }) => this.claimantsOf(resource)) : [];
    return {
      queue: queue.id,
      work: workBeyond(work, overuses),
      by: [...new Set(by)].filter((id) => id !== queue.id),
    };
  }

  /** Each waiting gang that has room in its queue's share and none on the nodes takes the excess of others. */
  foretell(): { starts: VolcanoWork[]; preempted: VolcanoWork[] } {
    const found = { starts: [] as VolcanoWork[], preempted: [] as VolcanoWork[] };
    const { records, plugins, hardware } = this.state;
    const total = hardware()?.total;
    if (!plugins()?.reclaims || !total) return found;
    const free = this.leaves.reduce((left, queue) => addAmounts(left, this.placedIn(queue), -1), {
      ...total,
    });
    let exposed = this.leaves
      .map((queue) => this.excessOf(queue))
      .flatMap(({ work, by }) => (by.length > 0 ? work : []));
    for (const queue of exposed.length > 0 ? this.leaves.filter(({ phase }) => !isShut(phase)) : []) {
      const placed = this.placedIn(queue);
      for (const work of records
        .workOf(queue.id)
        .filter((one) => this.needsOf(one))
        .sort(byRank)) {
        const needs = this.needsOf(work) ?? {};
        const lacking = beyond(needs, free);
        const isOwed = (resource: string): boolean =>
          (placed[resource] ?? 0) + (needs[resource] ?? 0) <= (this.shareOf(queue, resource) ?? 0);
        const short = Object.keys(lacking);
        if (short.length === 0 || !short.every(isOwed) || this.room.inCapability(queue, needs, true))
          continue;
        const wanted = short.map((resource) => ({ flavor: '', resource, amount: lacking[resource] ?? 0 }));
        const victims = workBeyond(
          exposed.filter((one) => one.queue !== queue.id),
          wanted,
        );
        if (wanted.some((want) => victims.reduce((sum, one) => sum + heldOf(one, want), 0) < want.amount))
          continue;
        exposed = exposed.filter((one) => !victims.includes(one));
        for (const { booked } of victims) addAmounts(free, booked?.[0]?.[1] ?? {});
        addAmounts(free, needs, -1);
        addAmounts(placed, needs);
        found.starts.push(work);
        found.preempted.push(...victims);
      }
    }
    return found;
  }

  private needsOf({ state, detail, holding }: VolcanoWork): Amounts | undefined {
    return state === 'pending'
      ? holding?.least
      : state === 'admitted' && detail === 'Inqueue'
        ? holding?.next
        : undefined;
  }

  private placedIn(queue: VolcanoQueue): Amounts {
    const lines = quotaOf(this.state, queue, this.state.records.tally(queue.id));
    return Object.fromEntries(lines.map(({ resource, used }) => [resource, used ?? 0]));
  }

  private shareOf(queue: VolcanoQueue, resource: string): number | undefined {
    const { plugins, hardware } = this.state;
    if (plugins()?.quota === 'capacity') return queue.deserved[resource];
    const isShared = plugins()?.quota === 'proportion' && plugins()?.reclaims && hardware()?.total[resource];
    return isShared ? this.room.shareOf(queue, resource) : undefined;
  }

  private overuses(queue: VolcanoQueue): Overuse[] {
    return quotaOf(this.state, queue, this.state.records.tally(queue.id))
      .map(({ resource, used, limit }) => {
        const entitled = Math.min(limit ?? Infinity, this.shareOf(queue, resource) ?? Infinity);
        return { flavor: '', resource, amount: tidy((used ?? 0) - entitled) };
      })
      .filter(({ amount }) => amount > 0);
  }

  private claimantsOf(resource: string): string[] {
    const isOwed = (queue: VolcanoQueue): boolean =>
      (this.shareOf(queue, resource) ?? 0) > (this.placedIn(queue)[resource] ?? 0);
    const ids = this.claimants.get(resource) ?? this.leaves.filter(isOwed).map(({ id }) => id);
    this.claimants.set(resource, ids);
    return ids;
  }
}
