import { addAmounts, type Amounts } from '@/lib/model/quantity';
import type { Tally, WorkRecord } from '@/lib/model/records';
import { addCounts, isUnfinished, noCounts } from '@/lib/model/vocabulary';

export function emptyTally(): Tally {
  return {
    counts: noCounts(),
    oldestPendingAt: undefined,
    used: new Map(),
    reserved: new Map(),
    waiting: {},
  };
}

function book(books: Map<string, Amounts>, entries: Iterable<[string, Amounts]>, factor: number): void {
  for (const [flavor, amounts] of entries)
    books.set(flavor, addAmounts(books.get(flavor) ?? {}, amounts, factor));
}

function earlier(a: string | undefined, b: string | undefined): string | undefined {
  return a === undefined || (b !== undefined && b < a) ? b : a;
}

/**
 * The work of one namespace that was submitted to one queue and holds quota in one queue, with its running
 * sums. A queue's figures are the sum of a few buckets, so moving a queue never touches its work.
 */
export class Bucket<W extends WorkRecord> {
  readonly members = new Set<W>();
  private readonly sums = emptyTally();
  private oldestIsKnown = true;

  constructor(
    readonly queue: string,
    readonly heldIn: string | undefined,
    readonly namespace: string,
  ) {}

  add(work: W): void {
    this.members.add(work);
    this.count(work, 1);
    if (work.state === 'pending')
      this.sums.oldestPendingAt = earlier(this.sums.oldestPendingAt, work.waitingSince);
  }

  remove(work: W): void {
    this.members.delete(work);
    this.count(work, -1);
    if (work.state === 'pending' && work.waitingSince === this.sums.oldestPendingAt)
      this.oldestIsKnown = false;
  }

  addTo(total: Tally): void {
    if (!this.oldestIsKnown) this.findOldest();
    addCounts(total.counts, this.sums.counts);
    total.oldestPendingAt = earlier(total.oldestPendingAt, this.sums.oldestPendingAt);
    book(total.used, this.sums.used, 1);
    book(total.reserved, this.sums.reserved, 1);
    addAmounts(total.waiting, this.sums.waiting);
  }

  private count({ state, requests, booked = [] }: W, sign: 1 | -1): void {
    if (isUnfinished(state)) this.sums.counts[state] += sign;
    if (state === 'pending') addAmounts(this.sums.waiting, requests, sign);
    else if (state === 'admitted') book(this.sums.used, booked, sign);
    else if (state === 'reserved') book(this.sums.reserved, booked, sign);
  }

  private findOldest(): void {
    let oldest: string | undefined;
    for (const work of this.members)
      if (work.state === 'pending') oldest = earlier(oldest, work.waitingSince);
    this.sums.oldestPendingAt = oldest;
    this.oldestIsKnown = true;
  }
}
