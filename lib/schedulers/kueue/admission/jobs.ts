import type { Grant, KueueShape } from './shapes';

/** A job in one replay. */
export class Job {
  readonly priority: number;
  /** While it holds quota. */
  grant: Grant | undefined = undefined;
  admittedAt = 0;
  borrows = false;
  /** It is preempted, and has yet to give its quota back. */
  evictedBy: Job | undefined = undefined;
  /** Its place in its `Batch`, while it waits. */
  slot = -1;
  /** How often it has preempted since the queues were last at rest. */
  preemptions = 0;

  constructor(
    readonly id: number,
    readonly shape: KueueShape,
    readonly rankedAt: number,
  ) {
    this.priority = shape.priority;
  }
}

/** The pending order. */
export function isAhead(a: Job, b: Job): boolean {
  if (a.priority !== b.priority) return a.priority > b.priority;
  return a.rankedAt === b.rankedAt ? a.id < b.id : a.rankedAt < b.rankedAt;
}

/** Negative if `a` is preempted before `b`. Kueue breaks the last tie by UID, which is as good as chance. */
export function byVictimOrder(a: Job, b: Job): number {
  return (
    Number(b.evictedBy !== undefined) - Number(a.evictedBy !== undefined) ||
    a.priority - b.priority ||
    b.admittedAt - a.admittedAt ||
    a.id - b.id
  );
}

/** The waiting jobs of one shape, as a binary heap. If the first cannot start, none can. */
export class Batch {
  readonly jobs: Job[] = [];
  /** Tells when it joined its line. Zero while it is not in it. */
  joined = 0;
  /** The round in which it was found not to fit. */
  parkedIn = -1;

  constructor(readonly shape: KueueShape) {}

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

/** What running jobs hold, by priority. It bounds what a preemption could free. */
export class HeldByPriority {
  private readonly levels: { priority: number; amounts: number[] }[] = [];

  constructor(private readonly kinds: number) {}

  count({ priority }: Job, { takes }: Grant, sign: number): void {
    let level = this.levels.find((one) => one.priority === priority);
    if (!level) this.levels.push((level = { priority, amounts: new Array<number>(this.kinds).fill(0) }));
    for (const { kind, amount } of takes) level.amounts[kind] = (level.amounts[kind] ?? 0) + sign * amount;
  }

  below(priority: number, kind: number): number {
    let sum = 0;
    for (const level of this.levels) if (level.priority < priority) sum += level.amounts[kind] ?? 0;
    return sum;
  }
}
