import { isOvertaking } from '@/lib/model/actions/result';
import { Doubt, DOUBT_MESSAGE, DOUBT_MS } from './doubt';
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
  /** That of the record which it shares with other targets. */
  sharedDoubt: Doubt | undefined;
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
  readonly doubt: Doubt;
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
    this.doubt = this.recorder?.doubt ?? context.sharedDoubt?.part() ?? new Doubt(cluster.clock);
    this.execution = new Execution({
      ...context,
      doubt: this.doubt,
      watchIsStale: () => change.watchIsStale?.() ?? false,
      overtaken: () => change.overtaken?.(),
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

  /** Resolves once its first writes have gone out, or it has ended, or its outcome is in doubt. */
  async begin(): Promise<void> {
    if (this.change.needless) return this.context.lock?.release();
    this.settled = this.apply().finally(() => this.context.lock?.release());
    await Promise.race([this.firstSent.promise, this.settled, this.doubt.raised]);
  }

  /** Waits up to `waitMs` for the effect. Throws if the change has failed or was overtaken, or if that is not known. */
  async result(waitMs: number, signal?: AbortSignal): Promise<Result> {
    const { change, execution, doubt } = this;
    const { cluster, lock } = this.context;
    const { clock } = cluster;
    // The caller has already waited for as long as it took the doubt to arise.
    const deadline = clock.now() + waitMs - (doubt.stands ? DOUBT_MS : 0);
    const verdict = change.verdict ?? (() => 'done' as const);
    // A repeat of a drain that is still under way waits for it like the first.
    if (change.needless && (waitMs === 0 || verdict() !== 'waiting'))
      return { outcome: 'unchanged', steps: [] };

    if (!doubt.stands)
      await within(Promise.race([this.lastSent.promise, this.settled]), clock, LATER_STAGES_MS);
    const through = waitMs > 0 && (await within(this.settled, clock, deadline - clock.now()));
    lock?.markAnswered();
    if (this.failure) throw this.failure;
    if (doubt.stands || (doubt.everRaised && !this.accepted && !through))
      throw new Problem('outcomeUnknown', DOUBT_MESSAGE, {
        steps: [...execution.steps],
        record: change.record?.name,
      });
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

  /** A refusal leaves no record: anyone could fill the cluster with them, and the loser of a race did nothing. */
  private keepsRecord({ failure, steps, wroteNothing }: Ending): boolean {
    if (!this.context.cluster.actions.get(this.change.record?.name ?? '')) return false;
    const refused = steps.length === 0 && (failure?.code === 'forbidden' || isOvertaking(failure?.code));
    return this.doubt.everRaised || !(wroteNothing || refused);
  }

  private async apply(): Promise<Ending> {
    const { change, execution, recorder } = this;
    const { steps, sent } = execution;
    try {
      await recorder?.begin();
      await execution.run(change.stages);
    } catch (error) {
      const { code, message, extra } = toProblem(error);
      if (code === 'internal') this.context.cluster.logger.error({ err: error }, 'an action failed');
      const record = code === 'outcomeUnknown' ? change.record?.name : undefined;
      this.failure = new Problem(code, message, { ...extra, steps, record });
    }
    const ending = { steps, failure: this.failure, sent: sent.size, wroteNothing: execution.wroteNothing };
    const kept = this.keepsRecord(ending);
    const stoppedWork = [...sent].flatMap(({ write }) => write.stops ?? []);
    await (kept
      ? recorder?.finish(this.failure, this.stoppedWork.size > 0 ? { stoppedWork } : {})
      : recorder?.discard());
    await change.record?.afterEnd?.(ending, kept);
    return ending;
  }
}
