import PQueue from 'p-queue';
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
 * A pass looks at the whole of its caches and writes what differs, which is cheap at a sandbox's size.
 */
export class ControlLoop {
  private unsubscribe: (() => void)[] | undefined;
  private running: Promise<void> | undefined;
  private dueAt = Infinity;
  private cancelTimer: (() => void) | undefined;
  private lastComplaint = '';

  constructor(
    private readonly name: string,
    private readonly triggers: Trigger[],
    private readonly pass: (loop: ControlLoop) => Promise<void>,
    private readonly clock: Clock = systemClock,
  ) {}

  /** Can be called again after `stop`. */
  async start(): Promise<void> {
    await Promise.all(this.triggers.map((trigger) => trigger.synced));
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

  /** Handles a few items at a time. One that fails is retried, and does not keep the others waiting. */
  async each<T>(items: Iterable<T>, handle: (item: T) => Promise<unknown> | undefined): Promise<void> {
    const writes = new PQueue({ concurrency: PARALLEL_WRITES });
    await writes.addAll([...items].map((item) => () => this.attempt(() => handle(item))));
  }

  private arm(): void {
    this.cancelTimer?.();
    if (this.dueAt === Infinity) return;
    this.cancelTimer = this.clock.after(Math.max(0, this.dueAt - this.clock.now()), () => {
      this.dueAt = Infinity;
      this.running = Promise.resolve()
        .then(() => this.attempt(() => this.pass(this)))
        .then(() => {
          this.running = undefined;
          this.arm();
        });
    });
  }

  private async attempt(work: () => Promise<unknown> | undefined): Promise<void> {
    try {
      if (this.unsubscribe) await work();
    } catch (error) {
      this.wake(RETRY_MS);
      // Races and outages are routine. Anything else is a fault of the stand-in or of the object.
      if (isKubeError(error, 'conflict', 'notFound', 'unreachable', 'timeout', 'throttled')) return;
      const complaint = `sandbox: ${this.name}: ${messageOf(error)}`;
      if (complaint !== this.lastComplaint) console.error(complaint);
      this.lastComplaint = complaint;
    }
  }
}
