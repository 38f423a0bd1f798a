// Works out the resources that a PodGroup holds now. Queue usage, usage by namespace and what an action frees are all
// sums of this. It follows the scheduler's accounting:
// https://github.com/volcano-sh/volcano/blob/v1.16.0-alpha.1/pkg/scheduler/plugins/proportion/proportion.go

import { memoized } from '@/lib/model/common/intern';
import { addAmounts, type Amounts, tidy } from '@/lib/model/common/quantity';

/** Pods that are alike, and have not ended. */
export interface PodSet {
  count: number;
  each: Amounts;
  /** How many of them run, where the job tells. */
  running?: number | undefined;
}

export interface GroupCounts {
  phase: string;
  minMember: number;
  minResources: Amounts;
  running: number;
  succeeded: number;
  failed: number;
}

export interface Holding {
  /** `reserved`, and the requests of its pods that are on nodes. */
  booked: Amounts;
  /** The part of `minResources` that Volcano keeps for it, and that no placed pod has taken up. */
  reserved: Amounts;
  /** What its other pods ask for, beyond `booked`. */
  unplaced: Amounts;
  /** What must be free for more of it to start: the rest of the gang, or else one pod. */
  next: Amounts;
  /** The least with which its gang can start. Empty once it has. */
  least: Amounts;
  /** Pods, of which at least one from each list must fit a node for the gang to start. */
  pods: Amounts[][];
}

const sharedHolding = memoized(workOutHolding);

export function totalOf(sets: PodSet[]): Amounts {
  return sets.reduce((total, { count, each }) => addAmounts(total, each, count), {});
}

/** How far `amounts` goes beyond `others`, in the resources where it does. */
export function beyond(amounts: Amounts, others: Amounts): Amounts {
  return Object.fromEntries(
    Object.entries(amounts)
      .map(([resource, amount]) => [resource, tidy(amount - (others[resource] ?? 0))] as const)
      .filter(([, amount]) => amount > 0),
  );
}

function atLeast(amounts: Amounts, others: Amounts): Amounts {
  return addAmounts(beyond(amounts, others), others);
}

/** The first `wanted` pods: those that are known to run, then the others in their order. */
export function first(sets: PodSet[], wanted: number): PodSet[] {
  let left = Math.max(0, wanted);
  const take = (most: number): number => {
    const taken = Math.min(left, most);
    left -= taken;
    return taken;
  };
  const running = sets.map(({ count, running = 0 }) => take(Math.min(count, running)));
  return sets.map(({ count, each }, index) => {
    const known = running[index] ?? 0;
    return { each, count: known + take(count - known) };
  });
}

/** Whichever pods make up the gang, they ask for no less than this. */
function cheapest(sets: PodSet[], wanted: number): Amounts {
  return Object.fromEntries(
    Object.keys(totalOf(sets)).map((resource) => {
      const ascending = sets
        .map(({ count, each }) => ({ count, each }))
        .sort((a, b) => (a.each[resource] ?? 0) - (b.each[resource] ?? 0));
      return [resource, totalOf(first(ascending, wanted))[resource] ?? 0];
    }),
  );
}

/** Without the owner's pod templates, models the gang as `minMember` pods that share `minResources` equally. */
export function gangAsPods({ minMember, minResources }: GroupCounts): PodSet {
  const count = Math.max(1, minMember);
  const each = Object.entries(minResources).map(([resource, amount]) => [resource, amount / count] as const);
  return { count, each: Object.fromEntries(each) };
}

/** `sized` says that each of the sets' pods is one real pod, and so must fit one node. */
export function holdingOf(group: GroupCounts, sets: PodSet[], sized: boolean): Holding {
  return sharedHolding([group, sets, sized]);
}

function workOutHolding([group, sets, sized]: Parameters<typeof holdingOf>): Holding {
  const { phase, minMember, minResources, running, succeeded, failed } = group;
  const lacking = Math.max(1, minMember) - succeeded - failed;
  // A pod that is pulling its image is placed but not counted in the status. Running means the whole gang is placed.
  const onNodes = phase === 'Running' ? Math.max(running, lacking) : phase === 'Pending' ? 0 : running;
  const placed = beyond(totalOf(first(sets, onNodes)), {});
  const reserves = phase === 'Inqueue' || (phase === 'Running' && onNodes >= Math.max(1, minMember));
  const reserved = reserves ? beyond(minResources, placed) : {};
  const booked = addAmounts({ ...placed }, reserved);
  const started = phase === 'Running' || phase === 'Completed';
  const present = sets.filter(({ count }) => count > 0);
  const needsAll = lacking >= present.reduce((sum, { count }) => sum + count, 0);
  const pods = present.map(({ each }) => each);
  return {
    booked,
    reserved,
    unplaced: beyond(totalOf(sets), booked),
    next: beyond(totalOf(first(sets, Math.max(lacking, onNodes + 1))), placed),
    least: started ? {} : atLeast(cheapest(sets, lacking), minResources),
    pods: started || !sized || pods.length === 0 ? [] : needsAll ? pods.map((pod) => [pod]) : [pods],
  };
}
