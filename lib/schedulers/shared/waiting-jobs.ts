// The order of waiting jobs in a replay: by priority, then by age.

export interface Ranked {
  readonly id: number;
  readonly priority: number;
  readonly rankedAt: number;
  /** Its place in its `WaitingJobs`, or -1. */
  slot: number;
}

export function isAhead(a: Ranked, b: Ranked): boolean {
  if (a.priority !== b.priority) return a.priority > b.priority;
  return a.rankedAt === b.rankedAt ? a.id < b.id : a.rankedAt < b.rankedAt;
}

/** A binary heap from which any job can be taken out, since each knows its place. */
export class WaitingJobs<Job extends Ranked> {
  readonly jobs: Job[] = [];

  get first(): Job {
    return this.jobs[0] as Job;
  }

  add(job: Job): void {
    this.place(job, this.jobs.push(job) - 1);
  }

  remove(job: Job): void {
    const last = this.jobs.pop() as Job;
    if (last !== job) this.place(last, job.slot);
    job.slot = -1;
  }

  private place(job: Job, from: number): void {
    const { jobs } = this;
    let slot = from;
    for (;;) {
      let other = (slot - 1) >> 1;
      if (slot === 0 || !isAhead(job, jobs[other] as Job)) {
        other = 2 * slot + 1;
        if (other + 1 < jobs.length && isAhead(jobs[other + 1] as Job, jobs[other] as Job)) other++;
        if (other >= jobs.length || !isAhead(jobs[other] as Job, job)) break;
      }
      const moved = jobs[other] as Job;
      jobs[slot] = moved;
      moved.slot = slot;
      slot = other;
    }
    jobs[slot] = job;
    job.slot = slot;
  }
}
