import { setMaxListeners } from 'node:events';
import type { KubeClient } from '@/lib/kube/client';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import { type Clock, pause } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import { Throttle } from '@/lib/model/common/throttle';
import type { Concern } from '@/lib/model/queues/attention';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { SCHEDULERS } from '@/lib/schedulers';
import type { ReadSettings } from '@/lib/schedulers/scheduler';
import { OwnerCache } from '@/lib/schedulers/shared/owners/cache';
import { queuesShowing, type StopRecord } from '@/lib/stops/resource/record';
import { ScheduleStore } from '@/lib/stops/resource/schedule-store';
import { QueueStopStore } from '@/lib/stops/resource/store';
import { ActionLog } from './action-log';
import { Copies } from './copies';
import { NodeWatch } from './node-watch';
import { SchedulerSource } from './source';
import { type SourceChanges } from './source-parts';

export interface ClusterOptions extends ReadSettings {
  name: string;
  /** Sluice's own account. */
  client: KubeClient;
  logger: Logger;
  commandNamespace: string;
  /** Shared by the clusters of one console. */
  copies?: Copies;
  /** Where to watch when the whole cluster is forbidden. */
  namespaces?: readonly string[];
}

export interface ClusterChanges {
  cluster: Cluster;
  sources: Map<SchedulerSource, SourceChanges>;
  /** Records that came, changed or went. */
  actions: ActionRecord[];
  /** A QueueStop or a QueueStopSchedule came, changed or went. */
  stops: boolean;
  /** The nodes' sizes, labels or states changed. */
  nodes: boolean;
  /** A spec that holds quota changed, or something that may affect any queue. */
  specs: boolean;
}

/** An entry of Needs attention that does not follow from the watched state. */
export interface RaisedConcern extends Omit<Concern, 'cluster'> {
  /** Whose tenants see it too. Otherwise only those who see everything do. */
  namespace?: string | undefined;
}

// A single change is sent at once. Under load, changes are merged for this long, to arrive within 50 ms.
const MERGE_MS = 40;
// Whether something is overdue changes with time alone.
const REVISIT_MS = 10_000;
const OWNERS_LISTED_MS = 5_000;

/** One cluster, watched once for the whole process. */
export class Cluster {
  readonly name: string;
  readonly client: KubeClient;
  readonly logger: Logger;
  readonly sources: readonly SchedulerSource[];
  readonly actions: ActionLog;
  readonly stops: QueueStopStore;
  readonly schedules: ScheduleStore;
  readonly owners: OwnerCache;
  readonly nodes = new NodeWatch((resized) => this.nodesChanged(resized));
  readonly commandNamespace: string;
  /** By who raised them. */
  readonly raisedConcerns = new Map<string, RaisedConcern[]>();
  private readonly stopping = new AbortController();
  private readonly listeners = new Set<(changes: ClusterChanges) => void>();
  private changedActions: ActionRecord[] = [];
  private stopsChanged = false;
  private flushed = { nodes: 0, specs: 0 };
  private readonly flushes = new Throttle(() => this.flush(), {
    gapMs: MERGE_MS,
    defer: (run) => setImmediate(run),
  });
  private everReady = false;

  constructor({
    name,
    client,
    logger,
    commandNamespace,
    namespaces = [],
    copies = new Copies(),
    ...readSettings
  }: ClusterOptions) {
    this.name = name;
    this.client = client;
    this.logger = logger;
    setMaxListeners(0, this.signal);
    this.actions = new ActionLog(client, logger, (record) => this.actionChanged(record));
    this.stops = new QueueStopStore(client, logger, (before, after) => this.stopChanged(before, after));
    this.schedules = new ScheduleStore(client, logger, () => this.stopChanged(undefined, undefined));
    this.commandNamespace = commandNamespace;
    const changed = (): void => this.flushes.request();
    this.owners = new OwnerCache({ client, signal: this.signal, namespaces, changed });
    const context = {
      ...readSettings,
      cluster: name,
      client,
      logger,
      commandNamespace,
      namespaces,
      actions: this.actions,
      stops: this.stops,
      copies,
      owners: this.owners,
      nodes: this.nodes,
      signal: this.signal,
      changed,
    };
    this.sources = SCHEDULERS.map((scheduler) => new SchedulerSource(scheduler, context));
  }

  get clock(): Clock {
    return this.client.clock;
  }

  get signal(): AbortSignal {
    return this.stopping.signal;
  }

  /** Stays true through a later outage, when stale data is still worth serving. */
  get ready(): boolean {
    return (this.everReady ||= [
      this.actions,
      this.stops,
      this.schedules,
      this.owners,
      this.nodes,
      ...this.sources.map(({ watches }) => watches),
    ].every(({ settled }) => settled));
  }

  /** Whether a first list has failed, rather than still being in progress. */
  get unreachable(): boolean {
    return this.sources.some(({ watches }) => watches.failing);
  }

  start(): void {
    for (const source of this.sources) source.start();
    void this.actions.watch(this.signal);
    void this.stops.watch(this.signal);
    void this.nodes.watch(this.client, this.signal);
    void this.schedules.watch(this.signal);
    void this.keepRevisiting();
  }

  stop(): void {
    this.stopping.abort();
    this.client.close();
  }

  /** The source whose scheduler has ids of this form. */
  sourceOf(id: string): SchedulerSource | undefined {
    const address = parseQueueId(id);
    return this.sources.find(
      ({ scheduler }) =>
        address && scheduler.idForms[address.prefix]?.namespaced === Boolean(address.namespace),
    );
  }

  setConcerns(topic: string, concerns: RaisedConcern[]): void {
    if (JSON.stringify(this.raisedConcerns.get(topic) ?? []) === JSON.stringify(concerns)) return;
    this.raisedConcerns.set(topic, concerns);
    this.sources[0]?.touchAll();
  }

  subscribe(listener: (changes: ClusterChanges) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Resolves to whether `condition` came true in time. It is asked at once, and after each change. */
  async until(condition: () => boolean, timeoutMs: number, signal?: AbortSignal): Promise<boolean> {
    if (condition()) return true;
    const over = new AbortController();
    const unsubscribe = this.subscribe(() => condition() && over.abort());
    const stop = (): void => over.abort();
    const signals = signal ? [signal, this.signal] : [this.signal];
    for (const one of signals) one.addEventListener('abort', stop);
    if (!signals.some(({ aborted }) => aborted)) await pause(this.clock, timeoutMs, over.signal);
    for (const one of signals) one.removeEventListener('abort', stop);
    unsubscribe();
    return condition();
  }

  /** An owner kind is first listed when its first workload appears. Until then, a plan would miss the job. */
  async ownersListed(): Promise<void> {
    await this.until(() => this.owners.settled, OWNERS_LISTED_MS);
  }

  private actionChanged(record: ActionRecord | undefined): void {
    if (!record) return this.sources.forEach((source) => source.touchAll());
    this.changedActions.push(record);
    this.sourceOf(record.queue)?.touchQueue(record.queue);
    this.flushes.request();
  }

  private stopChanged(before: StopRecord | undefined, after: StopRecord | undefined): void {
    this.stopsChanged = true;
    for (const source of this.sources)
      for (const id of queuesShowing(source.store, before, after)) source.touchQueue(id);
    this.flushes.request();
  }

  private nodesChanged(resized: boolean): void {
    for (const source of this.sources)
      if (resized && source.driver.readsHardware && !source.watches.absent) source.touchAll();
    this.flushes.request();
  }

  private flush(): void {
    if (this.signal.aborted) return;
    const sources = new Map(this.sources.map((source) => [source, source.takeChanges()]));
    const revisions = {
      nodes: this.nodes.revision,
      specs: this.sources.reduce((sum, { driver }) => sum + driver.editor.specs.revision, 0),
    };
    const specs =
      revisions.specs !== this.flushed.specs || [...sources.values()].some(({ everything }) => everything);
    const changes = {
      cluster: this,
      sources,
      actions: this.changedActions,
      stops: this.stopsChanged,
      nodes: revisions.nodes !== this.flushed.nodes,
      specs,
    };
    this.flushed = revisions;
    this.stopsChanged = false;
    this.changedActions = [];
    for (const listener of [...this.listeners]) {
      try {
        listener(changes);
      } catch (error) {
        this.logger.error({ err: error }, 'a listener to changes failed');
      }
    }
  }

  private async keepRevisiting(): Promise<void> {
    while (!this.signal.aborted) {
      await pause(this.clock, REVISIT_MS, this.signal);
      for (const source of this.sources) source.attention.revisit();
    }
  }
}
