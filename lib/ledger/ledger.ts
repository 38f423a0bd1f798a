import { existsSync } from 'node:fs';
import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { messageOf } from '@/lib/kube/errors';
import type { Connection } from '@/lib/kube/kubeconfig';
import { type Clock, isoTime, pause, systemClock } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import { Problem } from '@/lib/model/common/problem';
import { sentence } from '@/lib/model/common/words';
import type { LedgerStatus } from '@/lib/model/ledger/ledger';
import type { GeneratePast } from './entries';
import { identify, keyOf } from './identity';
import type { Location } from './location';
import type { PriceList } from './prices';
import { Recorder } from './recorder';
import type { SourceKey } from './requests';
import { LedgerThread, type Service } from './thread';

export interface LedgerOptions {
  clusters: ReadonlyMap<Cluster, Connection>;
  /** Undefined for no ledger. */
  location: Location | undefined;
  /** The built lib/forecaster/worker.ts. */
  script: string;
  retentionDays: number;
  labelKeys: readonly string[];
  clock: Clock;
  logger: Logger;
}

// These are real time, because tests that freeze the clock still need the past written.
const WRITE_MS = 1_000;
/** With nothing to write, a recorder still renews its lease and notes that it is watching. */
const IDLE_WRITE_MS = 5_000;
/** How long a report waits for the latest changes to be written. */
const CATCH_UP_MS = 1_000;
const READ_TIMEOUT_MS = 60_000;

const OFF =
  'Sluice runs without a database, so it keeps no usage, preemptions or deleted jobs, and its charts end at a restart. Set --database.';

/** The lasting record of the clusters. It follows their state, which does not know of it, and never holds it up. */
export class Ledger {
  prices: PriceList | undefined;
  private readonly thread: LedgerThread | undefined;
  private readonly recorders = new Map<SchedulerSource, Recorder>();
  private readonly identities = new Map<Cluster, Promise<string>>();
  private readonly stopping = new AbortController();
  private failing: { cause: string; since: number } | undefined;
  private started = false;
  private readonly written = new Set<Recorder>();
  private hasWritten = false;

  constructor(private readonly options: LedgerOptions) {
    const { location, script, retentionDays } = options;
    this.thread = location && new LedgerThread(script, { location, retentionDays });
  }

  get enabled(): boolean {
    return this.thread !== undefined;
  }

  get labelKeys(): readonly string[] {
    return this.options.labelKeys;
  }

  /** Changes that are not written yet. */
  get backlog(): number {
    return [...this.recorders.values()].reduce((sum, { journal }) => sum + journal.backlog, 0);
  }

  get failures(): number {
    return [...this.recorders.values()].reduce((sum, { failures }) => sum + failures, 0);
  }

  /** `detailed` adds where the database is and its own words, which are not for tenants. */
  status(detailed: boolean): LedgerStatus {
    const { location, retentionDays, labelKeys } = this.options;
    const settings = { retentionDays, labelKeys: [...labelKeys] };
    if (!location) return { ...settings, status: 'off', message: OFF };
    if (this.failing) {
      const message = `${this.fault('written', this.failing.cause, detailed)} Viewing and acting go on, and the time until it is mended becomes a gap.`;
      return { ...settings, status: 'failing', since: isoTime(this.failing.since), message };
    }
    const message = `The past is kept for ${retentionDays} days${detailed ? `, in ${location.shown}` : ''}.`;
    return { ...settings, status: this.hasWritten || !this.started ? 'ok' : 'starting', message };
  }

  /** Starts recording. Call it before the clusters start. */
  start(generatePast?: GeneratePast): void {
    const { thread } = this;
    if (!thread) return;
    for (const cluster of this.options.clusters.keys()) {
      for (const source of cluster.sources) {
        const key = (): Promise<SourceKey | undefined> => this.keyOf(cluster, source).catch(() => undefined);
        const recorder = new Recorder(source, { thread, labelKeys: this.labelKeys, key, generatePast });
        this.recorders.set(source, recorder);
        source.store.followWork((before, after) => recorder.journal.workChanged(before, after));
      }
      cluster.subscribe(({ sources }) => {
        for (const [source, changes] of sources) this.recorders.get(source)?.journal.advance(changes);
      });
    }
    this.started = true;
    for (const [source, recorder] of this.recorders) void this.keepRecording(source, recorder);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.recorders.values()].map((recorder) => recorder.stop()));
    await this.thread?.stop();
  }

  async keyOf(cluster: Cluster, source: SchedulerSource): Promise<SourceKey> {
    const identity =
      this.identities.get(cluster) ??
      identify(cluster.client, this.options.clusters.get(cluster) as Connection);
    this.identities.set(cluster, identity);
    identity.catch(() => this.identities.delete(cluster));
    return keyOf(await identity, source);
  }

  /** Asks the database, once it has the latest changes. Throws a Problem when there is none, or it fails. */
  async read<Result>(
    ask: (service: Service) => Promise<Result>,
    { detailed = false, timeoutMs = READ_TIMEOUT_MS, catchUp = true } = {},
  ): Promise<Result> {
    const { thread, options } = this;
    if (!thread || !options.location) throw new Problem('ledgerOff', OFF);
    if (!this.started && options.location.engine === 'sqlite' && !existsSync(options.location.address))
      throw new Problem(
        'ledgerOff',
        `There is no ledger at ${options.location.shown}. Only "sluice serve" records one. Ask such a server with --server, or name its --database.`,
      );
    const done = new AbortController();
    const after = (ms: number): Promise<void> => pause(systemClock, ms, done.signal);
    const answer = async (): Promise<Result> => {
      if (catchUp && !this.failing)
        await Promise.race([this.catchUp(), after(Math.min(CATCH_UP_MS, timeoutMs / 2))]);
      return thread.call(ask);
    };
    try {
      return await Promise.race([
        answer(),
        after(timeoutMs).then(() => Promise.reject(new Error('it does not answer'))),
      ]);
    } catch (error) {
      throw error instanceof Problem
        ? error
        : new Problem('ledgerUnavailable', this.fault('read', messageOf(error), detailed));
    } finally {
      done.abort();
    }
  }

  private fault(verb: string, cause: string, detailed: boolean): string {
    if (!detailed) return `The ledger's database cannot be ${verb}.`;
    return sentence(`The ledger in ${this.options.location?.shown} cannot be ${verb}: ${cause}`);
  }

  private async catchUp(): Promise<void> {
    const behind = [...this.recorders.values()].filter(({ journal }) => journal.entries.length > 0);
    await Promise.all(behind.map((recorder) => recorder.flush()));
  }

  private async keepRecording(source: SchedulerSource, recorder: Recorder): Promise<void> {
    const { signal } = this.stopping;
    let knowsNamespaces = false;
    for (let idleMs = Infinity; !signal.aborted; idleMs += WRITE_MS) {
      if (recorder.journal.active && (recorder.journal.entries.length > 0 || idleMs >= IDLE_WRITE_MS)) {
        idleMs = 0;
        await recorder.flush();
        this.written.add(recorder);
        this.noteHealth();
        if (!recorder.failure) knowsNamespaces ||= await this.learnNamespaces(source);
      }
      if (!signal.aborted) await recorder.upkeep();
      await pause(systemClock, WRITE_MS, signal);
    }
  }

  /** A tenant's rights are reviewed in the namespaces that have work, and must be in those that only had some. */
  private async learnNamespaces(source: SchedulerSource): Promise<boolean> {
    const cluster = [...this.options.clusters.keys()].find(({ sources }) =>
      sources.includes(source),
    ) as Cluster;
    try {
      const sources = [
        {
          ...(await this.keyOf(cluster, source)),
          name: cluster.name,
          scope: 'all' as const,
          seesGrantors: true,
        },
      ];
      const uses = await (this.thread as LedgerThread).call((service) =>
        service.uses({ sources, filter: {}, now: 0 }),
      );
      for (const use of uses) source.store.noteFormerUse(use);
      return true;
    } catch {
      return false;
    }
  }

  private noteHealth(): void {
    const { clock, logger, location, clusters } = this.options;
    const cause = [...this.recorders.values()].find(({ failure }) => failure)?.failure;
    // One scheduler's first write may take much longer than another's, as in the demo.
    const behind = [...this.recorders.values()].some((one) => one.journal.active && !this.written.has(one));
    this.hasWritten ||= !cause && !behind;
    if (cause === this.failing?.cause) return;
    this.failing = cause ? { cause, since: this.failing?.since ?? clock.now() } : undefined;
    if (cause) logger.warn({ database: location?.shown, cause }, 'the ledger cannot be written');
    else logger.info({ database: location?.shown }, 'the ledger is written again');
    const { message, since } = this.status(true);
    const concern = {
      code: 'ledgerFailing',
      title: 'Ledger failing',
      message,
      since,
      queue: '',
      link: '/usage',
    } as const;
    for (const cluster of clusters.keys()) cluster.setConcerns('ledger', cause ? [concern] : []);
  }
}
