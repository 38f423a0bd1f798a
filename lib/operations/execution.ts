import { pause } from '@/lib/model/common/clock';
import { type Doubt, DOUBT_MS } from './doubt';
import { leftUnknown, notApplied, sendAndConfirm } from './read-back';
import PQueue from 'p-queue';
import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError, type KubeError, messageOf } from '@/lib/kube/errors';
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
  doubt: Doubt;
  watchIsStale(): boolean;
  overtaken(): Problem | undefined;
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
const PROBE_GAP_MS = 1_000;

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
      await this.abandon(stage, sent);
      throw failure.error;
    }
    const lost = sent.find((one) => one.lost)?.lost;
    if (lost) await this.awaitProof(stage, sent, lost);
    if (sent.length > 0) this.steps.push(stage.description);
    this.context.onSent(last);
    if (!(await this.awaitEffect(stage, sent))) throw await this.giveUp(stage, sent);
    if (sent.length === 0) this.steps.push(stage.description);
    if (!last) this.context.onStageDone();
    return undefined;
  }

  private async abandon({ description, writes }: Stage, sent: Sent[]): Promise<void> {
    const answered = sent.filter(({ lost }) => !lost).length;
    if (answered > 0) this.steps.push(`${description} (${answered} of ${writes.length} sent)`);
    await this.withdraw(sent).catch(() => 0);
  }

  /** Throws unless the effect shows that the writes without an answer have arrived. */
  private async awaitProof(stage: Stage, sent: Sent[], lost: KubeError): Promise<void> {
    const { doubt, signal } = this.context;
    if (await doubt.during(this.awaitEffect(stage, sent))) return;
    await this.abandon(stage, sent);
    throw signal.aborted ? leftUnknown(lost, 'Sluice was stopped before an effect showed') : notApplied(lost);
  }

  private async sendAll({ writes, inOrder }: Stage): Promise<{ sent: Sent[]; failure?: { error: unknown } }> {
    const { doubt, signal } = this.context;
    const queue = new PQueue({ concurrency: inOrder ? 1 : CONCURRENT_WRITES });
    const sent: Sent[] = [];
    let failure: { error: unknown } | undefined;
    const sendOne = async (write: Stage['writes'][number]): Promise<void> => {
      try {
        if (failure) return;
        if (signal.aborted) throw stopping();
        const result = await doubt.during(sendAndConfirm(this.context, write));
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
      const stuck = (): boolean => verdict !== 'done' && remaining() >= left;
      const wasBlind = stuck() && (await this.context.doubt.during(this.awaitSight(stuck)));
      if (verdict !== 'done' && signal.aborted) return false;
      if (stuck() && !wasBlind) return false;
      left = remaining();
    }
    return true;
  }

  /** That no effect shows means nothing while the cluster cannot be seen. Resolves to whether it could not. */
  private async awaitSight(stuck: () => boolean): Promise<boolean> {
    const { cluster, signal } = this.context;
    const { client, clock } = cluster;
    const answers = (): Promise<boolean> =>
      client.text({ path: '/version', signal, silenceMs: DOUBT_MS }).then(
        () => true,
        (error: unknown) => !isKubeError(error, 'timeout', 'unreachable', 'failed'),
      );
    let blind = false;
    while (!signal.aborted && stuck() && (this.context.watchIsStale() || !(await answers()))) {
      blind = true;
      await pause(clock, PROBE_GAP_MS, signal);
    }
    return blind;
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
    const overtaken = this.context.overtaken();
    if (overtaken) return overtaken;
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
