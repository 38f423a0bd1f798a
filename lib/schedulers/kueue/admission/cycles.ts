// Kueue's scheduling cycles for one tree. Each takes the head of every queue, puts them in order and decides each:
// https://github.com/kubernetes-sigs/kueue/blob/v0.19.2/pkg/scheduler/scheduler.go

import { isAhead } from '@/lib/schedulers/shared/waiting-jobs';
import { bookJobs, hasRoom } from './candidates';
import { fairestEntry } from './fair-sharing';
import { MAX_ATTEMPTS } from './fit';
import type { Job } from './jobs';
import { book, unusedIn, usedIn } from './lending';
import type { Line } from './line';
import { Nomination } from './nomination';
import type { Grant, Take } from './shapes';
import type { Node } from './tree';
import type { TreeState } from './tree-state';

/** Kueue can preempt in circles. A job that has preempted this often without the queues coming to rest gives up. */
const MAX_PREEMPTIONS = 4;

/**
 * Among more waiting queues than this, Kueue's race takes dozens of cycles for each admission. So there a head that
 * cannot start does not hold up borrowers for its one cycle, and the first head that finds victims replaces them at once.
 */
const MAX_EXACT_RACE = 8;

export class Cycles {
  private readonly nomination: Nomination;
  private readonly entries: Line[] = [];
  /** Quota that is set aside until the cycle ends. */
  private readonly reserved: Pick<Take, 'cell' | 'amount'>[] = [];
  /** The victims of this cycle's entries. */
  private readonly claimed: Job[] = [];
  /** Those that have yet to give their quota back. */
  private readonly evicting: Job[] = [];
  private readonly preemptors: Job[] = [];
  private progressed = false;
  private isCrowded = false;
  /** A head that was not admitted has further flavors to try. */
  private hasMore = false;

  constructor(private readonly state: TreeState) {
    this.nomination = new Nomination(state.tree, state);
  }

  /**
   * Victims take a while to stop, and Kueue wakes parked work a second after quota is given back. So each of the two
   * happens only once the cycles have nothing else to do.
   */
  settle(now: number): void {
    const { state, evicting, preemptors } = this;
    for (let attempts = 0; ;) {
      if (this.cycle(now)) attempts = 0;
      else if (this.hasMore && ++attempts < MAX_ATTEMPTS) continue;
      else if (evicting.length > 0) for (const victim of evicting.splice(0)) state.evict(victim);
      else if (state.wakeIsDue) state.wake();
      else break;
    }
    while (preemptors.length > 0) (preemptors.pop() as Job).preemptions = 0;
  }

  /** Whether it changed anything. */
  private cycle(now: number): boolean {
    const { state, entries } = this;
    this.progressed = this.hasMore = false;
    if (!this.dropHopeless()) return false;
    for (const line of state.active) {
      const job = line.sitsOut ? undefined : line.head();
      if (!job) continue;
      const mayPreempt =
        state.tree.preempts &&
        (job.preemptions < MAX_PREEMPTIONS || this.evicting.length > 0) &&
        state.reach.mayStart(line, job.shape);
      line.undecided = this.nomination.nominate(line, job, mayPreempt && !this.isCrowded);
      line.searchesLate = mayPreempt && this.isCrowded && !line.choice.fits;
      if (line.undecided) entries.push(line);
      else this.refuse(line);
    }
    while (entries.length > 0) {
      const line = this.nextEntry();
      line.undecided = false;
      if (!line.searchesLate) this.decide(line, now);
      else if (this.replaceVictims(line, now))
        while (entries.length > 0) (entries.pop() as Line).undecided = false;
      this.dropDecided();
    }
    while (this.reserved.length > 0) {
      const { cell, amount } = this.reserved.pop() as Take;
      book(state.usage, cell, -amount);
    }
    while (this.claimed.length > 0) this.claimed.pop();
    return this.progressed;
  }

  /** Parks all of a queue at once if none of it can start. False if that is so in every queue. */
  private dropHopeless(): boolean {
    const { active, reach } = this.state;
    let kept = 0;
    let soonest = Infinity;
    reach.forget();
    for (const line of active) {
      const cycles = line.isOpen ? reach.cyclesUntilHope(line, soonest) : Infinity;
      soonest = Math.min(soonest, cycles);
      line.hopeIn = Math.min(cycles, line.batches.length);
      // The head of a StrictFIFO queue is never parked, and may keep others from borrowing.
      line.active = cycles < Infinity || (line.strict && line.isOpen && line.batches.length > 0);
      if (line.active) active[kept++] = line;
      else if (!line.strict) line.parkAll();
    }
    while (active.length > kept) active.pop();
    if (soonest === Infinity) return false;
    // In the cycles until then, each queue would only park one shape.
    this.isCrowded = kept > MAX_EXACT_RACE && this.evicting.length === 0;
    for (const line of active) {
      const isLater = line.hopeIn > soonest && !line.strict;
      line.sitsOut = this.isCrowded && isLater;
      this.progressed ||= line.sitsOut;
      if (!line.strict) line.parkFirst(soonest + Number(line.sitsOut));
    }
    return true;
  }

  private nextEntry(): Line {
    const { state, entries } = this;
    let best = entries[0] as Line;
    if (entries.length === 1) return best;
    if (state.tree.fairSharing) return fairestEntry(state, state.tree.nodes[0] as Node) ?? best;
    for (const line of entries) {
      const higher = line.choice.height - best.choice.height;
      if (higher < 0 || (higher === 0 && isAhead(line.entry as Job, best.entry as Job))) best = line;
    }
    return best;
  }

  private decide(line: Line, now: number): void {
    const { state, claimed } = this;
    const { choice, victims } = line;
    const [job, grant] = [line.entry as Job, line.grant as Grant];
    if (!choice.fits && !victims) {
      // A queue that cannot be sure to get its quota back keeps the later entries from borrowing it.
      if (line.policies.reclaim !== 'Any')
        for (const take of grant.takes) this.reserveUnused(take, choice.height > 0);
      this.refuse(line);
    } else if (victims?.some((victim) => claimed.includes(victim)) || !this.stillFits(line)) {
      this.hasMore ||= choice.hasMore;
    } else if (victims) {
      for (const take of grant.takes) this.reserve(take);
      this.preempt(line, job, victims);
    } else {
      state.admit(job, grant, now, choice.height > 0);
      this.progressed = true;
    }
  }

  /** Whether it started. */
  private replaceVictims(line: Line, now: number): boolean {
    const { state } = this;
    const job = line.entry as Job;
    line.choice.restart();
    if (!this.nomination.nominate(line, job, true)) this.refuse(line);
    else if (!line.victims) this.decide(line, now);
    else {
      for (const victim of line.victims) {
        victim.evictedBy = job;
        state.evict(victim);
      }
      this.countPreemption(job);
      state.admit(job, line.grant as Grant, now, line.choice.height > 0);
      return true;
    }
    return false;
  }

  private stillFits({ grant, victims }: Line): boolean {
    const { usage } = this.state;
    const leaving = victims ? [...this.claimed, ...victims] : this.claimed;
    bookJobs(usage, leaving, -1);
    const fits = hasRoom(usage, (grant as Grant).takes, true);
    bookJobs(usage, leaving, 1);
    return fits;
  }

  /** Room only shrinks while nobody preempts, so most entries can be decided without being put in order. */
  private dropDecided(): void {
    const { entries } = this;
    let preempts = false;
    let hopeful = false;
    for (const line of entries)
      preempts ||= line.undecided && (line.victims !== undefined || line.searchesLate);
    for (const line of entries) {
      if ((preempts && !this.isCrowded) || !line.undecided || !line.choice.fits) continue;
      line.undecided = this.stillFits(line);
      hopeful ||= line.undecided;
      this.hasMore ||= !line.undecided && line.choice.hasMore;
    }
    let kept = 0;
    for (const line of entries) {
      if (!line.undecided) continue;
      line.undecided = preempts || hopeful;
      if (line.undecided) entries[kept++] = line;
      else this.refuse(line);
    }
    while (entries.length > kept) entries.pop();
  }

  private preempt(line: Line, job: Job, victims: Job[]): void {
    const fresh = victims.filter(({ evictedBy }) => !evictedBy);
    for (const victim of fresh) {
      victim.evictedBy = job;
      this.state.lineOf(victim).reorderRunning();
      this.evicting.push(victim);
    }
    for (const victim of victims) this.claimed.push(victim);
    line.choice.restart();
    if (!line.strict) line.preemptor = { job, batch: this.state.batchOf(job) };
    if (fresh.length > 0) this.countPreemption(job);
  }

  private countPreemption(job: Job): void {
    if (job.preemptions++ === 0) this.preemptors.push(job);
    this.progressed = true;
  }

  private refuse(line: Line): void {
    if (line.choice.hasMore) this.hasMore = true;
    else if (!line.strict) {
      line.park(this.state.batchOf(line.entry as Job));
      this.progressed = true;
    }
  }

  private reserveUnused({ cell, amount }: Take, borrows: boolean): void {
    const { usage } = this.state;
    const room = borrows ? cell.ceiling - usedIn(usage, cell) : unusedIn(usage, cell);
    if (room > 0) this.reserve({ cell, amount: Math.min(amount, room) });
  }

  private reserve(take: Pick<Take, 'cell' | 'amount'>): void {
    book(this.state.usage, take.cell, take.amount);
    this.reserved.push(take);
  }
}
