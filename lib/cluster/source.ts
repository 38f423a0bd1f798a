import { rightsOn } from '@/lib/kube/access';
import { remembered } from '@/lib/model/common/intern';
import type { Source } from '@/lib/model/common/schemas';
import type { Quota } from '@/lib/model/queues/queue';
import type { QueueRecord } from '@/lib/model/records';
import { OUTSIDE } from '@/lib/model/vocabulary';
import type {
  Driver,
  QueueStatus,
  ReadSettings,
  Scheduler,
  SchedulerState,
} from '@/lib/schedulers/scheduler';
import { adapterFor } from '@/lib/schedulers/shared/owners';
import type { OwnerAdapter } from '@/lib/schedulers/shared/owners/adapter';
import type { OwnerCache } from '@/lib/schedulers/shared/owners/cache';
import { creditedToHeirs } from '@/lib/stops/resource/credit';
import type { QueueStopStore } from '@/lib/stops/resource/store';
import { Store } from '@/lib/store/store';
import type { ActionLog } from './action-log';
import { AttentionIndex } from './attention-index';
import { type NodePool, nodePools } from './capacity';
import type { Copies } from './copies';
import { DrainPods } from './drain-pods';
import type { Forecasts } from './forecasts';
import { History } from './history';
import type { NodeWatch } from './node-watch';
import type { SourceChanges, SourceRules } from './source-parts';
import { type WatchContext, Watches } from './watches';

export interface SourceContext extends WatchContext, ReadSettings {
  actions: ActionLog;
  stops: QueueStopStore;
  copies: Copies;
  owners: OwnerCache;
  nodes: NodeWatch;
  commandNamespace: string;
}

// Each takes about 50 µs of the thread that serves everyone.
const QUEUES_AT_ONCE = 250;

/** One scheduler in one cluster: its feeds, its records, and what follows from them. */
export class SchedulerSource implements SourceRules {
  readonly store: Store;
  readonly driver: Driver;
  readonly schedulerState: SchedulerState;
  readonly watches: Watches;
  readonly history: History;
  readonly attention = new AttentionIndex(this);
  /** Set by the server. */
  forecasts: Forecasts | undefined;
  private readonly drainPods: DrainPods;
  private readonly queueStatuses = new Map<string, QueueStatus>();
  private readonly quotas = new Map<QueueRecord, readonly Quota[]>();
  private readonly changedQueues = new Set<string>();
  private changes: SourceChanges = { queues: new Set(), work: new Set(), everything: false };
  /** The queues that a change to everything has yet to reach. Another such change leaves them first in line. */
  private readonly unvisited = new Set<string>();
  /** The known kinds of job that its work has had, other than the plain batch Job. */
  private readonly ownerKinds = new Set<OwnerAdapter>();
  private pools: { basis: string; all: NodePool[] } | undefined;

  constructor(
    readonly scheduler: Scheduler,
    private readonly context: SourceContext,
  ) {
    const { client, signal, commandNamespace, actions, stops, owners, userKeys, recordsPast } = context;
    this.store = new Store({
      queueChanged: (id) => this.touchQueue(id),
      contentChanged: (id, uid) => {
        if (uid) this.changes.work.add(uid);
        this.touchContent(id);
      },
    });
    this.schedulerState = {
      records: this.store,
      now: () => client.clock.now(),
      feed: (family) => this.watches.statusOf(family),
      workIsCertain: () => this.watches.workIsCertain,
      pods: (queue) => this.drainPods.report(queue),
      actions: (queue) =>
        creditedToHeirs(
          actions.ofQueue(queue.uid).filter(({ via }) => via !== OUTSIDE),
          { stops: () => stops.covering(queue), scheduler, now: client.clock.now() },
        ),
      queueStatus: (queue) => this.queueStatus(queue),
    };
    const touchAll = (): void => this.touchAll();
    this.driver = scheduler.attach({
      schedulerState: this.schedulerState,
      writer: this.store,
      owners,
      client,
      signal,
      commandNamespace,
      userKeys,
      recordsPast,
      hardware: () => context.nodes.hardware,
      touchAll,
      touchQueue: (id) => this.touchQueue(id),
    });
    this.watches = new Watches(this.driver, { ...context, touchAll });
    context.copies.join(this);
    this.history = new History(this, client.clock);
    this.drainPods = new DrainPods(this.store, this.driver.pods, client, signal, (id) =>
      this.touchContent(id),
    );
  }

  get cluster(): string {
    return this.context.cluster;
  }

  get copies(): Copies {
    return this.context.copies;
  }

  /** The rights to review, so that a button can say which is missing. Only kinds of job in use are included. */
  get writes(): Scheduler['writes'] {
    const { inCluster, inNamespace } = this.scheduler.writes;
    const onOwners = [...this.ownerKinds].flatMap((kind) => rightsOn(kind, 'patch', 'delete'));
    return { inCluster, inNamespace: [...inNamespace, ...onOwners] };
  }

  start(): void {
    void this.history.record(this.context.signal);
    this.watches.start();
  }

  describe(): Source {
    const { name, title } = this.scheduler;
    const watched = this.watches.describe(title);
    const release = watched.status === 'absent' ? undefined : this.driver.release();
    return { cluster: this.cluster, scheduler: name, title, ...watched, release };
  }

  /** Its quota against the nodes. It is worked out again only after a spec or a node has changed. */
  nodePools(): NodePool[] {
    const { nodes } = this.context;
    const { editor } = this.driver;
    if (!nodes.known || !this.watches.knowsAllQueues) return [];
    const basis = `${editor.specs.revision} ${nodes.revision}`;
    if (this.pools?.basis !== basis)
      this.pools = { basis, all: nodePools(editor.project([]).promises(), nodes.index) };
    return this.pools.all;
  }

  queueStatus(queue: QueueRecord): QueueStatus {
    const known = this.queueStatuses.get(queue.id) ?? this.driver.queueStatus(queue);
    this.queueStatuses.set(queue.id, known);
    return known;
  }

  /** With all of its work counted. Every tenant of the queue is shown the same, so they share it. */
  quotaOf(queue: QueueRecord): readonly Quota[] {
    return remembered(this.quotas, queue, () => this.driver.quota.ofQueue(queue, this.store.tally(queue.id)));
  }

  /** For a change to the queue itself, which may affect its ancestors and descendants. */
  touchQueue(id: string): void {
    this.changedQueues.add(id);
    this.touchContent(id);
  }

  touchAll(): void {
    this.changes.everything = true;
    this.pools = undefined;
    this.forgetDerived();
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
    if (changes.everything) for (const { id } of store.queues()) this.unvisited.add(id);
    for (const id of [...this.unvisited].slice(0, QUEUES_AT_ONCE)) {
      this.unvisited.delete(id);
      changes.queues.add(id);
    }
    if (this.unvisited.size > 0) this.context.changed();
    this.drainPods.follow(changes.queues, (queue) => this.queueStatus(queue).own.stop === 'drain');
    for (const uid of changes.work) {
      const job = store.work(uid)?.topOwner;
      if (job && adapterFor(job).role !== 'unknown') this.ownerKinds.add(adapterFor(job));
    }
    this.changedQueues.clear();
    this.changes = { queues: new Set(), work: new Set(), everything: false };
    this.copies.advance(this, changes);
    this.history.advance(changes);
    this.attention.advance(changes);
    return changes;
  }

  private touchContent(id: string): void {
    this.changes.queues.add(id);
    this.forgetDerived();
    this.context.changed();
  }

  private forgetDerived(): void {
    if (this.queueStatuses.size > 0) this.queueStatuses.clear();
    if (this.quotas.size > 0) this.quotas.clear();
  }
}
