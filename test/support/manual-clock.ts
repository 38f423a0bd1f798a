import type { Clock } from '@/lib/model/common/clock';

export class ManualClock implements Clock {
  private timers = new Set<{ at: number; callback: () => void }>();

  constructor(private time = Date.now()) {}

  now() {
    return this.time;
  }

  /** How many timers are set. */
  get waiting() {
    return this.timers.size;
  }

  after(ms: number, callback: () => void) {
    const timer = { at: this.time + ms, callback };
    this.timers.add(timer);
    return () => void this.timers.delete(timer);
  }

  /** Runs, in order, every timer that falls due within `ms`. */
  advance(ms: number) {
    const end = this.time + ms;
    for (;;) {
      const [next] = [...this.timers].filter(({ at }) => at <= end).sort((a, b) => a.at - b.at);
      if (!next) break;
      this.timers.delete(next);
      this.time = Math.max(this.time, next.at);
      next.callback();
    }
    this.time = end;
  }
}
