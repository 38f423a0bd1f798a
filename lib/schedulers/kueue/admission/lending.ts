// Kueue's arithmetic of lending and borrowing, for the console's figures and for replays alike:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/resource_node.go

import { tidy } from '@/lib/model/common/quantity';
import type { TreeNode } from '../quota/cohort-tree';
import type { QuotaSpec } from '../types';

/** Kueue counts in whole numbers: thousandths of a core, and whole units of all else. So sums are exact. */
export function toUnits(resource: string, amount: number): number {
  return Math.ceil(tidy(resource === 'cpu' ? amount * 1000 : amount));
}

export function fromUnits(resource: string, units: number): number {
  return resource === 'cpu' ? units / 1000 : units;
}

/** The quota of one resource of one flavor, at one ClusterQueue or cohort, in units. */
export interface Cell {
  /** Its place in a `Usage`. */
  readonly index: number;
  readonly up: Cell | undefined;
  /** Its own quota, and what those below it lend. */
  readonly capacity: number;
  /** The part of its capacity that it does not lend. Use within it is invisible to its cohort. */
  readonly kept: number;
  /** Its capacity and all that it may borrow. */
  readonly ceiling: number;
  /** What it could take if nothing ran anywhere in its tree. */
  readonly most: number;
}

export type Usage = Float64Array;

export function specIn({ quotas }: TreeNode, flavor: string, resource: string): QuotaSpec | undefined {
  return quotas.find((spec) => spec.flavor === flavor && spec.resource === resource);
}

/** A cell for each of `nodes`, which are a whole tree with parents first. They are numbered from `first`. */
export function cellsOf(nodes: TreeNode[], flavor: string, resource: string, first = 0): Map<TreeNode, Cell> {
  const units = (amount: number): number => toUnits(resource, amount);
  const lentTo = new Map<TreeNode | undefined, number>();
  const sized = nodes.toReversed().map((node) => {
    const spec = specIn(node, flavor, resource);
    const capacity = units(spec?.nominal ?? 0) + (lentTo.get(node) ?? 0);
    const lent = node.parent ? Math.min(capacity, units(spec?.lendingLimit ?? Infinity)) : 0;
    lentTo.set(node.parent, (lentTo.get(node.parent) ?? 0) + lent);
    return {
      node,
      capacity,
      kept: capacity - lent,
      ceiling: capacity + units(spec?.borrowingLimit ?? Infinity),
    };
  });
  const cells = new Map<TreeNode, Cell>();
  for (const { node, capacity, kept, ceiling } of sized.reverse()) {
    const up = node.parent && cells.get(node.parent);
    const most = up ? Math.min(ceiling, kept + up.most) : capacity;
    cells.set(node, { index: first + cells.size, up, capacity, kept, ceiling, most });
  }
  return cells;
}

export function usedIn(usage: Usage, cell: Cell): number {
  return usage[cell.index] ?? 0;
}

/** Negative while it borrows. */
export function unusedIn(usage: Usage, cell: Cell): number {
  return cell.capacity - usedIn(usage, cell);
}

/** What is left of the part that it does not lend. */
export function keptFreeIn(usage: Usage, cell: Cell): number {
  return Math.max(0, cell.kept - usedIn(usage, cell));
}

/** What it can still take, borrowing included. Negative where a quota was cut to below its use. */
export function availableIn(usage: Usage, cell: Cell): number {
  if (cell.up === undefined) return unusedIn(usage, cell);
  return Math.min(cell.ceiling - usedIn(usage, cell), keptFreeIn(usage, cell) + availableIn(usage, cell.up));
}

/** A negative amount gives quota back. */
export function book(usage: Usage, cell: Cell, amount: number): void {
  let change = amount;
  for (let at: Cell | undefined = cell; at !== undefined && change !== 0; at = at.up) {
    const before = usedIn(usage, at);
    usage[at.index] = before + change;
    change = Math.max(0, before + change - at.kept) - Math.max(0, before - at.kept);
  }
}
