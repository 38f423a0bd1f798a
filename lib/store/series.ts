/** A few metrics over time, in a ring buffer. Each time step keeps the highest value recorded in it. */
export class Series {
  /** NaN is "not known". */
  private readonly values: Float32Array;
  private newest = -Infinity;

  constructor(
    private readonly stepMs: number,
    private readonly length: number,
    private readonly width: number,
  ) {
    this.values = new Float32Array(length * width).fill(NaN);
  }

  record(time: number, figures: readonly number[]): void {
    const step = Math.floor(time / this.stepMs);
    // After a clock was set back, the steps that it repeats are recorded anew.
    for (let stale = Math.max(this.newest + 1, step - this.length + 1); stale <= step; stale++)
      this.clear(stale);
    for (let ahead = Math.min(this.newest, step + this.length); ahead > step; ahead--) this.clear(ahead);
    this.newest = step;
    const offset = this.offsetOf(step);
    for (const [index, figure] of figures.entries()) {
      const before = this.values[offset + index] ?? NaN;
      if (Number.isNaN(before) || figure > before) this.values[offset + index] = figure;
    }
  }

  /** `null` where nothing was recorded in the step that holds `time`, or that has been overwritten. */
  at(time: number, index: number): number | null {
    const step = Math.floor(time / this.stepMs);
    if (step > this.newest || step <= this.newest - this.length) return null;
    const value = this.values[this.offsetOf(step) + index] ?? NaN;
    return Number.isNaN(value) ? null : value;
  }

  private clear(step: number): void {
    this.values.fill(NaN, this.offsetOf(step), this.offsetOf(step) + this.width);
  }

  private offsetOf(step: number): number {
    return (step % this.length) * this.width;
  }
}
