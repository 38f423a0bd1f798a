import type { Doubt } from './doubt';
import { setMaxListeners } from 'node:events';
import type { Cluster } from '@/lib/cluster/cluster';
import type { RecordSpec } from '@/lib/cluster/queue-action';
import type { KubeClient } from '@/lib/kube/client';
import { toProblem } from '@/lib/kube/problem';
import { remembered } from '@/lib/model/common/intern';
import { Problem } from '@/lib/model/common/problem';
import type { Stage } from '@/lib/schedulers/plan';
import { oneOfEachRight } from '@/lib/schedulers/shared/owners/jobs';
import { Attempt } from './attempt';
import type { Change, Target } from './change';
import { Locks } from './locks';
import { type Operation, Run, track } from './run';
import { Writer } from './writer';

const DRY_RUNS_PER_STAGE = 16;

/** Every change that a person or a QueueStop asks for comes through here, as a planner's `Target`. */
export class Engine {
  private readonly locks = new Locks();
  private readonly running = new Set<Promise<unknown>>();
  /** By the name of their record. */
  private readonly runs = new Map<string, Run>();
  private readonly stopping = new AbortController();

  /** `timeoutMs`: how long a controller has to take a request, and a stage to make progress. */
  constructor(private readonly timeoutMs: number) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Withdraws the requests in flight, which nobody would be left to withdraw. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.running);
  }

  /** Has the API server, with its webhooks, judge each stage's first write to each kind and namespace. */
  async dryRun(client: KubeClient, stages: Stage[]): Promise<void> {
    const writer = new Writer(client, { requestTimeoutMs: this.timeoutMs, dryRun: true });
    for (const { writes, skipDryRun, onRefusal, replan } of stages) {
      if (!writes[0] || skipDryRun) continue;
      for (const write of oneOfEachRight(writes).slice(0, DRY_RUNS_PER_STAGE)) {
        await writer.send(write).catch((error: unknown) => {
          if (!onRefusal?.(toProblem(error).message)) throw error;
        });
      }
      if (replan) return;
    }
  }

  /** Changes one target. Resolves once the first writes have gone out, and rejects if it is refused. */
  async start<C extends Change>(
    target: Target<C>,
    writer = this.writerFor(target),
    sharedDoubt?: Doubt,
  ): Promise<Attempt<C>> {
    const { cluster } = target;
    const lock = target.lock && (await this.locks.acquire(target.lock, cluster.clock));
    try {
      const context = {
        cluster,
        writer,
        lock,
        sharedDoubt,
        timeoutMs: this.timeoutMs,
        signal: this.stopping.signal,
      };
      const attempt = new Attempt(await target.plan(), context);
      const begun = attempt.begin();
      track(
        this.running,
        begun.then(() => attempt.settled).catch(() => {}),
      );
      await begun;
      return attempt;
    } catch (error) {
      lock?.release();
      throw error;
    }
  }

  /** Changes many targets, all as one person. */
  async run<Item, C extends Change>(operation: Operation<Item, C>): Promise<Run> {
    // A writer remembers the kinds that it has looked up.
    const writers = new Map<Cluster, Writer>();
    const start = <T extends Change>(target: Target<T>, doubt: Doubt | undefined): Promise<Attempt<T>> =>
      this.start(
        target,
        remembered(writers, target.cluster, () => this.writerFor(target)),
        doubt,
      );
    const run = new Run({ start, timeoutMs: this.timeoutMs, signal: this.stopping.signal }, operation.shared);
    const name = operation.shared?.name;
    if (name && this.stopping.signal.aborted) throw new Problem('notReady', 'Sluice is stopping.');
    const begun = run.begin(operation);
    if (name) {
      this.runs.set(name, run);
      const ended = begun.catch(() => {}).then(() => run.ended);
      track(
        this.running,
        ended.then(() => this.runs.delete(name)),
      );
    }
    await begun;
    return run;
  }

  /** The run behind a record, while this process carries it out. */
  runOf(record: string): Run | undefined {
    return this.runs.get(record);
  }

  runningRecords(): (RecordSpec & { name: string })[] {
    return [...this.runs].flatMap(([name, { shared }]) => (shared ? { ...shared.spec, name } : []));
  }

  private writerFor({ viewer, cluster }: Target<Change>): Writer {
    return new Writer(viewer.clientFor(cluster), { requestTimeoutMs: this.timeoutMs });
  }
}
