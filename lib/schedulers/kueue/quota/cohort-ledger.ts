import { remembered } from '@/lib/model/common/intern';
import {
  availableIn,
  book,
  type Cell,
  cellsOf,
  fromUnits,
  specIn,
  toUnits,
  unusedIn,
  type Usage,
} from '../admission/lending';
import type { QuotaSpec } from '../types';
import { rootOf, subtreeOf, type TreeNode } from './cohort-tree';

export interface Headroom {
  /** What it can still take now, borrowing included. */
  free: number;
  /** What it could take if nothing ran anywhere in its tree. */
  most: number;
}

/** The present figures for one resource of one flavor, across the trees, by the admission model's arithmetic. */
export class Ledger {
  private readonly cells = new Map<TreeNode, Map<TreeNode, Cell>>();
  private readonly usages = new Map<TreeNode, Usage>();

  constructor(
    private readonly flavor: string,
    private readonly resource: string,
    /** What a ClusterQueue's work has booked, admitted or not. */
    private readonly booked: (queueId: string) => number,
  ) {}

  forgetUsage(): void {
    this.usages.clear();
  }

  specOf(node: TreeNode): QuotaSpec | undefined {
    return specIn(node, this.flavor, this.resource);
  }

  /** The most that it lends to its parent. */
  lendable(node: TreeNode): number {
    return this.figure(node, ({ capacity, kept }) => capacity - kept);
  }

  /** The part of `lendable` that the node is not using itself. */
  lendableNow(node: TreeNode): number {
    return this.figure(node, (cell) =>
      Math.min(cell.capacity - cell.kept, unusedIn(this.usageAround(node), cell)),
    );
  }

  borrowed(node: TreeNode): number {
    return node.parent ? this.figure(node, (cell) => -unusedIn(this.usageAround(node), cell)) : 0;
  }

  free(node: TreeNode): number {
    return this.figure(node, (cell) => availableIn(this.usageAround(node), cell));
  }

  /** How far its use lies beyond all that it can have. */
  overdrawn(node: TreeNode): number {
    return this.figure(node, (cell) => -availableIn(this.usageAround(node), cell));
  }

  most(node: TreeNode): number {
    return this.figure(node, ({ most }) => most);
  }

  /** Never negative, although a quota can be cut to below its use. */
  private figure(node: TreeNode, units: (cell: Cell) => number): number {
    const cell = this.cellsUnder(rootOf(node)).get(node);
    return cell ? fromUnits(this.resource, Math.max(0, units(cell))) : 0;
  }

  private cellsUnder(root: TreeNode): Map<TreeNode, Cell> {
    return remembered(this.cells, root, () => cellsOf(subtreeOf(root), this.flavor, this.resource));
  }

  private usageAround(node: TreeNode): Usage {
    const root = rootOf(node);
    return remembered(this.usages, root, () => {
      const cells = this.cellsUnder(root);
      const usage = new Float64Array(cells.size);
      for (const [{ queueId }, cell] of cells)
        if (queueId) book(usage, cell, toUnits(this.resource, this.booked(queueId)));
      return usage;
    });
  }
}
