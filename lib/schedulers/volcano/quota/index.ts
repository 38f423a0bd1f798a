import { addAmounts, type Amounts, tidy } from '@/lib/model/common/quantity';
import type { Quota } from '@/lib/model/queues/queue';
import type { Tally } from '@/lib/model/records';
import { within } from '../release';
import type { VolcanoState } from '../state';
import { cascades, subtreeOf } from '../tree';
import type { VolcanoQueue } from '../types';

const NOTHING: Amounts = {};

export function limitOf(
  schedulerState: VolcanoState,
  { capability }: VolcanoQueue,
  resource: string,
): number | null {
  const limit = capability[resource] ?? null;
  const zeroIsUnlimited =
    (resource === 'cpu' || resource === 'memory') && within(schedulerState.release(), 5) !== 'no';
  return limit === 0 && zeroIsUnlimited ? null : limit;
}

function sumsBelow(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
): Record<'reserved' | 'unplaced', Amounts> {
  const { ledger, records } = schedulerState;
  return ledger.below(queue.id, [records, records.revision.queues, cascades(schedulerState)], () =>
    subtreeOf(schedulerState, queue).map(({ id }) => id),
  );
}

/** A parent's use includes its descendants', as Volcano's own figure does. */
export function quotaOf(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  tally: Tally | undefined,
): Quota[] {
  const whole =
    tally && schedulerState.records[cascades(schedulerState) ? 'subtreeTally' : 'tally'](queue.id);
  const booked = whole?.used.get('') ?? {};
  const { reserved, unplaced } = tally
    ? sumsBelow(schedulerState, queue)
    : { reserved: NOTHING, unplaced: NOTHING };
  const pending = whole?.waiting ?? {};
  // The scheduler's own sum also covers the pods beyond a gang's minimum, whose size a PodGroup does not tell.
  const placed = queue.allocated ?? (tally && addAmounts({ ...booked }, reserved, -1));
  const inUse = (amounts: Amounts): string[] => Object.keys(amounts).filter((resource) => amounts[resource]);
  const resources = new Set([
    ...[queue.deserved, queue.capability, queue.guarantee, queue.allocated ?? {}].flatMap(Object.keys),
    ...[booked, pending, unplaced].flatMap(inUse),
  ]);
  resources.delete('pods');
  return [...resources].sort().map((resource) => {
    const used = placed ? (placed[resource] ?? 0) : null;
    // Volcano's `allocated` omits some booked amounts: vGPU memory, and on 1.7 the pods that have yet to start.
    const kept = Math.max(0, reserved[resource] ?? 0, tidy((booked[resource] ?? 0) - (used ?? 0)));
    // Usage that no work accounts for is assumed to be pods that are placed but have not started.
    const unattributed = (used ?? 0) + kept - (booked[resource] ?? 0);
    const waiting = (pending[resource] ?? 0) + Math.max(0, (unplaced[resource] ?? 0) - unattributed);
    const nominal = queue.deserved[resource] ?? null;
    const guarantee = queue.guarantee[resource];
    const withheld = Math.max(guarantee ?? 0, (used ?? 0) + kept);
    return {
      resource,
      used,
      reserved: tally ? kept : null,
      nominal,
      limit: limitOf(schedulerState, queue, resource),
      borrowed: used === null || nominal === null ? null : Math.max(0, tidy(used - nominal)),
      lendable: used === null || nominal === null ? null : Math.max(0, tidy(nominal - withheld)),
      guarantee,
      waiting: tally ? tidy(waiting) : null,
    };
  });
}
