import { setMaxListeners } from 'node:events';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { toProblem } from '@/lib/kube/problem';
import { isoTime, pause } from '@/lib/model/clock';
import { Problem } from '@/lib/model/problem';
import { holdsQuota, isUnfinished } from '@/lib/model/vocabulary';
import type { WorkRun } from '@/lib/model/workload-action';
import type { FoundWork } from '@/lib/views/work-search';
import { workRefusal } from '@/lib/views/workload';
import { type Sent, Writer } from '../writer';
import { Exceptions, SKIPS } from './exceptions';
import { type Selection, stopsWork } from './selection';

export type RunHeading = Pick<WorkRun, 'id' | 'summary' | 'user' | 'via' | 'reason'>;

export interface RunSettings {
  cluster: Cluster;
  /** The person's own. */
  client: KubeClient;
  perSecond: number;
  /** How long a controller has to act on each workload. */
  patienceMs: number;
  /** The server is shutting down. */
  closing: AbortSignal;
}

const CONCURRENT_WRITES = 8;
// Past this, the cause is not in the single workloads.
const MOST_FAILURES_IN_A_ROW = 20;

/** One action on many workloads, at a steady pace. It goes on whether or not anyone waits for it. */
export class Run {
  /** Never rejects. */
  readonly ended: Promise<void>;
  /** What it takes to act on its first workload. */
  readonly rights: Right[];
  firstFailure: Problem | undefined;
  private readonly writer: Writer;
  private readonly halt = new AbortController();
  private readonly failures = new Exceptions();
  private readonly awaited = new Map<string, () => void>();
  private readonly following = new Set<Promise<void>>();
  private readonly state: Pick<
    WorkRun,
    'startedAt' | 'finishedAt' | 'message' | 'total' | 'done' | 'unconfirmed'
  >;
  private failuresInARow = 0;
  private nextWriteAt = 0;

  constructor(
    readonly heading: RunHeading,
    private readonly selection: Selection,
    private readonly settings: RunSettings,
  ) {
    const { cluster, client, patienceMs } = settings;
    setMaxListeners(0, this.halt.signal);
    this.writer = new Writer(client, { requestTimeoutMs: patienceMs });
    this.rights = selection.targets
      .slice(0, 1)
      .flatMap(({ from, work }) => from.source.driver.work.rights(work, selection.intent.action));
    const total = selection.targets.length + selection.skips.count;
    this.state = { startedAt: isoTime(cluster.clock.now()), total, done: 0, unconfirmed: 0 };
    this.ended = this.work();
  }

  get cluster(): Cluster {
    return this.settings.cluster;
  }

  describe(): WorkRun {
    const { intent, skips } = this.selection;
    return {
      ...this.heading,
      ...this.state,
      cluster: this.cluster.name,
      action: intent.action,
      phase: this.state.message ? 'stopped' : this.state.finishedAt ? 'finished' : 'running',
      skipped: skips.count,
      failed: this.failures.count,
      skips: skips.list(),
      failures: this.failures.list(),
    };
  }

  /** Nothing more is sent. What was sent is still followed to its end. */
  stop(message: string): void {
    if (this.state.finishedAt) return;
    this.state.message ??= message;
    this.halt.abort();
  }

  private async work(): Promise<void> {
    const { cluster, closing } = this.settings;
    const shutDown = (): void => {
      this.stop('Sluice was stopped before the action had finished. It is safe to repeat.');
      for (const wake of this.awaited.values()) wake();
    };
    closing.addEventListener('abort', shutDown);
    const unsubscribe = cluster.subscribe(({ sources }) => {
      for (const { work } of sources.values()) for (const uid of work) this.awaited.get(uid)?.();
    });
    // Taken out of the selection, so that an ended run holds on to no records.
    const queue = this.selection.targets.splice(0).values();
    const sendAll = async (): Promise<void> => {
      for (const found of queue) {
        await this.awaitTurn();
        if (this.halt.signal.aborted) return;
        await this.send(found).catch((error: unknown) => this.fail(found, error));
      }
    };
    await Promise.all(Array.from({ length: CONCURRENT_WRITES }, sendAll));
    await Promise.all(this.following);
    unsubscribe();
    closing.removeEventListener('abort', shutDown);
    this.state.finishedAt = isoTime(cluster.clock.now());
  }

  private async awaitTurn(): Promise<void> {
    const { clock } = this.cluster;
    const waitMs = Math.max(0, this.nextWriteAt - clock.now());
    this.nextWriteAt = clock.now() + waitMs + 1000 / this.settings.perSecond;
    if (waitMs > 0) await pause(clock, waitMs, this.halt.signal);
  }

  private async send({ from, work: chosen }: FoundWork): Promise<void> {
    const { intent, skips } = this.selection;
    const driver = from.source.driver.work;
    const known = from.source.store.work(chosen.uid);
    // In a flood the watch can lag by seconds, which is long enough for waiting work to have started.
    const mustStillWait = stopsWork(intent.action) && !holdsQuota(chosen.state);
    const work = known && mustStillWait ? (await driver.read(this.settings.client, known))?.work : known;
    if (!work) return skips.add(SKIPS.gone, chosen);
    if (mustStillWait && holdsQuota(work.state)) return skips.add(SKIPS.admitted, work);
    const refusal = workRefusal({ from, work }, intent);
    if (refusal)
      return skips.add(
        { code: refusal.redundant ? 'unchanged' : 'unavailable', message: refusal.reason },
        work,
      );

    const sent: Sent[] = [];
    for (const write of driver.writes(work, intent)) sent.push(await this.writer.send(write));
    if (sent.every(({ skipped }) => skipped)) return skips.add(SKIPS.gone, work);
    const followed: Promise<void> = this.follow({ from, work }, sent)
      .catch((error: unknown) => this.fail({ from, work }, error))
      .finally(() => this.following.delete(followed));
    this.following.add(followed);
    this.failuresInARow = 0;
  }

  private hasActed({ from: { source }, work: { uid } }: FoundWork): boolean {
    const { intent } = this.selection;
    const work = source.store.work(uid);
    if (!work || !isUnfinished(work.state)) return stopsWork(intent.action);
    return source.driver.work.hasActed(work, intent);
  }

  private async follow(found: FoundWork, sent: Sent[]): Promise<void> {
    const { cluster, patienceMs, closing } = this.settings;
    const over = new AbortController();
    const check = (): void => void ((closing.aborted || this.hasActed(found)) && over.abort());
    this.awaited.set(found.work.uid, check);
    check();
    await pause(cluster.clock, patienceMs, over.signal);
    this.awaited.delete(found.work.uid);
    if (this.hasActed(found)) return void this.state.done++;
    const withdrawn = await Promise.all(sent.map((one) => this.writer.withdraw(one)));
    if (!withdrawn.includes(true)) return void this.state.unconfirmed++;
    throw new Problem(
      'withdrawn',
      'No controller took the request in time, so it was withdrawn and will not fire later.',
    );
  }

  private fail({ work }: FoundWork, error: unknown): void {
    const problem = toProblem(error);
    if (problem.code === 'internal')
      this.cluster.logger.error({ err: error }, 'an action on a workload failed');
    this.firstFailure ??= problem;
    // The cluster's words name the workload, so they differ for each.
    this.failures.add({ code: problem.code, message: problem.message }, work, problem.code);
    if (problem.code === 'unauthenticated')
      this.stop('The sign-in has ended. Sign in, and repeat the action for the rest.');
    // Rights can differ by namespace, so a lack of them says nothing of the rest.
    else if (problem.code !== 'forbidden' && ++this.failuresInARow >= MOST_FAILURES_IN_A_ROW)
      this.stop(`It gave up after ${MOST_FAILURES_IN_A_ROW} failures in a row.`);
  }
}
