import type { Cluster } from '@/lib/cluster/cluster';
import { toProblem } from '@/lib/kube/problem';
import type { Outcome } from '@/lib/model/actions/action';
import { type Clock, pause } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import type { Stage } from '@/lib/schedulers/plan';
import type { Change, Ending } from './change';
import { Execution } from './execution';
import { follow, outcomeOf } from './follow';
import type { Lock } from './locks';
import { Recorder } from './recorder';
import type { Writer } from './writer';

export interface AttemptContext {
  cluster: Cluster;
  writer: Writer;
  lock: Lock | undefined;
  timeoutMs: number;
  /** The server is shutting down. */
  signal: AbortSignal;
}

export interface Result {
  outcome: Outcome;
  steps: string[];
  /** The name of its QueueAction. */
  record?: string | undefined;
}

// A failure in a later stage should reach even a caller who does not wait, if it comes at once.
const LATER_STAGES_MS = 2_000;
const NOTHING_DONE: Ending = { steps: [], failure: undefined, sent: 0, wroteNothing: false };

/** Resolves to whether `promise` settled within `ms`. */
export async function within(
  promise: Promise<unknown>,
  clock: Clock,
  ms: number,
  signal?: AbortSignal,
): Promise<boolean> {
  const settled = new AbortController();
  void promise.finally(() => settled.abort());
  await pause(clock, ms, signal ? AbortSignal.any([settled.signal, signal]) : settled.signal);
  return settled.signal.aborted;
}

function deferred(): { promise: Promise<void>; resolve: () => void } {
  let resolve = (): void => {};
  const promise = new Promise<void>((done) => (resolve = done));
  return { promise, resolve };
}

/** One change of one target: record, apply, follow. It goes on whether or not anyone waits for it. */
export class Attempt<C extends Change = Change> {
  /** Every stage has been taken and seen, or one has failed. Never rejects. */
  settled = Promise.resolve(NOTHING_DONE);
  /** The cluster has taken the writes of its first stage. */
  accepted = false;
  private readonly firstSent = deferred();
  private readonly lastSent = deferred();
  private readonly execution: Execution;
  private readonly recorder: Recorder | undefined;
  private readonly stoppedWork = new Set<string>();
  private failure: Problem | undefined;

  constructor(
    readonly change: C,
    private readonly context: AttemptContext,
  ) {
    const { cluster, timeoutMs } = context;
    this.recorder =
      change.record &&
      new Recorder(cluster, change.record, timeoutMs, () => ({ steps: [...this.execution.steps] }));
    this.execution = new Execution({
      ...context,
      replan: () => change.replan?.() ?? [],
      beforeStage: (stage) => this.beforeStage(stage),
      onSent: (last) => {
        this.accepted = true;
        this.firstSent.resolve();
        if (last) this.lastSent.resolve();
      },
      onStageDone: () => this.recorder?.heartbeat(),
    });
  }

  /** Resolves once its first writes have gone out, or it has ended. Rejects if it cannot be recorded. */
  async begin(): Promise<void> {
    if (this.change.needless) return this.context.lock?.release();
    await this.recorder?.begin();
    this.settled = this.apply().finally(() => this.context.lock?.release());
    await Promise.race([this.firstSent.promise, this.settled]);
  }

  /** Waits up to `waitMs` for the effect. Throws if the change has failed, or was overtaken. */
  async result(waitMs: number, signal?: AbortSignal): Promise<Result> {
    const { change, execution } = this;
    const { cluster, lock } = this.context;
    const { clock } = cluster;
    const deadline = clock.now() + waitMs;
    const verdict = change.verdict ?? (() => 'done' as const);
    // A repeat of a drain that is still under way waits for it like the first.
    if (change.needless && (waitMs === 0 || verdict() !== 'waiting'))
      return { outcome: 'unchanged', steps: [] };

    await within(Promise.race([this.lastSent.promise, this.settled]), clock, LATER_STAGES_MS);
    const through = waitMs > 0 && (await within(this.settled, clock, deadline - clock.now()));
    lock?.markAnswered();
    if (this.failure) throw this.failure;
    const seen = through ? await follow(cluster, verdict, deadline - clock.now(), signal) : 'waiting';
    const steps = [...execution.steps];
    const outcome = outcomeOf(
      seen instanceof Problem ? new Problem(seen.code, seen.message, { steps }) : seen,
    );
    if (execution.wroteNothing) return { outcome: 'unchanged', steps: [] };
    return { outcome, steps, record: change.needless ? undefined : change.record?.name };
  }

  /** Work is noted before it is stopped, so that a crash cannot leave it stopped and forgotten. */
  private async beforeStage({ writes }: Stage): Promise<void> {
    this.change.check?.();
    const uids = writes.flatMap(({ stops }) => stops ?? []);
    for (const uid of uids) this.stoppedWork.add(uid);
    if (uids.length > 0) await this.recorder?.save({ stoppedWork: [...this.stoppedWork] });
  }

  private async apply(): Promise<Ending> {
    const { change, execution, recorder } = this;
    const { steps, sent } = execution;
    await execution.run(change.stages).catch((error: unknown) => {
      const { code, message, extra } = toProblem(error);
      if (code === 'internal') this.context.cluster.logger.error({ err: error }, 'an action failed');
      this.failure = new Problem(code, message, { ...extra, steps });
    });
    const ending = { steps, failure: this.failure, sent: sent.size, wroteNothing: execution.wroteNothing };
    // A lack of rights leaves no record, or anyone could fill the cluster with them.
    const kept = !ending.wroteNothing && !(this.failure?.code === 'forbidden' && steps.length === 0);
    const stoppedWork = [...sent].flatMap(({ write }) => write.stops ?? []);
    await (kept
      ? recorder?.finish(this.failure, this.stoppedWork.size > 0 ? { stoppedWork } : {})
      : recorder?.discard());
    await change.record?.afterEnd?.(ending, kept);
    return ending;
  }
}
