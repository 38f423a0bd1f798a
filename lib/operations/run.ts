import { toProblem } from '@/lib/kube/problem';
import type { Doubt } from './doubt';
import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordStatus } from '@/lib/cluster/queue-action';
import { pause } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import type { Attempt } from './attempt';
import type { Change, RecordPlan, Target } from './change';
import { SHUTDOWN_MESSAGE } from './execution';
import { Recorder } from './recorder';

/** A change of many targets. One target's failure does not stop the others. */
export interface Operation<Item, C extends Change> {
  /** A wave starts when each change of the one before has settled, or been collected. */
  waves: Item[][];
  targetOf(item: Item): Target<C> | Promise<Target<C>>;
  /** Called for each item that got its turn. `attempt` rejects where the change was refused. Must not reject. */
  collect(item: Item, attempt: Promise<Attempt<C>>, run: Run): Promise<void>;
  /** For an operation in one cluster, whose targets have no records of their own. */
  shared?: SharedRecord;
}

export interface SharedRecord extends RecordPlan {
  cluster: Cluster;
  /** How many targets to start in a second. */
  perSecond: number;
  progress(): Partial<RecordStatus>;
  /** Asked at the end. */
  failure(): Problem | undefined;
}

export interface RunContext {
  start<C extends Change>(target: Target<C>, sharedDoubt: Doubt | undefined): Promise<Attempt<C>>;
  timeoutMs: number;
  /** The server is shutting down. */
  signal: AbortSignal;
}

export const CONCURRENT_TARGETS = 8;
// Each is checked at every change in the cluster, and a controller that lags this far gains nothing from more.
const MAX_AWAITED_TARGETS = 1_000;
const EXPIRED_MESSAGE =
  'Sluice could not renew the record of this action, and stopped it. It is safe to repeat.';

export function stoppedByMessage(user: string): string {
  return `Stopped by ${user}.`;
}

/** An operation under way. It goes on whether or not anyone waits for it. */
export class Run {
  /** Never rejects. */
  ended = Promise.resolve();
  private readonly halted = new AbortController();
  private readonly recorder: Recorder | undefined;
  private nextStartAt = 0;

  constructor(
    private readonly context: RunContext,
    readonly shared: SharedRecord | undefined,
  ) {
    this.recorder = shared && new Recorder(shared.cluster, shared, context.timeoutMs, shared.progress);
  }

  /** Why no further target is started. */
  get haltedBecause(): string | undefined {
    return this.halted.signal.reason as string | undefined;
  }

  /** What was sent is still followed to its end. */
  halt(message: string): void {
    this.halted.abort(message);
  }

  /** Rejects if it cannot be recorded, and has then changed nothing. It does not wait for a record that is overdue. */
  async begin<Item, C extends Change>(operation: Operation<Item, C>): Promise<void> {
    const { recorder } = this;
    const recorded = recorder?.begin() ?? Promise.resolve();
    this.ended = recorded.then(
      () => this.carryOut(operation),
      (error: unknown) => recorder?.finish(new Problem('notReady', toProblem(error).message)),
    );
    await Promise.race([recorded, recorder?.doubt.raised ?? recorded]);
  }

  private async carryOut<Item, C extends Change>(operation: Operation<Item, C>): Promise<void> {
    const { shared, context, recorder } = this;
    const shutDown = (): void => this.halt(SHUTDOWN_MESSAGE);
    if (context.signal.aborted) shutDown();
    context.signal.addEventListener('abort', shutDown);
    const unsubscribe = shared?.cluster.subscribe(({ actions }) => {
      const record = actions.findLast(({ name }) => name === shared.name);
      // Any replica can ask for the stop, by writing it into the record.
      if (record?.stopRequestedBy) this.halt(stoppedByMessage(record.stopRequestedBy));
      // The record has expired, so people are told that it has stopped.
      if (record?.phase === 'interrupted') this.halt(EXPIRED_MESSAGE);
    });
    await this.takeAll(operation);
    context.signal.removeEventListener('abort', shutDown);
    unsubscribe?.();
    const failure = shared?.failure();
    const halted = failure?.code === 'outcomeUnknown' ? undefined : this.haltedBecause;
    await recorder?.finish(halted ? new Problem('notReady', halted) : failure);
  }

  private async takeAll<Item, C extends Change>({
    waves,
    targetOf,
    collect,
  }: Operation<Item, C>): Promise<void> {
    const collecting = new Set<Promise<unknown>>();
    for (const wave of waves) {
      const settling = new Set<Promise<unknown>>();
      const items = wave.values();
      const takeTurns = async (): Promise<void> => {
        for (const item of items) {
          while (settling.size >= MAX_AWAITED_TARGETS) await settling.values().next().value;
          await this.awaitTurn();
          if (this.halted.signal.aborted) return;
          const starting = (async () => this.context.start(await targetOf(item), this.recorder?.doubt))();
          const collected = collect(item, starting, this);
          track(collecting, collected);
          const attempt = await starting.catch(() => undefined);
          // A write without an answer keeps its turn, so that few are sent to a cluster that is down.
          if (attempt?.doubt.stands) await collected;
          else if (attempt) track(settling, Promise.race([attempt.settled, collected]));
        }
      };
      await Promise.all(Array.from({ length: CONCURRENT_TARGETS }, takeTurns));
      await Promise.all(settling);
    }
    await Promise.all(collecting);
  }

  private async awaitTurn(): Promise<void> {
    if (!this.shared) return;
    const { cluster, perSecond } = this.shared;
    const now = cluster.clock.now();
    const waitMs = Math.max(0, this.nextStartAt - now);
    this.nextStartAt = now + waitMs + 1000 / perSecond;
    if (waitMs > 0) await pause(cluster.clock, waitMs, this.halted.signal);
  }
}

/** Keeps `promise` in `pending` until it has resolved. */
export function track(pending: Set<Promise<unknown>>, promise: Promise<unknown>): void {
  pending.add(promise);
  void promise.then(() => pending.delete(promise));
}
