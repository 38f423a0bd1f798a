// One possible future of a pool's queues: the scheduler's rules, driven by given run times, arrivals and stops.

import FlatQueue from 'flatqueue';
import type { Booked } from '@/lib/model/records';
import type { Stop } from '@/lib/model/vocabulary';
import type { AdmissionModel, AdmissionState, Shape } from './admission';

export interface StopChange {
  at: number;
  queue: string;
  stop: Stop;
}

export interface ReplayListener {
  /** How long the run that begins now will last. Infinity for one that never ends. */
  runSeconds(job: number): number;
  started?(job: number): void;
  evicted?(job: number): void;
  ended?(job: number): void;
}

export class Replay {
  readonly state: AdmissionState;
  private readonly ends = new FlatQueue<number>();
  /** An eviction leaves its job's entry in `ends`, which this then disowns. */
  private readonly endOf: number[] = [];
  private nextStop = 0;

  constructor(
    model: AdmissionModel,
    public now: number,
    private readonly listener: ReplayListener,
    /** In the order of time. */
    private readonly stops: readonly StopChange[] = [],
  ) {
    this.state = model.start({
      admitted: (job) => {
        this.endAt(job, this.now + listener.runSeconds(job));
        listener.started?.(job);
      },
      evicted: (job) => {
        this.endOf[job] = NaN;
        listener.evicted?.(job);
      },
    });
  }

  /** When a job next ends or a stop changes. Infinity if none will. */
  get next(): number {
    return Math.min(this.ends.peekValue() ?? Infinity, this.stops[this.nextStop]?.at ?? Infinity);
  }

  submit(job: number, shape: Shape, rankedAt: number): void {
    this.endOf[job] = NaN;
    this.state.submit(job, shape, rankedAt);
  }

  restore(job: number, shape: Shape, rankedAt: number, since: number, booked: Booked, until: number): void {
    this.state.restore(job, shape, rankedAt, since, booked);
    this.endAt(job, until);
  }

  /** Takes the ends and stops that are due by `time`, which must not lie after `next`. Call `settle` then. */
  moveTo(time: number): void {
    const { ends, stops } = this;
    this.now = Math.max(this.now, time);
    for (let at = ends.peekValue(); at !== undefined && at <= time; at = ends.peekValue()) {
      const job = ends.pop() as number;
      if (this.endOf[job] !== at) continue;
      this.endOf[job] = NaN;
      this.state.remove(job);
      this.listener.ended?.(job);
    }
    for (let one = stops[this.nextStop]; one && one.at <= time; one = stops[++this.nextStop])
      this.state.setStop(one.queue, one.stop);
  }

  settle(): void {
    this.state.settle(this.now);
  }

  private endAt(job: number, time: number): void {
    this.endOf[job] = time;
    if (time < Infinity) this.ends.push(job, time);
  }
}
