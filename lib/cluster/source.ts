import { rightsOn } from '@/lib/kube/access';
import type { KubeClient } from '@/lib/kube/client';
import { messageOf } from '@/lib/kube/errors';
import { reflectOrFallBack } from '@/lib/kube/fallback';
import { type KubeObject, qualifiedName, type ResourceFamily } from '@/lib/kube/types';
import { pause } from '@/lib/model/clock';
import type { Source } from '@/lib/model/common';
import type { Logger } from '@/lib/model/logger';
import type { QueueRecord } from '@/lib/model/records';
import { OUTSIDE } from '@/lib/model/vocabulary';
import type { Driver, Scheduler, Standing, World } from '@/lib/schedulers/scheduler';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import type { OwnerAdapter } from '@/lib/schedulers/shared/owners/adapter';
import type { OwnerCache } from '@/lib/schedulers/shared/owners/cache';
import { Store } from '@/lib/store/store';
import type { ActionLog } from './action-log';
import type { Copies } from './copies';
import { DrainPods } from './drain-pods';
import { essential, fallbackOf, type FeedState, hasData, verdictOf } from './feeds';
import { History } from './history';
import { Suspects } from './suspects';

export interface SourceContext {
  cluster: string;
  client: KubeClient;
  actions: ActionLog;
  copies: Copies;
  owners: OwnerCache;
  logger: Logger;
  signal: AbortSignal;
  commandNamespace: string;
  /** Where to watch when the whole cluster is forbidden. */
  namespaces: readonly string[];
  /** Asks for `takeChanges` to be called soon. */
  changed(): void;
}

/** What changed in one source since the last time that was asked. */
export interface SourceChanges {
  /** The ids of queues that may look different, have come, or have gone. */
  queues: Set<string>;
  /** The UIDs of work that changed, came or went. */
  work: Set<string>;
  /** Its status, or something else that may show on any queue. */
  everything: boolean;
}

const INSPECT_AGAIN_MS = { found: 60_000, notFound: 2_000 };

/** One scheduler in one cluster: its feeds, its records, and what follows from them. */
export class SchedulerSource {
  readonly store: Store;
  readonly driver: Driver;
  readonly world: World;
  readonly history: History;
  readonly suspects = new Suspects(this);
  private readonly feeds: FeedState[];
  private readonly drainPods: DrainPods;
  private readonly standings = new Map<string, Standing>();
  private readonly changedQueues = new Set<string>();
  private changes: SourceChanges = { queues: new Set(), work: new Set(), everything: false };
  /** The known kinds of job that its work has had, other than the plain batch Job. */
  private readonly ownerKinds = new Set<OwnerAdapter>();
  private extras: 'unstarted' | 'inspecting' | 'inspected' = 'unstarted';

  constructor(
    readonly scheduler: Scheduler,
    private readonly context: SourceContext,
  ) {
    const { client, signal, commandNamespace, actions, owners } = context;
    this.store = new Store({
      queueChanged: (id) => this.touchQueue(id),
      contentChanged: (id, uid) => {
        if (uid) this.changes.work.add(uid);
        this.touchContent(id);
      },
    });
    this.world = {
      records: this.store,
      now: () => client.clock.now(),
      feed: (family) =>
        this.feeds.find(({ feed }) => feed.family === family)?.state ?? { status: 'absent', since: 0 },
      workIsCertain: () =>
        essential(this.feeds).every(({ state }) => state.status === 'live' && !state.namespaces),
      pods: (queue) => this.drainPods.report(queue),
      actions: ({ uid }) => actions.ofQueue(uid).filter(({ via }) => via !== OUTSIDE),
      standing: (queue) => this.standing(queue),
    };
    const touchAll = (): void => this.touchAll();
    this.driver = scheduler.attach({
      world: this.world,
      writer: this.store,
      owners,
      client,
      signal,
      commandNamespace,
      touchAll,
      touchQueue: (id) => this.touchQueue(id),
    });
    this.feeds = this.driver.feeds.map((feed) => ({
      feed,
      state: { status: 'connecting', since: client.clock.now() },
    }));
    context.copies.join(this);
    this.history = new History(this, client.clock);
    this.drainPods = new DrainPods(this.store, this.driver, client, signal, (id) => this.touchContent(id));
  }

  get cluster(): string {
    return this.context.cluster;
  }

  get copies(): Copies {
    return this.context.copies;
  }

  /** Each feed has been listed, or found absent or forbidden. */
  get settled(): boolean {
    const started = this.feeds.filter(({ feed }) => feed.role !== 'extra' || this.extras !== 'unstarted');
    return this.extras !== 'inspecting' && started.every(({ state }) => state.status !== 'connecting');
  }

  get failing(): boolean {
    return essential(this.feeds).some(({ state }) => state.status === 'connecting' && state.message);
  }

  get absent(): boolean {
    return this.feeds.every(({ feed, state }) => feed.role !== 'queues' || state.status === 'absent');
  }

  /** Only then does a queue that is not in the records not exist. */
  get knowsAllQueues(): boolean {
    return this.feeds.every((one) => {
      const counts = one.feed.role === 'queues' || (one.feed.moreQueues && one.state.status !== 'absent');
      return !counts || (hasData(one) && !one.state.namespaces);
    });
  }

  /** Whether all work is submitted to a queue that lies in its own namespace. */
  get submitsInNamespaces(): boolean {
    return this.feeds.some(({ feed }) => feed.role === 'queues' && feed.namespaced);
  }

  /** Whether work can be counted at all, and whether all of it can. */
  get coverage(): 'none' | 'partial' | 'all' {
    const missing = essential(this.feeds).filter((one) => !hasData(one));
    if (missing.some(({ feed, state }) => feed.role === 'work' || state.status === 'connecting'))
      return 'none';
    return missing.length > 0 || this.fallback ? 'partial' : 'all';
  }

  /** The namespaces that are watched because the whole cluster is forbidden, if it is. */
  get fallback(): string[] | undefined {
    return fallbackOf(this.feeds);
  }

  /** Whether all the work of that namespace, or of the whole cluster, can be counted. */
  covers(namespace: string | undefined): boolean {
    const reaches = (one: FeedState): boolean =>
      one.feed.role === 'queues' ||
      (hasData(one) && (one.state.namespaces?.includes(namespace ?? '') ?? true));
    return this.coverage === 'all' || (namespace !== undefined && essential(this.feeds).every(reaches));
  }

  /** The rights to review, so that a button can say which one is lacking. A kind of job counts once it is in use. */
  get writes(): Scheduler['writes'] {
    const { inCluster, inNamespace } = this.scheduler.writes;
    const onOwners = [...this.ownerKinds].flatMap((kind) => rightsOn(kind, 'patch', 'delete'));
    return { inCluster, inNamespace: [...inNamespace, ...onOwners] };
  }

  get workFamily(): ResourceFamily | undefined {
    return this.feeds.find(({ feed }) => feed.role === 'work')?.feed.family;
  }

  /** The kind of its queues that lie in namespaces, or of those that do not. */
  queueFamily(namespaced: boolean): ResourceFamily | undefined {
    return this.feeds.find(
      (one) =>
        (one.feed.role === 'queues' || (one.feed.moreQueues && hasData(one))) &&
        Boolean(one.feed.namespaced) === namespaced,
    )?.feed.family;
  }

  /** Whether there are counts, and they are being kept up. */
  get countsAreCurrent(): boolean {
    return this.coverage !== 'none' && essential(this.feeds).every(({ state }) => state.status !== 'stale');
  }

  start(): void {
    void this.history.record(this.context.signal);
    for (const one of this.feeds) if (one.feed.role !== 'extra') this.watch(one);
  }

  describe(): Source {
    const { name, title } = this.scheduler;
    const verdict = verdictOf(title, this.feeds);
    return {
      cluster: this.cluster,
      scheduler: name,
      title,
      ...verdict,
      namespaces: this.fallback,
      release: verdict.status === 'absent' ? undefined : this.driver.release(),
      resources: this.feeds
        .filter(({ feed }) => feed.role !== 'extra')
        .map(({ feed, state }) => ({ resource: qualifiedName(feed.family), status: state.status })),
    };
  }

  standing(queue: QueueRecord): Standing {
    const known = this.standings.get(queue.id) ?? this.driver.standing(queue);
    this.standings.set(queue.id, known);
    return known;
  }

  /** For a change to the queue itself, which may show above and below it. */
  touchQueue(id: string): void {
    this.changedQueues.add(id);
    this.touchContent(id);
  }

  touchAll(): void {
    this.changes.everything = true;
    this.standings.clear();
    this.context.changed();
  }

  takeChanges(): SourceChanges {
    const { changes, store } = this;
    for (const id of [...changes.queues]) {
      const line = [store.queue(id), ...store.ancestors(id)].filter((queue) => queue !== undefined);
      for (const queue of line) changes.queues.add(queue.id);
      // The queues under a stopped one show its progress.
      const stopped = line.findLast(({ own }) => own.closed || own.stop === 'drain');
      const top = stopped?.id ?? (this.changedQueues.has(id) ? id : undefined);
      for (const queue of top ? store.descendants(top) : []) changes.queues.add(queue.id);
    }
    if (changes.everything) for (const queue of store.queues()) changes.queues.add(queue.id);
    this.drainPods.follow(changes.queues, (queue) => this.standing(queue).own.stop === 'drain');
    for (const uid of changes.work) {
      const job = store.work(uid)?.topOwner;
      if (job && adapterFor(job).role !== 'unknown') this.ownerKinds.add(adapterFor(job));
    }
    this.changedQueues.clear();
    this.changes = { queues: new Set(), work: new Set(), everything: false };
    this.copies.advance(this, changes);
    this.history.advance(changes);
    this.suspects.advance(changes);
    return changes;
  }

  private touchContent(id: string): void {
    this.changes.queues.add(id);
    if (this.standings.size > 0) this.standings.clear();
    this.context.changed();
  }

  private watch(one: FeedState): void {
    const { client, signal, logger } = this.context;
    const { feed } = one;
    const about = { cluster: this.cluster, resource: qualifiedName(feed.family) };
    const upsert = (object: KubeObject, key: string): void => {
      try {
        feed.upsert(object, key);
      } catch (error) {
        logger.error(
          { ...about, object: key, cause: messageOf(error) },
          'skipped an object that cannot be read',
        );
      }
    };
    const status = (state: FeedState['state']): void => {
      one.state = state;
      const troubled = feed.role !== 'extra' && state.message && state.status !== 'absent';
      logger[troubled ? 'warn' : 'debug'](
        { ...about, status: state.status, cause: state.message },
        'watch status changed',
      );
      if (feed.role !== 'extra' && state.status === 'live') this.startExtras();
      this.touchAll();
    };
    const namespaced = feed.namespaced ?? (feed.role === 'work' || feed.role === 'moreWork');
    void reflectOrFallBack(
      {
        client,
        signal,
        family: feed.family,
        labelSelector: feed.labelSelector,
        fieldSelector: feed.fieldSelector,
        sink: { upsert, status, remove: (key) => feed.remove(key) },
      },
      namespaced ? this.context.namespaces : [],
    );
  }

  private startExtras(): void {
    if (this.extras !== 'unstarted') return;
    this.extras = 'inspecting';
    for (const one of this.feeds) if (one.feed.role === 'extra') this.watch(one);
    void this.keepInspecting();
  }

  private async keepInspecting(): Promise<void> {
    const { client, signal } = this.context;
    for (let misses = 0; !signal.aborted;) {
      const found = (await this.driver.inspect?.().catch(() => false)) ?? true;
      if (this.extras === 'inspecting') this.context.changed();
      this.extras = 'inspected';
      if (!this.driver.inspect) return;
      misses = found ? 0 : misses + 1;
      await pause(
        client.clock,
        Math.min(INSPECT_AGAIN_MS.found, found ? Infinity : INSPECT_AGAIN_MS.notFound * misses),
        signal,
      );
    }
  }
}
