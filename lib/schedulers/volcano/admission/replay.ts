import type { AdmissionListener, AdmissionState, Assignment, Shape } from '@/lib/forecast/admission';
import { remembered } from '@/lib/model/common/intern';
import { type Amounts, tidy } from '@/lib/model/common/quantity';
import type { Booked } from '@/lib/model/records';
import type { Stop } from '@/lib/model/vocabulary';
import { isAhead, type Ranked, WaitingJobs } from '@/lib/schedulers/shared/waiting-jobs';
import type { QueueSetup } from './setup';

/** One limit of a job's queue, or of one above it. */
interface Bound {
  /** Its place in a replay's usage. */
  index: number;
  resource: string;
  limit: number;
  least: number;
}

export interface VolcanoShape extends Shape {
  readonly priority: number;
  /** Its queue, and those above it. */
  readonly path: QueueSetup[];
  readonly bounds: Bound[];
  readonly requests: Amounts;
  readonly whole: Booked;
}

interface Job extends Ranked {
  readonly shape: VolcanoShape;
  booked: Booked | undefined;
}

export class VolcanoReplay implements AdmissionState {
  private readonly jobs: (Job | undefined)[] = [];
  private readonly waiting = new Map<VolcanoShape, WaitingJobs<Job>>();
  private readonly stops = new Map<string, Stop>();
  private drainIsDue = false;

  constructor(
    private readonly usage: number[],
    private readonly listener: AdmissionListener,
  ) {}

  submit(id: number, shape: Shape, rankedAt: number): void {
    this.enqueue(this.add(id, shape as VolcanoShape, rankedAt));
  }

  restore(id: number, shape: Shape, rankedAt: number, _admittedAt: number, booked: Booked): void {
    const job = this.add(id, shape as VolcanoShape, rankedAt);
    this.book(job, booked);
    this.drainIsDue ||= this.stopOf(job.shape) === 'drain';
  }

  remove(id: number): void {
    const job = this.jobs[id];
    this.jobs[id] = undefined;
    if (job?.booked) this.book(job, undefined);
    else if (job) this.dequeue(job);
  }

  setStop(queue: string, stop: Stop): void {
    this.stops.set(queue, stop);
    if (stop === 'drain') this.drain();
  }

  /** Volcano passes over a job that does not fit, so a smaller one behind it starts. */
  settle(): void {
    if (this.drainIsDue) this.drain();
    for (let job = this.next(); job; job = this.next()) {
      this.dequeue(job);
      this.book(job, this.grantFor(job.shape));
      this.listener.admitted(job.id);
    }
  }

  assignmentOf(id: number): Assignment | undefined {
    const booked = this.jobs[id]?.booked;
    return booked && { booked, borrows: false };
  }

  private add(id: number, shape: VolcanoShape, rankedAt: number): Job {
    return (this.jobs[id] = { id, shape, priority: shape.priority, rankedAt, slot: -1, booked: undefined });
  }

  private enqueue(job: Job): void {
    remembered(this.waiting, job.shape, () => new WaitingJobs<Job>()).add(job);
  }

  private dequeue(job: Job): void {
    const alike = this.waiting.get(job.shape);
    alike?.remove(job);
    if (alike?.jobs.length === 0) this.waiting.delete(job.shape);
  }

  private next(): Job | undefined {
    let best: Job | undefined;
    for (const { first } of this.waiting.values())
      if ((!best || isAhead(first, best)) && this.fits(first.shape)) best = first;
    return best;
  }

  private fits(shape: VolcanoShape): boolean {
    for (const bound of shape.bounds) if (bound.least > this.roomIn(bound)) return false;
    return shape.neverFits === undefined && this.stopOf(shape) === 'none';
  }

  private roomIn({ index, limit }: Bound): number {
    return Math.max(0, tidy(limit - (this.usage[index] ?? 0)));
  }

  private grantFor({ bounds, requests, whole }: VolcanoShape): Booked {
    const short = bounds.filter((bound) => (requests[bound.resource] ?? 0) > this.roomIn(bound));
    if (short.length === 0) return whole;
    const amounts = { ...requests };
    for (const bound of short)
      amounts[bound.resource] = Math.min(amounts[bound.resource] ?? 0, this.roomIn(bound));
    return [['', amounts]];
  }

  private book(job: Job, booked: Booked | undefined): void {
    for (const { index, resource } of job.shape.bounds) {
      const change = (booked?.[0]?.[1][resource] ?? 0) - (job.booked?.[0]?.[1][resource] ?? 0);
      this.usage[index] = tidy((this.usage[index] ?? 0) + change);
    }
    job.booked = booked;
  }

  /** Closing a queue closes those below it. */
  private stopOf({ path }: VolcanoShape): Stop {
    let strictest: Stop = 'none';
    for (const queue of path) {
      const stop = this.stops.get(queue.id) ?? queue.stop;
      if (stop !== 'none' && strictest !== 'drain') strictest = stop;
    }
    return strictest;
  }

  private drain(): void {
    this.drainIsDue = false;
    for (const job of this.jobs) {
      if (!job?.booked || this.stopOf(job.shape) !== 'drain') continue;
      this.book(job, undefined);
      this.enqueue(job);
      this.listener.evicted(job.id, undefined);
    }
  }
}
