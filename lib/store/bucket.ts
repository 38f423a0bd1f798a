import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { isMeasuredInBytes } from '@/lib/model/common/words';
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

/** Deletes a placement once its sum is zero, so that the map does not grow as jobs come and go. */
function countDemand(sums: Tally, entries: Iterable<[string, Amounts]>, factor: number): void {
  const demand = (sums.demand ??= new Map<string, Amounts>());
  for (const [placement, amounts] of entries) {
    const sum = addAmounts(demand.get(placement) ?? {}, amounts, factor);
    if (Object.values(sum).some(Boolean)) demand.set(placement, sum);
    else demand.delete(placement);
  }
}

/** Adds one workload to the sums, or takes it out. Gives false when that leaves the oldest wait unknown. */
export function countInto(sums: Tally, work: WorkRecord, sign: 1 | -1): boolean {
  const { state, requests, booked = [], waitingSince } = work;
  if (isUnfinished(state)) sums.counts[state] += sign;
  if (state === 'admitted') book(sums.used, booked, sign);
  if (state === 'reserved') book(sums.reserved, booked, sign);
  if (state !== 'pending') return true;
  addAmounts(sums.waiting, requests, sign);
  if (work.demand) countDemand(sums, work.demand, sign);
  if (sign > 0) sums.oldestPendingAt = earlier(sums.oldestPendingAt, waitingSince);
  return sign > 0 || waitingSince !== sums.oldestPendingAt;
}

/** Whether a request is so large that it costs a running sum its precision, which subtracting does not restore. */
export function swampsSums({ requests }: WorkRecord): boolean {
  for (const resource in requests)
    if (Math.abs(requests[resource] ?? 0) > (isMeasuredInBytes(resource) ? 2 ** 50 : 1e6)) return true;
  return false;
}

export function earlier(a: string | undefined, b: string | undefined): string | undefined {
  return a === undefined || (b !== undefined && b < a) ? b : a;
}

/**
 * The work of one namespace that was submitted to one queue and holds quota in one queue, with its running
 * sums. A queue's figures are the sum of a few buckets, so moving a queue never touches its work.
 */
export class Bucket<W extends WorkRecord> {
  readonly members = new Set<W>();
  private sums = emptyTally();
  private oldestIsKnown = true;

  constructor(
    readonly queue: string,
    readonly heldIn: string | undefined,
    readonly namespace: string,
  ) {}

  add(work: W): void {
    this.members.add(work);
    countInto(this.sums, work, 1);
  }

  remove(work: W): void {
    this.members.delete(work);
    if (swampsSums(work)) this.recount();
    else if (!countInto(this.sums, work, -1)) this.oldestIsKnown = false;
  }

  addTo(total: Tally): void {
    if (!this.oldestIsKnown) this.findOldest();
    addCounts(total.counts, this.sums.counts);
    total.oldestPendingAt = earlier(total.oldestPendingAt, this.sums.oldestPendingAt);
    book(total.used, this.sums.used, 1);
    book(total.reserved, this.sums.reserved, 1);
    addAmounts(total.waiting, this.sums.waiting);
    if (this.sums.demand) countDemand(total, this.sums.demand, 1);
  }

  private recount(): void {
    this.sums = emptyTally();
    for (const work of this.members) countInto(this.sums, work, 1);
  }

  private findOldest(): void {
    let oldest: string | undefined;
    for (const work of this.members)
      if (work.state === 'pending') oldest = earlier(oldest, work.waitingSince);
    this.sums.oldestPendingAt = oldest;
    this.oldestIsKnown = true;
  }
}
