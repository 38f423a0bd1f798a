import { setMaxListeners } from 'node:events';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Right } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { toProblem } from '@/lib/kube/problem';
import { isoTime, pause } from '@/lib/model/clock';
import { Problem } from '@/lib/model/problem';
import type { WorkRecord } from '@/lib/model/records';
import { holdsQuota, isUnfinished } from '@/lib/model/vocabulary';
import type { WorkRun } from '@/lib/model/workload-action';
import type { FoundWork } from '@/lib/views/work-search';
import { type Sent, Writer } from '../writer';
import { Exceptions, SKIPS } from './exceptions';
import { holdsAnyQuota, type Selection, stopsWork, type Unit, writesFor } from './selection';
import { needsWholeJob, obstacleInJob, replicasOf, type Skip, skipFor } from './whole-jobs';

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
  /** For work that has gone while its job has other workloads, whose changes do not name it. */
  private readonly awaitedInJob = new Set<() => void>();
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
    this.rights = selection.units
      .slice(0, 1)
      .flatMap(([{ from, work }]) => from.source.driver.work.rights(work, selection.intent.action));
    const total = selection.count + selection.skips.count;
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
      for (const check of this.awaitedInJob) check();
    });
    // Taken out of the selection, so that an ended run holds on to no records.
    const queue = this.selection.units.splice(0).values();
    const sendAll = async (): Promise<void> => {
      for (const unit of queue) {
        await this.awaitTurn();
        if (this.halt.signal.aborted) return;
        await this.send(unit).catch((error: unknown) => this.fail(unit, error));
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

  /** The work as it is now, or why it is passed over. */
  private async lookAgain(
    { from, work: chosen }: FoundWork,
    mustStillWait: boolean,
  ): Promise<FoundWork | Skip> {
    const known = from.source.store.work(chosen.uid);
    // In a flood the watch can lag by seconds, which is long enough for waiting work to have started.
    const read =
      known && mustStillWait
        ? (await from.source.driver.work.read(this.settings.client, known))?.work
        : known;
    if (!known || !read) return SKIPS.gone;
    if (mustStillWait && holdsQuota(read.state)) return SKIPS.admitted;
    const { topOwner, createdBy, ownerUnread } = known;
    const found = { from, work: { ...known, ...read, topOwner, createdBy, ownerUnread } };
    return skipFor(found, this.selection.intent) ?? found;
  }

  private async send(chosen: Unit): Promise<void> {
    const { intent, skips } = this.selection;
    const mustStillWait = stopsWork(intent.action) && !holdsAnyQuota(chosen);
    const kept: FoundWork[] = [];
    for (const one of chosen) {
      const now = await this.lookAgain(one, mustStillWait);
      if ('code' in now) skips.add(now, one.work);
      else kept.push(now);
    }
    const [first, ...others] = kept;
    if (!first) return;
    const unit: Unit = [first, ...others];
    const skipAll = (skip: Skip): void => unit.forEach(({ work }) => skips.add(skip, work));
    if (needsWholeJob(first, intent) && obstacleInJob(unit, intent)) return skipAll(SKIPS.jobChanged);

    const sent: Sent[] = [];
    try {
      for (const write of writesFor(unit, intent)) sent.push(await this.writer.send(write));
    } catch (error) {
      return this.fail(unit, error);
    }
    if (sent.every(({ skipped }) => skipped)) return skipAll(SKIPS.gone);
    for (const found of unit) {
      const followed: Promise<void> = this.follow(found, sent)
        .catch((error: unknown) => this.fail([found], error))
        .finally(() => this.following.delete(followed));
      this.following.add(followed);
    }
    this.failuresInARow = 0;
  }

  private isThere({ from, work: { uid } }: FoundWork): WorkRecord | undefined {
    const work = from.source.store.work(uid);
    return work && isUnfinished(work.state) ? work : undefined;
  }

  private hasActed(found: FoundWork): boolean {
    const { intent } = this.selection;
    const hasActedOn = (work: WorkRecord): boolean => found.from.source.driver.work.hasActed(work, intent);
    const work = this.isThere(found);
    if (work) return hasActedOn(work);
    // Another workload may have taken its place, such as a new replica or an elastic job's next slice.
    return stopsWork(intent.action) && replicasOf(found).every(hasActedOn);
  }

  private async follow(found: FoundWork, sent: Sent[]): Promise<void> {
    const { cluster, patienceMs, closing } = this.settings;
    const over = new AbortController();
    const check = (): void => {
      if (closing.aborted || this.hasActed(found)) over.abort();
      else if (found.work.topOwner && !this.isThere(found)) this.awaitedInJob.add(check);
    };
    this.awaited.set(found.work.uid, check);
    check();
    await pause(cluster.clock, patienceMs, over.signal);
    this.awaited.delete(found.work.uid);
    this.awaitedInJob.delete(check);
    if (this.hasActed(found)) return void this.state.done++;
    const withdrawn = await Promise.all(sent.map((one) => this.writer.withdraw(one)));
    if (!withdrawn.includes(true)) return void this.state.unconfirmed++;
    throw new Problem(
      'withdrawn',
      'No controller took the request in time, so it was withdrawn and will not fire later.',
    );
  }

  private fail(unit: Unit, error: unknown): void {
    const problem = toProblem(error);
    if (problem.code === 'internal')
      this.cluster.logger.error({ err: error }, 'an action on a workload failed');
    this.firstFailure ??= problem;
    // The cluster's words name the workload, so they differ for each.
    for (const { work } of unit)
      this.failures.add({ code: problem.code, message: problem.message }, work, problem.code);
    if (problem.code === 'unauthenticated')
      this.stop('The sign-in has ended. Sign in, and repeat the action for the rest.');
    // Rights can differ by namespace, so a lack of them says nothing of the rest.
    else if (problem.code !== 'forbidden' && ++this.failuresInARow >= MOST_FAILURES_IN_A_ROW)
      this.stop(`It gave up after ${MOST_FAILURES_IN_A_ROW} failures in a row.`);
  }
}
