import PQueue from 'p-queue';
import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError, messageOf } from '@/lib/kube/errors';
import { Problem } from '@/lib/model/common/problem';
import type { Stage } from '@/lib/schedulers/plan';
import { follow } from './follow';
import type { Sent, Writer } from './writer';

export interface ExecutionContext {
  cluster: Cluster;
  writer: Writer;
  /** How long a stage may go without progress. */
  timeoutMs: number;
  signal: AbortSignal;
  /** The stages that are left, by the cluster as it is now. */
  replan(): Stage[];
  /** May throw, to stop the action. */
  beforeStage(stage: Stage): Promise<void>;
  /** A stage's writes have gone out. `last` says that no others follow. */
  onSent(last: boolean): void;
  /** A stage has had its effect, and others follow. */
  onStageDone(): void;
}

export const SHUTDOWN_MESSAGE = 'Sluice was stopped before the action had finished. It is safe to repeat.';
const CONCURRENT_WRITES = 8;
// Work that keeps arriving must not keep an action going for ever.
const MAX_REPLANS = 4;

/** Takes a plan's stages in order, each only once the watch has shown the effect of the one before. */
export class Execution {
  /** What has been done, in words. */
  readonly steps: string[] = [];
  /** The writes that went out and were not withdrawn. */
  readonly sent = new Set<Sent>();

  constructor(private readonly context: ExecutionContext) {}

  /** Every write found its object gone, or already as wanted. */
  get wroteNothing(): boolean {
    return this.sent.size > 0 && [...this.sent].every(({ skipped }) => skipped);
  }

  async run(planned: Stage[]): Promise<void> {
    let stages = planned;
    for (let replans = 0; stages[0];) {
      const [stage, ...rest] = stages;
      await this.context.beforeStage(stage);
      const detour = await this.take(stage, rest.length === 0 && !stage.replan);
      if (stage.replan && ++replans > MAX_REPLANS)
        throw new Problem(
          'busy',
          'Work keeps arriving in the queue. Close it first, or stop what submits the work.',
        );
      stages = detour ? [...detour, ...rest] : stage.replan ? this.context.replan() : rest;
    }
  }

  /** Resolves to other stages to take instead, if this one was refused and has a way round. */
  private async take(stage: Stage, last: boolean): Promise<Stage[] | undefined> {
    const { sent, failure } = await this.sendAll(stage);
    if (failure) {
      const detour = isKubeError(failure.error, 'rejected', 'forbidden')
        ? stage.onRefusal?.(failure.error.message)
        : undefined;
      if (detour) return detour;
      if (sent.length > 0)
        this.steps.push(`${stage.description} (${sent.length} of ${stage.writes.length} sent)`);
      await this.withdraw(sent).catch(() => 0);
      throw failure.error;
    }
    if (sent.length > 0) this.steps.push(stage.description);
    this.context.onSent(last);
    if (!(await this.awaitEffect(stage, sent))) throw await this.giveUp(stage, sent);
    if (sent.length === 0) this.steps.push(stage.description);
    if (!last) this.context.onStageDone();
    return undefined;
  }

  private async sendAll({ writes, inOrder }: Stage): Promise<{ sent: Sent[]; failure?: { error: unknown } }> {
    const { writer, signal } = this.context;
    const queue = new PQueue({ concurrency: inOrder ? 1 : CONCURRENT_WRITES });
    const sent: Sent[] = [];
    let failure: { error: unknown } | undefined;
    const sendOne = async (write: Stage['writes'][number]): Promise<void> => {
      try {
        if (failure) return;
        if (signal.aborted) throw stopping();
        const result = await writer.send(write);
        sent.push(result);
        this.sent.add(result);
      } catch (error) {
        failure ??= { error };
      }
    };
    await queue.addAll(writes.map((write) => () => sendOne(write)));
    return { sent, failure };
  }

  private async awaitEffect(stage: Stage, sent: Sent[]): Promise<boolean> {
    const { cluster, timeoutMs, signal } = this.context;
    const written = sent.flatMap(({ object }) => object ?? []);
    const allSkipped = sent.length > 0 && sent.every(({ skipped }) => skipped);
    const remaining = (): number => stage.remaining(written, allSkipped);
    for (let left = remaining(); left > 0;) {
      const verdict = await follow(
        cluster,
        () => (remaining() === 0 ? 'done' : 'waiting'),
        timeoutMs,
        signal,
      );
      const now = remaining();
      if (verdict !== 'done' && (now >= left || signal.aborted)) return false;
      left = now;
    }
    return true;
  }

  private async giveUp(stage: Stage, sent: Sent[]): Promise<Problem> {
    const seconds = this.context.timeoutMs / 1000;
    let withdrawn: number;
    try {
      withdrawn = await this.withdraw(sent);
    } catch (error) {
      return new Problem(
        'noEffect',
        `"${stage.description}" had no effect within ${seconds} s, and the request could not be withdrawn, so it may yet be acted on: ${messageOf(error)}`,
      );
    }
    // A request that was withdrawn is no step done.
    if (withdrawn > 0) this.steps.pop();
    if (withdrawn > 0 && withdrawn < sent.length)
      this.steps.push(`${stage.description} (${sent.length - withdrawn} of ${sent.length} taken)`);
    if (this.context.signal.aborted) return stopping();
    if (withdrawn > 0) {
      return new Problem(
        'withdrawn',
        `No controller took "${stage.description}" within ${seconds} s, so the request was withdrawn and will not fire later. Check that the scheduler's controller manager is running.`,
      );
    }
    return new Problem(
      'noEffect',
      `"${stage.description}" had no effect within ${seconds} s. ${stage.silence?.() ?? ''}`.trim(),
    );
  }

  private async withdraw(sent: Sent[]): Promise<number> {
    const queue = new PQueue({ concurrency: CONCURRENT_WRITES });
    const withdrawOne = async (one: Sent): Promise<boolean> =>
      (await this.context.writer.withdraw(one)) && this.sent.delete(one);
    return (await queue.addAll(sent.map((one) => () => withdrawOne(one)))).filter(Boolean).length;
  }
}

function stopping(): Problem {
  return new Problem('notReady', SHUTDOWN_MESSAGE);
}
