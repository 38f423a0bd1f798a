// The jobs that will come later are copied from an earlier stretch, which keeps their bursts and their daily rhythm.

import { bisector } from 'd3-array';
import { DAY, type PastJob } from './history';

const DAYS_BACK = 42;
const byArrival = bisector((job: PastJob) => job.submitted);
const isWeekend = (time: number): boolean => new Date(time * 1000).getUTCDay() % 6 === 0;

export class Arrivals {
  /** How far back a stretch may begin. */
  private readonly shifts: number[];
  private readonly span: number;

  constructor(
    private readonly past: readonly PastJob[],
    private readonly now: number,
  ) {
    this.span = now - (past[0]?.submitted ?? now);
    const days = Array.from(
      { length: Math.min(DAYS_BACK, Math.floor(this.span / DAY)) },
      (_, day) => (day + 1) * DAY,
    );
    const alike = days.filter((shift) => isWeekend(now - shift) === isWeekend(now));
    this.shifts = alike.length > 0 ? alike : days;
  }

  /** `share` picks the stretch. Once it has caught up with the present, it is played again. */
  stretch(share: number): Stretch {
    const shift = this.shifts[Math.floor(share * this.shifts.length)] ?? this.span * (1 - share / 2);
    const first = shift > 0 ? byArrival.left(this.past, this.now - shift) : this.past.length;
    return new Stretch(this.past, first, shift);
  }
}

export class Stretch {
  private index: number;
  private offset: number;

  constructor(
    private readonly past: readonly PastJob[],
    private readonly first: number,
    private readonly shift: number,
  ) {
    [this.index, this.offset] = [first, shift];
  }

  /** When the next job comes. Infinity if none does. */
  get next(): number {
    return (this.past[this.index]?.submitted ?? Infinity) + this.offset;
  }

  take(): PastJob {
    const job = this.past[this.index++] as PastJob;
    if (this.index === this.past.length) [this.index, this.offset] = [this.first, this.offset + this.shift];
    return job;
  }
}
