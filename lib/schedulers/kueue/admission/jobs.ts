import { WaitingJobs } from '@/lib/schedulers/shared/waiting-jobs';
import type { Grant, KueueShape } from './shapes';

/** A job in one replay. */
export class Job {
  readonly priority: number;
  /** While it holds quota. */
  grant: Grant | undefined = undefined;
  admittedAt = 0;
  /** Orders the admissions of one moment. */
  serial = 0;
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

/** Negative if `a` is preempted before `b`. Within one second Kueue goes by UID, which is as good as chance. */
export function byVictimOrder(a: Job, b: Job): number {
  return (
    Number(b.evictedBy !== undefined) - Number(a.evictedBy !== undefined) ||
    a.priority - b.priority ||
    b.admittedAt - a.admittedAt ||
    b.serial - a.serial
  );
}

/** The waiting jobs of one shape. If the first cannot start, none can. */
export class Batch extends WaitingJobs<Job> {
  /** Tells when it joined its line. Zero while it is not in it. */
  joined = 0;
  /** The round in which it was found not to fit. */
  parkedIn = -1;

  constructor(readonly shape: KueueShape) {
    super();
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
