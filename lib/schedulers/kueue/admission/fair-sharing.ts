// Who goes first and who is preempted while fair sharing is on:
// https://github.com/kubernetes-sigs/kueue/tree/v0.19.2/pkg/scheduler/preemption/fairsharing

import { isAhead } from '@/lib/schedulers/shared/waiting-jobs';
import { bookJob, bookJobs, borrowsAny, Candidates, type Claim, fewestOf, hasRoom } from './candidates';
import { byVictimOrder, type Job } from './jobs';
import { type Cell, unusedIn, type Usage } from './lending';
import type { Books, Line } from './line';
import type { FairStrategy } from './setup';
import { bookAll } from './shapes';
import type { Node } from './tree';

/** The greatest part that it borrows of any resource, divided by its weight. */
export function shareOf(usage: Usage, { holdings, weight }: Node): number {
  let greatest = 0;
  for (const { cells, lendable } of holdings) {
    let borrowed = 0;
    for (const cell of cells) borrowed += Math.max(0, -unusedIn(usage, cell));
    // In thousandths, as in Kueue, so that equal shares round alike.
    if (borrowed > 0 && lendable > 0) greatest = Math.max(greatest, (borrowed * 1000) / lendable);
  }
  return greatest / weight;
}

/** Of the undecided entries below a node, the one that leaves each branch on its way with the least share. */
export function fairestEntry(books: Books, node: Node): Line | undefined {
  const { usage, lines } = books;
  const own = lines[node.index];
  if (own) return own.undecided ? own : undefined;
  let best: Line | undefined;
  let bestBorrows = false;
  let bestShare = 0;
  for (const child of node.children) {
    const line = fairestEntry(books, child);
    if (!line?.grant) continue;
    const { takes } = line.grant;
    bookAll(usage, takes, 1);
    const share = shareOf(usage, child);
    let borrows = false;
    for (const { column } of takes) borrows ||= unusedIn(usage, child.cells[column] as Cell) < 0;
    bookAll(usage, takes, -1);
    const order = Number(borrows) - Number(bestBorrows) || share - bestShare;
    if (best && (order > 0 || (order === 0 && !isAhead(line.entry as Job, best.entry as Job)))) continue;
    best = line;
    bestBorrows = borrows;
    bestShare = share;
  }
  return best;
}

/** One search. While it lasts, the claim is booked and its victims are not. */
class FairSearch {
  readonly victims: Job[] = [];
  private readonly usage: Usage;
  /** The claim's queue and the cohorts above it. */
  private readonly path: Node[] = [];
  /** The four below are by the index of the node. */
  private readonly candidates: (Candidates | undefined)[];
  /** The first job that the first strategy spared. */
  private readonly spared: (Job | undefined)[];
  private readonly exhausted: boolean[];
  /** -1 until needed, and again after each victim. */
  private readonly shares: Float64Array;

  constructor(
    { usage, lines }: Books,
    private readonly claim: Claim,
  ) {
    this.usage = usage;
    for (let node: Node | undefined = claim.line.node; node; node = node.parent) this.path.push(node);
    this.candidates = lines.map((line) =>
      line && (line === claim.line || borrowsAny(usage, line.node, claim.lacking))
        ? new Candidates(claim, line)
        : undefined,
    );
    this.spared = lines.map(() => undefined);
    this.exhausted = lines.map(() => false);
    this.shares = new Float64Array(lines.length).fill(-1);
  }

  byFirstStrategy(strategy: FairStrategy | undefined): boolean {
    const { usage, claim } = this;
    const isOwed = !borrowsAny(usage, claim.line.node, claim.lacking);
    for (let node = this.nextQueue(); node; node = this.nextQueue()) {
      const candidates = this.candidates[node.index] as Candidates;
      let victim = candidates.next;
      if (node !== claim.line.node && !isOwed) victim = this.fairVictim(candidates, strategy);
      candidates.advance();
      if (victim && this.take(victim)) return true;
    }
    return false;
  }

  /** Always LessThanInitialShare, and at most one job of each queue. */
  bySecondStrategy(): boolean {
    this.exhausted.fill(false);
    for (const [index, candidates] of this.candidates.entries())
      if (candidates) candidates.next = this.spared[index];
    for (let node = this.nextQueue(); node; node = this.nextQueue()) {
      const [ours, theirs] = this.branchesTo(node);
      this.exhausted[node.index] = true;
      const isFair = shareOf(this.usage, ours) < shareOf(this.usage, theirs);
      if (isFair && this.take(this.spared[node.index] as Job)) return true;
    }
    return false;
  }

  private fairVictim(candidates: Candidates, strategy: FairStrategy | undefined): Job | undefined {
    const { usage } = this;
    const { node } = candidates.line;
    const [ours, theirs] = this.branchesTo(node);
    const [share, initial] = [shareOf(usage, ours), shareOf(usage, theirs)];
    if (share > initial && ours === this.claim.line.node) {
      // The greatest share in its own cohort is too small, so all the others are.
      this.exhausted[ours.parent?.index ?? 0] = true;
      return undefined;
    }
    for (; candidates.next; candidates.advance()) {
      const job = candidates.next;
      bookJob(usage, job, -1);
      const isFair = strategy === 'LessThanInitialShare' ? share < initial : share <= shareOf(usage, theirs);
      bookJob(usage, job, 1);
      if (isFair) return job;
      this.spared[node.index] ??= job;
    }
    return undefined;
  }

  private take(victim: Job): boolean {
    const { usage, claim } = this;
    this.victims.push(victim);
    this.shares.fill(-1);
    bookJob(usage, victim, -1);
    bookAll(usage, claim.takes, -1);
    const fits = hasRoom(usage, claim.takes, true);
    bookAll(usage, claim.takes, 1);
    return fits;
  }

  /** The two children of the lowest common cohort, whose shares are compared. */
  private branchesTo(target: Node): [ours: Node, theirs: Node] {
    let theirs = target;
    while (theirs.parent && !this.path.includes(theirs.parent)) theirs = theirs.parent;
    return [this.path[this.path.indexOf(theirs.parent as Node) - 1] as Node, theirs];
  }

  private nextQueue(): Node | undefined {
    const root = this.path.at(-1) as Node;
    if (root.queue) return this.candidates[root.index]?.next && root;
    while (!this.exhausted[root.index]) {
      const found = this.greediestUnder(root);
      if (found) return found;
    }
    return undefined;
  }

  private greediestUnder(cohort: Node): Node | undefined {
    let best: Node | undefined;
    let bestShare = -1;
    for (const child of cohort.children) {
      if (this.exhausted[child.index] || (child.queue && !this.candidates[child.index]?.next)) continue;
      if (this.shares[child.index] === -1) this.shares[child.index] = shareOf(this.usage, child);
      const share = this.shares[child.index] ?? 0;
      if (share === 0 && !this.path.includes(child)) continue;
      if (!best || share > bestShare || (share === bestShare && this.winsTie(child, best))) {
        best = child;
        bestShare = share;
      }
    }
    if (!best) this.exhausted[cohort.index] = true;
    return !best || best.queue ? best : this.greediestUnder(best);
  }

  private winsTie(a: Node, b: Node): boolean {
    const [ofA, ofB] = [this.candidates[a.index]?.next, this.candidates[b.index]?.next];
    if (!ofA || !ofB) return !a.queue;
    if (!ofA.evictedBy !== !ofB.evictedBy) return !ofB.evictedBy;
    const own = this.claim.line.node;
    return a !== own && (b === own || byVictimOrder(ofA, ofB) < 0);
  }
}

export function fairVictims(
  books: Books,
  claim: Claim,
  strategies: readonly FairStrategy[],
): Job[] | undefined {
  const { usage } = books;
  const search = new FairSearch(books, claim);
  bookAll(usage, claim.takes, 1);
  const found = search.byFirstStrategy(strategies[0]) || (strategies.length > 1 && search.bySecondStrategy());
  bookAll(usage, claim.takes, -1);
  if (found) return fewestOf(usage, search.victims, claim.takes, true);
  bookJobs(usage, search.victims, 1);
  return undefined;
}
