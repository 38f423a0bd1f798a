// A quick bound on what a queue's work could get, by preemption too. Most waiting work needs more, and is never tried.

import { shareOf } from './fair-sharing';
import type { Batch, HeldByPriority } from './jobs';
import { availableIn, type Cell, keptFreeIn, unusedIn, type Usage } from './lending';
import type { Line } from './line';
import type { KueueShape } from './shapes';
import type { Holding, Node, Tree } from './tree';

// Shares are not whole numbers, and the bound must never be too low.
const ROUNDING = 1 + 1e-9;

export class Reach {
  /** By resource, for the queue and priority that were measured last. */
  private readonly bounds: number[];
  /** For each cohort, the greatest share among its children, or -1 until it is needed. */
  private readonly greatestShares: number[];

  constructor(
    private readonly tree: Tree,
    private readonly usage: Usage,
    private readonly held: HeldByPriority,
  ) {
    this.bounds = tree.resources.map(() => Infinity);
    this.greatestShares = tree.fairSharing ? tree.nodes.map(() => -1) : [];
  }

  /** After usage has changed. */
  forget(): void {
    if (this.tree.fairSharing) this.greatestShares.fill(-1);
  }

  mayStart(line: Line, shape: KueueShape): boolean {
    this.measure(line, shape.priority);
    return shape.neverFits === undefined && this.covers(shape.sizes);
  }

  /** How many shapes the queue will try in vain before one that may start. Infinity if there is none. It stops counting beyond `enough`. */
  cyclesUntilHope(line: Line, enough: number): number {
    const { batches, preemptor } = line;
    let at = line.front();
    if (at === batches.length) return Infinity;
    if (preemptor && !line.isParked(preemptor.batch)) return 0;
    let { priority } = (batches[at] as Batch).shape;
    if (line.strict) return this.mayStart(line, (batches[at] as Batch).shape) ? 0 : Infinity;
    this.measure(line, priority);
    if (!this.covers(line.least)) return Infinity;
    for (let cycles = 0; at < batches.length; at++) {
      const batch = batches[at] as Batch;
      const { shape } = batch;
      if (line.isParked(batch)) continue;
      if (shape.priority !== priority && this.tree.preempts) this.measure(line, (priority = shape.priority));
      if (this.covers(shape.sizes)) return cycles;
      if (++cycles > enough) return cycles;
    }
    line.recountLeast();
    return Infinity;
  }

  private covers(sizes: number[]): boolean {
    const { bounds } = this;
    for (let kind = 0; kind < bounds.length; kind++)
      if ((sizes[kind] ?? 0) > (bounds[kind] ?? 0)) return false;
    return true;
  }

  private measure(line: Line, priority: number): void {
    const { holdings } = line.node;
    for (let kind = 0; kind < holdings.length; kind++) {
      let bound = 0;
      for (const cell of (holdings[kind] as Holding).cells) {
        const available = availableIn(this.usage, cell);
        const reached = this.tree.preempts
          ? this.byPreempting(line, priority, kind, cell, available)
          : available;
        bound = Math.max(bound, Math.min(cell.most, reached));
      }
      this.bounds[kind] = bound;
    }
  }

  private byPreempting(line: Line, priority: number, kind: number, cell: Cell, available: number): number {
    const { withinQueue, reclaim, borrowsUpTo } = line.policies;
    const own =
      withinQueue === 'Never'
        ? 0
        : line.held.below(withinQueue === 'LowerPriority' ? priority : priority + 1, kind);
    if (reclaim === 'Never') return available + own;
    const others =
      reclaim === 'Any' ? Infinity : this.held.below(priority, kind) - line.held.below(priority, kind);
    if (others === 0) return available + own;
    let owed = this.owed(line.node, kind, cell);
    if (borrowsUpTo !== undefined && !this.tree.fairSharing) {
      const above = Math.min(priority, borrowsUpTo + 1);
      if (this.held.below(above, kind) > line.held.below(above, kind)) owed = Infinity;
    }
    return own + Math.max(available, Math.min(available + others, owed));
  }

  /** The most that it could take while some branch above it stays within its quota, or its fair share. */
  private owed(queue: Node, kind: number, start: Cell): number {
    let most = -Infinity;
    let kept = 0;
    for (let node = queue, cell = start; node.parent && cell.up; node = node.parent, cell = cell.up) {
      const share = this.tree.fairSharing ? this.greatestShareIn(node.parent) * node.weight : 0;
      const fair = (ROUNDING * share * (node.holdings[kind] as Holding).lendable) / 1000;
      most = Math.max(most, kept + unusedIn(this.usage, cell) + fair);
      kept += keptFreeIn(this.usage, cell);
    }
    return most;
  }

  private greatestShareIn({ index, children }: Node): number {
    let greatest = this.greatestShares[index] ?? -1;
    if (greatest >= 0) return greatest;
    for (const child of children) greatest = Math.max(greatest, shareOf(this.usage, child));
    return (this.greatestShares[index] = greatest);
  }
}
