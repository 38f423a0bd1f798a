import type { Clock } from '@/lib/model/common/clock';

// A healthy API server answers a write, webhooks included, well within this.
export const DOUBT_MS = 5_000;
export const DOUBT_MESSAGE =
  'The API server has not answered, so it is not known whether this took effect. Sluice goes by what the cluster shows once it answers.';

/** Whether the outcome of a change is unknown, because something that it sent is overdue. */
export class Doubt {
  /** Resolves when it first stands. */
  readonly raised: Promise<void>;
  /** People may have been told of it, and be waiting for the record to settle it. */
  everRaised = false;
  private overdue = 0;
  private raise = (): void => {};

  constructor(
    private readonly clock: Clock,
    private readonly changed: (by: 1 | -1) => void = () => {},
  ) {
    this.raised = new Promise((resolve) => (this.raise = resolve));
  }

  get stands(): boolean {
    return this.overdue > 0;
  }

  /** The doubt of one target of many, which counts for this one too. */
  part(): Doubt {
    return new Doubt(this.clock, (by) => this.count(by));
  }

  /** The doubt stands from when `awaited` is overdue until it has ended. */
  async during<T>(awaited: Promise<T>): Promise<T> {
    let late = false;
    const cancel = this.clock.after(DOUBT_MS, () => {
      late = true;
      this.count(1);
    });
    try {
      return await awaited;
    } finally {
      cancel();
      if (late) this.count(-1);
    }
  }

  private count(by: 1 | -1): void {
    this.overdue += by;
    this.everRaised = true;
    this.changed(by);
    this.raise();
  }
}
