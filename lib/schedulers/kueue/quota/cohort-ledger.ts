// Kueue's arithmetic of lending and borrowing:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/cache/scheduler/resource_node.go

import { remembered } from '@/lib/model/common/intern';
import { tidy } from '@/lib/model/common/quantity';
import type { QuotaSpec } from '../types';
import type { TreeNode } from './cohort-tree';

export interface Headroom {
  /** What it can still take now, borrowing included. */
  free: number;
  /** What it could take if nothing ran anywhere in its tree. */
  most: number;
}

/** One resource of one flavor, across the trees. */
export class Ledger {
  private readonly capacities = new Map<TreeNode, number>();
  private readonly usages = new Map<TreeNode, number>();

  constructor(
    private readonly flavor: string,
    private readonly resource: string,
    /** What a ClusterQueue's work has booked, admitted or not. */
    private readonly booked: (queueId: string) => number,
  ) {}

  forgetUsage(): void {
    this.usages.clear();
  }

  specOf({ quotas }: TreeNode): QuotaSpec | undefined {
    return quotas.find(({ flavor, resource }) => flavor === this.flavor && resource === this.resource);
  }

  /** Its own quota, and what those below it lend. */
  capacity(node: TreeNode): number {
    return remembered(this.capacities, node, () =>
      tidy(node.children.reduce((sum, child) => sum + this.lendable(child), this.specOf(node)?.nominal ?? 0)),
    );
  }

  /** The most that it lends to its parent. */
  lendable(node: TreeNode): number {
    return node.parent ? Math.min(this.capacity(node), this.specOf(node)?.lendingLimit ?? Infinity) : 0;
  }

  /** The part of `lendable` that the node is not using itself. */
  lendableNow(node: TreeNode): number {
    return Math.max(0, Math.min(this.lendable(node), tidy(this.capacity(node) - this.usage(node))));
  }

  borrowed(node: TreeNode): number {
    return node.parent ? Math.max(0, tidy(this.usage(node) - this.capacity(node))) : 0;
  }

  /** Never negative, although a quota can be cut to below its use. */
  free(node: TreeNode): number {
    return Math.max(
      0,
      this.available(node, (one) => this.usage(one)),
    );
  }

  most(node: TreeNode): number {
    return this.available(node, () => 0);
  }

  private kept(node: TreeNode): number {
    return this.capacity(node) - this.lendable(node);
  }

  /** Use within what a member keeps for itself is invisible to its cohort. */
  private usage(node: TreeNode): number {
    return remembered(this.usages, node, () =>
      tidy(
        node.queueId
          ? this.booked(node.queueId)
          : node.children.reduce((sum, child) => sum + Math.max(0, this.usage(child) - this.kept(child)), 0),
      ),
    );
  }

  private available(node: TreeNode, usageOf: (node: TreeNode) => number): number {
    const used = usageOf(node);
    if (!node.parent) return tidy(this.capacity(node) - used);
    const kept = this.kept(node);
    const allowed =
      this.lendable(node) - Math.max(0, used - kept) + (this.specOf(node)?.borrowingLimit ?? Infinity);
    return tidy(Math.max(0, kept - used) + Math.min(allowed, this.available(node.parent, usageOf)));
  }
}
