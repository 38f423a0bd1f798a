import { tidy } from '@/lib/model/quantity';
import type { Quota } from '@/lib/model/queue';
import type { Tally } from '@/lib/model/records';
import { within } from './release';
import { cascades } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

export function limitOf(world: VolcanoWorld, { capability }: VolcanoQueue, resource: string): number | null {
  const limit = capability[resource] ?? null;
  const zeroIsUnlimited =
    (resource === 'cpu' || resource === 'memory') && within(world.release(), 5) !== 'no';
  return limit === 0 && zeroIsUnlimited ? null : limit;
}

/** A parent's use includes its descendants', as Volcano's own figure does. */
export function quotaOf(world: VolcanoWorld, queue: VolcanoQueue, tally: Tally | undefined): Quota[] {
  const whole = tally && cascades(world) ? world.records.subtreeTally(queue.id) : tally;
  const booked = whole?.used.get('') ?? {};
  const waiting = whole?.waiting ?? {};
  // The scheduler's sum covers placed pods. Work that is admitted but not yet placed makes up the difference.
  const placed = queue.allocated ?? (tally && booked);
  const resources = new Set(
    [queue.deserved, queue.capability, queue.guarantee, placed ?? {}, waiting].flatMap(Object.keys),
  );
  resources.delete('pods');
  return [...resources].sort().map((resource) => {
    const used = placed ? (placed[resource] ?? 0) : null;
    const nominal = queue.deserved[resource] ?? null;
    return {
      resource,
      used,
      reserved: tally ? Math.max(0, tidy((booked[resource] ?? 0) - (used ?? 0))) : null,
      nominal,
      limit: limitOf(world, queue, resource),
      borrowed: used === null || nominal === null ? null : Math.max(0, tidy(used - nominal)),
      lendable: nominal === null ? null : Math.max(0, tidy(nominal - (queue.guarantee[resource] ?? 0))),
      waiting: tally ? (waiting[resource] ?? 0) : null,
    };
  });
}
