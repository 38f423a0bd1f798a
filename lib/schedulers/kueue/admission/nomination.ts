// The first half of a scheduling cycle: a queue's head gets its flavors, and the jobs that it would preempt.

import { bookJobs, type Claim } from './candidates';
import { fairVictims } from './fair-sharing';
import { FITS, type Judge, NO_FIT, NO_VICTIMS, PREEMPTS, RECLAIMS, verdictOf } from './flavors';
import type { Job } from './jobs';
import { availableIn, type Cell, keptFreeIn, unusedIn, type Usage } from './lending';
import type { Books, Line } from './line';
import { classicVictims } from './preemption';
import type { Node, Tree } from './tree';

/** The lowest of a queue and its cohorts whose own quota has room for the amount, or else the root. */
function lenderOf(usage: Usage, queue: Node, column: number, amount: number): Node {
  let node = queue;
  for (let wanted = amount; node.parent; node = node.parent) {
    const cell = node.cells[column] as Cell;
    if (wanted <= unusedIn(usage, cell)) break;
    wanted -= keptFreeIn(usage, cell);
  }
  return node;
}

export class Nomination implements Judge {
  private line: Line | undefined = undefined;
  private mayPreempt = false;
  /** The last search, which most jobs would repeat: they ask for one resource, and have one flavor to take. */
  private searched: { claim: Claim; victims: Job[] | undefined } | undefined = undefined;

  constructor(
    private readonly tree: Tree,
    private readonly books: Books,
  ) {}

  /** Fills in the line's entry. False if no flavors would do, even with preemption. */
  nominate(line: Line, job: Job, mayPreempt: boolean): boolean {
    const { choice } = line;
    const { shape } = job;
    if (line.entry !== job) choice.restart();
    line.entry = job;
    line.victims = this.searched = undefined;
    this.line = line;
    this.mayPreempt = mayPreempt;
    if (shape.neverFits !== undefined || choice.attempt(shape.parts, this, line.policies) >= 0) return false;
    const { takes } = (line.grant = shape.grantFor(choice.picks));
    if (choice.fits || !mayPreempt) return true;
    const lacking = shape.parts.flatMap(({ options }, at) =>
      (options[choice.picks[at] ?? 0]?.asks ?? [])
        .filter((_, bit) => (choice.lacking[at] ?? 0) & (1 << bit))
        .map(({ column }) => column),
    );
    line.victims = this.victimsOf({ line, job, takes, lacking });
    return true;
  }

  judge(column: number, amount: number): number {
    const line = this.line as Line;
    const { usage } = this.books;
    const { node, policies } = line;
    const cell = node.cells[column];
    if (!cell || amount > cell.most) return NO_FIT;
    const lender = lenderOf(usage, node, column, amount);
    if (amount <= availableIn(usage, cell)) return verdictOf(FITS, lender.height);
    const preemptsToBorrow =
      policies.borrowsUpTo !== undefined ||
      (this.tree.fairSharing !== undefined && policies.reclaim !== 'Never');
    if (amount > cell.capacity && !lender.parent && !preemptsToBorrow) return NO_FIT;
    if (!this.mayPreempt) return verdictOf(NO_VICTIMS, lender.height);

    const takes = [{ column, kind: this.tree.columns[column]?.kind ?? 0, cell, amount }];
    const victims = this.victimsOf({ line, job: line.entry as Job, takes, lacking: [column] });
    if (!victims) return verdictOf(NO_VICTIMS, lender.height);
    bookJobs(usage, victims, -1);
    const { height } = lenderOf(usage, node, column, amount);
    bookJobs(usage, victims, 1);
    return verdictOf(victims.some(({ shape }) => shape.door?.node === node) ? PREEMPTS : RECLAIMS, height);
  }

  private victimsOf(claim: Claim): Job[] | undefined {
    const [take, last] = [claim.takes[0], this.searched?.claim.takes[0]];
    if (claim.takes.length === 1 && take?.cell === last?.cell && take?.amount === last?.amount)
      return this.searched?.victims;
    const { fairSharing } = this.tree;
    const victims = fairSharing
      ? fairVictims(this.books, claim, fairSharing)
      : classicVictims(this.books, claim);
    this.searched = { claim, victims };
    return victims;
  }
}
