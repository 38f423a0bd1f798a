const CONCURRENT = 8;
// Lets a few people sign in at once without waiting.
const BURST_SECONDS = 2;

export type Lane = 'urgent' | 'background';

/** One rate limit for many callers. Urgent tasks go first. It uses real timers: this is pacing, not expiry. */
export class Pace {
  private readonly lanes: Record<Lane, (() => void)[]> = { urgent: [], background: [] };
  private running = 0;
  private allowance = Infinity;
  private filledAt = performance.now();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly perSecond: number) {}

  waiting(lane: Lane): number {
    return this.lanes[lane].length;
  }

  async run<T>(lane: Lane, task: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.lanes[lane].push(start);
      this.release();
    });
    try {
      return await task();
    } finally {
      this.running--;
      this.release();
    }
  }

  private release(): void {
    const now = performance.now();
    const earned = ((now - this.filledAt) / 1000) * this.perSecond;
    this.allowance = Math.min(this.allowance + earned, BURST_SECONDS * this.perSecond);
    this.filledAt = now;
    const { urgent, background } = this.lanes;
    while (this.running < CONCURRENT && urgent.length + background.length > 0) {
      if (this.allowance < 1) return this.releaseLater();
      this.allowance--;
      this.running++;
      (urgent.shift() ?? background.shift())?.();
    }
  }

  private releaseLater(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.release();
    }, 1000 / this.perSecond);
  }
}
