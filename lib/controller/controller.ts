import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import type { Cluster } from '@/lib/cluster/cluster';
import { messageOf } from '@/lib/kube/errors';
import { pause } from '@/lib/model/common/clock';
import type { Engine } from '@/lib/operations/engine';
import { Writer } from '@/lib/operations/writer';
import { StopHistory } from '@/lib/stops/history';
import { QueueStopReconciler } from '@/lib/stops/reconciler';
import { ScheduleReconciler } from '@/lib/stops/schedules/reconciler';
import { Notifier, type NotifierOptions } from '@/lib/webhooks/notifier';
import { Lease, RENEW_MS } from './lease';
import { OutsideChanges } from './outside-changes';
import { amendmentOf, prunable } from './records';
import { TimedQuotaReconciler } from './timed-quota';

// A pass looks at every record, so a busy cluster gets no more than a couple a second.
const PASS_GAP_MS = 500;
const IDLE_PASS_MS = 5_000;
const RETRY_MS = 5_000;

/** The background loops of one cluster, run as Sluice's own account. Every task is safe to repeat. */
export class Controller {
  /** Undefined without webhooks. */
  readonly notifier: Notifier | undefined;
  private readonly lease: Lease;
  private readonly outside: OutsideChanges;
  private readonly stopHistory: StopHistory;
  private readonly schedules: ScheduleReconciler;
  private readonly stopping = new AbortController();
  private readonly loggedFailures = new Map<string, string>();
  private loops: Promise<void>[] = [];
  private changes = 0;
  /** The queues that have changed since their upkeep last had nothing to write. */
  private readonly untended = new Set<string>();

  constructor(
    private readonly cluster: Cluster,
    leaseNamespace: string,
    private readonly engine: Engine,
    notifying: NotifierOptions,
  ) {
    this.lease = new Lease(cluster.client, leaseNamespace, `${hostname()}_${randomUUID()}`, () =>
      this.notifier?.annotations(),
    );
    if (notifying.webhooks.length > 0) this.notifier = new Notifier(cluster, notifying, () => this.leads);
    this.outside = new OutsideChanges(cluster);
    this.stopHistory = new StopHistory(cluster);
    this.schedules = new ScheduleReconciler(cluster, () => this.keepsStops);
    cluster.subscribe(({ sources }) => {
      this.changes++;
      for (const [{ store }, { queues }] of sources)
        for (const id of queues) this.untended[store.queue(id) ? 'add' : 'delete'](id);
    });
  }

  /** Without Sluice's CRDs the replicas share no state, so each acts alone and no Lease is created. */
  get leads(): boolean {
    return this.cluster.ready && (!this.cluster.actions.installed || this.lease.held);
  }

  private get keepsStops(): boolean {
    return this.lease.held && this.leads && !this.stopping.signal.aborted;
  }

  start(): void {
    const timedQuota = new TimedQuotaReconciler(this.cluster, this.engine, () => this.leads);
    this.loops = [
      this.keepLease(),
      this.keepPassing(),
      this.keepStops(),
      this.keepSchedules(),
      timedQuota.run(this.stopping.signal),
    ];
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.loops);
    await this.attempt('release the Lease', () => this.lease.release());
    this.notifier?.stop();
  }

  private async keepLease(): Promise<void> {
    const { cluster } = this;
    const { signal } = this.stopping;
    while (!signal.aborted) {
      if (!(await cluster.until(() => cluster.actions.installed, IDLE_PASS_MS, signal))) continue;
      await this.attempt('hold the Lease', () => this.lease.renew());
      this.notifier?.leaseRead(this.lease.annotations);
      await pause(cluster.clock, RENEW_MS, signal);
    }
  }

  private async keepPassing(): Promise<void> {
    const { cluster } = this;
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const seen = this.changes;
      const healthy = await this.pass();
      await pause(cluster.clock, healthy ? PASS_GAP_MS : RETRY_MS, signal);
      if (this.leads)
        await cluster.until(() => this.changes !== seen || this.outside.waiting, IDLE_PASS_MS, signal);
    }
  }

  /** A separate loop, so that no other task can delay a stop. */
  private async keepStops(): Promise<void> {
    const { signal } = this.stopping;
    const reconciler = new QueueStopReconciler(this.cluster, this.engine, () => this.keepsStops);
    while (!signal.aborted) {
      await this.attempt('take back the stops of schedules', () => this.schedules.withdraw());
      const healthy = await this.attempt('keep the stops', () => reconciler.pass());
      await (healthy ? reconciler.rest(signal) : pause(this.cluster.clock, RETRY_MS, signal));
    }
  }

  private async keepSchedules(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const healthy = await this.attempt('keep the schedules', () => this.schedules.pass());
      await (healthy ? this.schedules.rest(signal) : pause(this.cluster.clock, RETRY_MS, signal));
    }
  }

  private async pass(): Promise<boolean> {
    const results = [
      await this.attempt('keep the records', () => this.keepRecords()),
      await this.attempt('record outside changes', () =>
        this.outside.record(() => this.leads && !this.stopping.signal.aborted),
      ),
      await this.attempt('record changes to stops', () =>
        this.stopHistory.record(() => this.leads && !this.stopping.signal.aborted),
      ),
      await this.attempt('tend the queues', () => this.tendQueues()),
    ];
    return results.every(Boolean);
  }

  private async keepRecords(): Promise<void> {
    const { cluster } = this;
    const { actions } = cluster;
    await actions.saveAgain();
    // A record that exists only in this process's memory is maintained here, leader or not.
    const mine = (name: string): boolean =>
      !this.stopping.signal.aborted && (this.leads || !actions.isStored(name));
    for (const { name } of actions.all()) {
      const record = mine(name) ? actions.get(name) : undefined;
      const amendment = record && amendmentOf(cluster, record);
      if (amendment) await actions.update(name, amendment);
    }
    for (const { name } of prunable(actions.all(), cluster.clock.now()))
      if (mine(name)) await actions.remove(name);
  }

  private async tendQueues(): Promise<void> {
    const { cluster } = this;
    const now = cluster.clock.now();
    // Do not interfere with a running action, which makes its writes in order and as its own user.
    const busy = cluster.actions
      .all()
      .some(
        ({ phase, requestedAt, workloads }) =>
          phase === 'running' && !workloads && now - Date.parse(requestedAt) < RETRY_MS,
      );
    if (!this.leads || busy) return;
    const writer = new Writer(cluster.client, { requestTimeoutMs: 0 });
    const failures: unknown[] = [];
    const writes = cluster.sources.flatMap(({ driver, store }) =>
      driver.actions.upkeep([...this.untended].flatMap((id) => store.queue(id) ?? [])),
    );
    if (writes.length === 0) this.untended.clear();
    for (const write of writes) {
      if (this.leads && !this.stopping.signal.aborted)
        await writer.send(write).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw failures[0];
  }

  /** Logs a failure once, not on every retry. */
  private async attempt(duty: string, work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      this.loggedFailures.delete(duty);
      return true;
    } catch (error) {
      const cause = messageOf(error);
      if (this.loggedFailures.get(duty) !== cause)
        this.cluster.logger.warn({ cluster: this.cluster.name, cause }, `the controller cannot ${duty}`);
      this.loggedFailures.set(duty, cause);
      return false;
    }
  }
}
