import { isKubeError, messageOf } from '@/lib/kube/errors';
import { type Clock, systemClock } from '@/lib/model/common/clock';

/** A Cache, or anything else that says when it has changed. */
export interface Trigger {
  synced?: Promise<void>;
  onChange(listener: () => void): () => void;
}

// Lets a burst of changes share one pass.
const SETTLE_MS = 20;
const RETRY_MS = 500;
const PARALLEL_WRITES = 8;

/**
 * Runs `pass` after anything that it watches has changed, never twice at once, and again if it failed.
 * A pass looks at the whole of its caches and writes what differs, and can leave out costly parts with `ifChanged`.
 */
export class ControlLoop {
  private unsubscribe: (() => void)[] | undefined;
  private running: Promise<void> | undefined;
  private dueAt = Infinity;
  private cancelTimer: (() => void) | undefined;
  private lastComplaint = '';
  private failures = 0;
  private handled = new WeakMap<object, unknown[]>();

  constructor(
    private readonly name: string,
    private readonly triggers: Trigger[],
    private readonly pass: (loop: ControlLoop) => Promise<void>,
    private readonly clock: Clock = systemClock,
  ) {}

  /** Can be called again after `stop`. */
  async start(): Promise<void> {
    await Promise.all(this.triggers.map((trigger) => trigger.synced));
    // A pass that was stopped halfway has skipped writes.
    this.handled = new WeakMap();
    this.unsubscribe ??= this.triggers.map((trigger) => trigger.onChange(() => this.wake()));
    this.wake();
  }

  /** Resolves once no write of this loop is in flight. */
  async stop(): Promise<void> {
    for (const unsubscribe of this.unsubscribe ?? []) unsubscribe();
    this.unsubscribe = undefined;
    this.cancelTimer?.();
    this.dueAt = Infinity;
    await this.running;
  }

  /** Asks for a pass within `afterMs`. Only the earliest wish is kept, so each pass repeats its own. */
  wake(afterMs: number = SETTLE_MS): void {
    const dueAt = this.clock.now() + afterMs;
    if (!this.unsubscribe || dueAt >= this.dueAt) return;
    this.dueAt = dueAt;
    if (!this.running) this.arm();
  }

  /** Whether the time has come. If not, asks for a pass when it has. NaN is never due. */
  isDue(at: number): boolean {
    const leftMs = at - this.clock.now();
    if (leftMs > 0) this.wake(leftMs);
    return leftMs <= 0;
  }

  /** Handles a few items at a time. One that fails is retried, and does not keep the others waiting. */
  async each<T>(items: Iterable<T>, handle: (item: T) => Promise<unknown> | undefined): Promise<void> {
    // Most items need no write, and a queue's task for each would cost more than the look at them.
    const left = [...items].values();
    const work = async (): Promise<void> => {
      for (const item of left) {
        try {
          const write = this.unsubscribe && handle(item);
          if (write) await write;
        } catch (error) {
          this.retry(error);
        }
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_WRITES }, work));
  }

  /**
   * Does `work` unless it has already succeeded for `subject` with the very same `inputs`.
   * Those two must cover all that it reads, so it cannot depend on the time.
   */
  ifChanged(
    subject: object,
    inputs: unknown[],
    work: () => Promise<unknown> | undefined,
  ): Promise<void> | undefined {
    const last = this.handled.get(subject);
    if (last?.length === inputs.length && last.every((input, index) => input === inputs[index]))
      return undefined;
    const { failures, handled } = this;
    handled.delete(subject);
    return Promise.resolve(work()).then(() => {
      if (this.failures === failures) handled.set(subject, inputs);
    });
  }

  private arm(): void {
    this.cancelTimer?.();
    if (this.dueAt === Infinity) return;
    this.cancelTimer = this.clock.after(Math.max(0, this.dueAt - this.clock.now()), () => {
      this.dueAt = Infinity;
      this.running = Promise.resolve()
        .then(() => this.unsubscribe && this.pass(this))
        .catch((error: unknown) => this.retry(error))
        .then(() => {
          this.running = undefined;
          this.arm();
        });
    });
  }

  private retry(error: unknown): void {
    this.failures++;
    this.wake(RETRY_MS);
    // Races and outages are routine. Anything else is a fault of the stand-in or of the object.
    if (isKubeError(error, 'conflict', 'notFound', 'unreachable', 'timeout', 'throttled')) return;
    const complaint = `sandbox: ${this.name}: ${messageOf(error)}`;
    if (complaint !== this.lastComplaint) console.error(complaint);
    this.lastComplaint = complaint;
  }
}
