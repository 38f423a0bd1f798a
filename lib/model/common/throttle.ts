export interface ThrottleOptions {
  /** The minimum time between the starts of two runs. */
  gapMs?: number;
  /** However slow the task is, it takes no more than this share of the time. */
  timeShare?: number;
  /** The longest pause that `timeShare` may add after a run. */
  maxRestMs?: number;
  /** Starts a run that need not wait. By default it starts within `request`. */
  defer?: (run: () => void) => void;
}

/**
 * Runs a task on request: at once if the last run is long enough ago, otherwise later, once for all requests made
 * meanwhile. Library throttles have a fixed gap, and cannot lengthen it for a slow task. It uses real timers, because
 * tests that freeze the clock still need updates.
 */
export class Throttle {
  private due = false;
  private running = false;
  private notBefore = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly task: () => void | Promise<void>,
    private readonly options: ThrottleOptions,
  ) {}

  /** A run is already waiting, so a further request would change nothing. */
  get pending(): boolean {
    return this.due;
  }

  request(): void {
    if (this.due) return;
    this.due = true;
    if (!this.running) this.schedule();
  }

  /** Drops the run that is waiting, if any. */
  cancel(): void {
    clearTimeout(this.timer);
    this.due = false;
  }

  private schedule(): void {
    const waitMs = this.notBefore - performance.now();
    if (waitMs > 0) this.timer = setTimeout(() => this.run(), waitMs);
    else if (this.options.defer) this.options.defer(() => this.run());
    else this.run();
  }

  private run(): void {
    if (!this.due) return;
    this.due = false;
    this.running = true;
    const startedAt = performance.now();
    let work: void | Promise<void> = undefined;
    try {
      work = this.task();
    } finally {
      if (work) void work.finally(() => this.rest(startedAt));
      else this.rest(startedAt);
    }
  }

  private rest(startedAt: number): void {
    const { gapMs = 0, timeShare = 1, maxRestMs = Infinity } = this.options;
    const now = performance.now();
    const restMs = Math.min((now - startedAt) * (1 / timeShare - 1), maxRestMs);
    this.notBefore = Math.max(startedAt + gapMs, now + restMs);
    this.running = false;
    if (this.due) this.schedule();
  }
}
