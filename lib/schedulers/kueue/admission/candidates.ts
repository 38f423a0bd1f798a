// What Kueue's two ways of preempting have in common.

import type { PreemptionPolicy } from '../read/policies';
import type { Job } from './jobs';
import { availableIn, type Cell, unusedIn, type Usage } from './lending';
import type { Line } from './line';
import { bookAll, type Take } from './shapes';
import type { Node } from './tree';

/** A job's search for room. */
export interface Claim {
  readonly line: Line;
  readonly job: Job;
  readonly takes: Take[];
  /** The columns in which it has no room. */
  readonly lacking: number[];
}

export function bookJobs(usage: Usage, jobs: Job[], sign: number): void {
  for (const job of jobs) bookJob(usage, job, sign);
}

export function bookJob(usage: Usage, { grant }: Job, sign: number): void {
  if (grant) bookAll(usage, grant.takes, sign);
}

export function hasRoom(usage: Usage, takes: Take[], mayBorrow: boolean): boolean {
  for (const { cell, amount } of takes)
    if (amount > availableIn(usage, cell) || (!mayBorrow && amount > unusedIn(usage, cell))) return false;
  return true;
}

export function borrowsAny(usage: Usage, { cells }: Node, columns: number[]): boolean {
  for (const column of columns) if (unusedIn(usage, cells[column] as Cell) < 0) return true;
  return false;
}

function allows(policy: PreemptionPolicy, job: Job, other: Job): boolean {
  if (policy === 'Any' || policy === 'Never') return policy === 'Any';
  if (job.priority !== other.priority) return job.priority > other.priority;
  return policy === 'LowerOrNewerEqualPriority' && job.rankedAt < other.rankedAt;
}

/** The jobs of one queue that a claim may preempt, in order. They are found one at a time, since few are needed. */
export class Candidates {
  next: Job | undefined = undefined;
  private readonly jobs: Job[];
  private readonly policy: PreemptionPolicy;
  private at = 0;

  constructor(
    private readonly claim: Claim,
    readonly line: Line,
  ) {
    const { withinQueue, reclaim } = claim.line.policies;
    this.policy = line === claim.line ? withinQueue : reclaim;
    // Kueue does not see the work of a stopped queue.
    this.jobs = this.policy === 'Never' || !line.isOpen ? [] : line.candidates();
    this.advance();
  }

  rewind(): void {
    this.at = 0;
    this.advance();
  }

  advance(): void {
    const { job, lacking } = this.claim;
    this.next = undefined;
    while (this.at < this.jobs.length) {
      const other = this.jobs[this.at++] as Job;
      if (allows(this.policy, job, other)) {
        for (const { column } of other.grant?.takes ?? []) if (lacking.includes(column)) this.next = other;
        if (this.next) return;
      } else if (other.priority > job.priority && !other.evictedBy) return;
    }
  }
}

/** Takes victims whose quota is given back. Spares those that turn out not to be needed, and books all again. */
export function fewestOf(usage: Usage, victims: Job[], takes: Take[], mayBorrow: boolean): Job[] {
  for (let at = victims.length - 2; at >= 0; at--) {
    const victim = victims[at] as Job;
    bookJob(usage, victim, 1);
    if (hasRoom(usage, takes, mayBorrow)) victims.splice(at, 1);
    else bookJob(usage, victim, -1);
  }
  bookJobs(usage, victims, 1);
  return victims;
}
