import type { Cluster } from '@/lib/cluster/cluster';
import type { SourceRules } from '@/lib/cluster/source-parts';
import { FIELD_MANAGER } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { hasReached } from '@/lib/kube/metadata';
import type { QueueRecord } from '@/lib/model/records';
import { sameSwitches } from '@/lib/model/vocabulary';
import { type Change, isOnRecord, outsideRecord } from './outside-rules';

// Another process writes its record before its change, but the two watches may deliver them in either order.
const SETTLE_MS = 1_000;
// Long enough for a follower to take over the Lease and record what the last leader missed.
const KEPT_MS = 60_000;

/** Notices queues that were stopped, opened or deleted by anything other than Sluice, and records that. */
export class OutsideChanges {
  private readonly lastSeen = new Map<string, QueueRecord>();
  /** `above`: the UIDs of the queue's ancestors, which may be deleted before the change is recorded. */
  private changes: { change: Change; above: string[] }[] = [];
  private caughtUp = false;

  constructor(private readonly cluster: Cluster) {
    cluster.subscribe(({ sources }) => {
      for (const [source, { queues }] of sources) for (const id of queues) this.look(source, id);
    });
  }

  get waiting(): boolean {
    return this.changes.length > 0;
  }

  /** Only the leader writes. A change whose record cannot be written stays for the next pass. */
  async record(leads: () => boolean): Promise<void> {
    const { actions, clock, logger, name: cluster } = this.cluster;
    if (!leads()) {
      this.changes = this.changes.filter(({ change }) => clock.now() - change.seenAt < KEPT_MS);
      return;
    }
    if (!this.caughtUp) this.catchUp();
    for (let next = this.changes[0]; next && leads(); next = this.changes[0]) {
      const { change } = next;
      // Without the latest records, another replica's action would look like an outside change.
      if (clock.now() - change.seenAt < SETTLE_MS || actions.stale) return;
      const above = next.above.flatMap((uid) => actions.ofQueue(uid));
      if (!isOnRecord(change, actions.ofQueue(change.queue.uid), above)) {
        const record = outsideRecord(change);
        await unless(actions.add(record), 'conflict');
        const { queue, action, user, via, name } = record;
        logger.info({ cluster, queue, action, user, via, record: name }, 'queue changed outside Sluice');
      }
      this.changes.shift();
    }
  }

  private note({ store }: SourceRules, change: Change): void {
    this.changes.push({ change, above: store.ancestors(change.queue.id).map(({ uid }) => uid) });
  }

  private look(source: SourceRules, id: string): void {
    const [was, is] = [this.lastSeen.get(id), source.store.queue(id)];
    if (was === is) return;
    if (is) this.lastSeen.set(id, is);
    else this.lastSeen.delete(id);
    if (!was) return;
    const seenAt = this.cluster.clock.now();
    const common = { before: was.own, fromVersion: was.resourceVersion, seenAt };
    if (is?.uid === was.uid && !sameSwitches(was.own, is.own)) {
      const { manager, follows } = source.driver.attribution.changedBy?.(is, was.own) ?? {};
      if (!follows && !source.driver.attribution.changedBy?.(was, is.own).follows)
        this.note(source, { ...common, queue: is, after: is.own, manager });
    }
    // A queue also disappears from the store when Sluice loses the right to list it.
    const { status } = source.schedulerState.feed(source.driver.familyOf(was));
    const deleted = is?.uid === was.uid ? is.deletingSince !== undefined : status !== 'forbidden';
    if (deleted && !was.deletingSince)
      this.note(source, { ...common, queue: was, after: undefined, manager: undefined });
  }

  /** A queue that differs from its last record was changed while Sluice was not watching. */
  private catchUp(): void {
    this.caughtUp = true;
    const noticed = new Set(this.changes.map(({ change }) => change.queue.uid));
    for (const source of this.cluster.sources) {
      for (const queue of source.store.queues()) {
        const [latest] = this.cluster.actions.ofQueue(queue.uid);
        const fromVersion = latest?.phase === 'done' && latest.action !== 'delete' && latest.queueVersion;
        if (!fromVersion || hasReached(fromVersion, queue.resourceVersion) || noticed.has(queue.uid))
          continue;
        const { own } = source.queueStatus(queue);
        const { manager, follows } = source.driver.attribution.changedBy?.(queue, latest.after) ?? {};
        if (sameSwitches(own, latest.after) || follows || manager === FIELD_MANAGER) continue;
        const seenAt = this.cluster.clock.now();
        const change = { queue, before: latest.after, after: own, fromVersion, manager, seenAt };
        this.note(source, { ...change, unwatched: true });
      }
    }
  }
}
