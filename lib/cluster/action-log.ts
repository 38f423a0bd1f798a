import type { KubeClient } from '@/lib/kube/client';
import { isKubeError, mayHaveBeenApplied, messageOf, unless } from '@/lib/kube/errors';
import { hasReached } from '@/lib/kube/metadata';
import { reflect, type ReflectorStatus } from '@/lib/kube/reflector';
import type { KubeObject } from '@/lib/kube/types';
import type { ActionRecord } from '@/lib/model/actions/action-record';
import type { Logger } from '@/lib/model/common/logger';
import type { RecordedAction } from '@/lib/model/vocabulary';
import { fromQueueAction, QUEUE_ACTIONS_RESOURCE, type RecordStatus, toQueueAction } from './queue-action';

type Stored = KubeObject<object, object>;

type QueueActionRecord = ActionRecord & { action: RecordedAction };

type Ordered = Pick<ActionRecord, 'requestedAt' | 'name'>;

/** The `queueUid` of a change of quota, which can cover several queues and sets no switch of theirs. */
export const QUOTA_RECORDS = 'quota';

export function newestFirst(a: Ordered, b: Ordered): number {
  return b.requestedAt.localeCompare(a.requestedAt) || b.name.localeCompare(a.name);
}

/**
 * Why a record is only in memory. `outdated`: the CRD is that of an earlier release, which refuses records of its
 * kind. `unanswered`: it was sent, and may yet arrive.
 */
type Obstacle = 'refused' | 'outdated' | 'unanswered';

// Each refusal is written to the audit log.
const RETRY_REFUSED_MS = 10_000;
// After an outage, the replicas get this long to renew their records.
const RENEWAL_MS = 45_000;

/** The actions taken in one cluster: QueueActions where they can be written, and memory where they cannot. */
export class ActionLog {
  private readonly records = new Map<string, ActionRecord>();
  /** The resourceVersion of each record that is stored in the cluster. */
  private readonly versions = new Map<string, string>();
  private readonly byQueueUid = new Map<string, ActionRecord[]>();
  private status: ReflectorStatus['status'] = 'connecting';
  /** Changes that could not be sent, and are only in memory so far. */
  private readonly unsaved = new Map<string, Partial<RecordStatus>>();
  /** The records that are only in memory so far. */
  private readonly unwritten = new Map<string, Obstacle>();
  /** The actions that this process is carrying out. */
  private readonly underWay = new Set<string>();
  private retryAt = 0;
  private outageEndedAt = -Infinity;

  constructor(
    private readonly client: KubeClient,
    private readonly logger: Logger,
    /** Called without a record when the log's own status changes. */
    private readonly changed: (record?: ActionRecord) => void,
  ) {}

  /** Whether records outlive this process. */
  get kept(): boolean {
    return this.installed && !this.meets('refused');
  }

  get outdated(): boolean {
    return this.meets('outdated');
  }

  get settled(): boolean {
    return this.status !== 'connecting';
  }

  get forbidden(): boolean {
    return this.status === 'forbidden';
  }

  get stale(): boolean {
    return this.status === 'stale';
  }

  get installed(): boolean {
    return this.status === 'live' || this.status === 'stale';
  }

  watch(signal: AbortSignal): Promise<void> {
    return reflect<Stored>({
      client: this.client,
      family: QUEUE_ACTIONS_RESOURCE,
      signal,
      sink: {
        upsert: (object) => this.absorb(object),
        remove: (name) => this.forget(name),
        status: ({ status }) => {
          if (this.stale) this.outageEndedAt = this.client.clock.now();
          this.retryAt = 0;
          this.status = status;
          this.changed();
        },
      },
    });
  }

  get(name: string): ActionRecord | undefined {
    return this.records.get(name);
  }

  all(): ActionRecord[] {
    return [...this.records.values()];
  }

  /** Newest first. */
  ofQueue(uid: string): readonly QueueActionRecord[] {
    return (this.byQueueUid.get(uid) ?? []) as QueueActionRecord[];
  }

  /** The actions on workloads, which belong to no queue. Newest first. */
  onWorkloads(): readonly ActionRecord[] {
    return this.byQueueUid.get('') ?? [];
  }

  /** The changes of quota and the new queues. Newest first. */
  onQuota(): readonly ActionRecord[] {
    return this.byQueueUid.get(QUOTA_RECORDS) ?? [];
  }

  isStored(name: string): boolean {
    return this.versions.has(name);
  }

  /** Whether a record that has expired means that its process is gone, and not that the cluster was. */
  couldBeRenewed(name: string): boolean {
    return (
      !this.underWay.has(name) && !this.stale && this.client.clock.now() - this.outageEndedAt > RENEWAL_MS
    );
  }

  async add(record: ActionRecord): Promise<void> {
    if (this.status === 'absent' || this.status === 'forbidden') this.remember(record, 'refused');
    else await this.write(record);
    if (record.phase === 'running') this.underWay.add(record.name);
  }

  /** Shows a record in this process at once, while its write is still on the way. */
  show(record: ActionRecord): void {
    if (this.records.has(record.name)) this.put(record);
    else this.remember(record, 'unanswered');
  }

  async patch(name: string, changes: Partial<RecordStatus>): Promise<void> {
    // In a merge patch, only null clears a field.
    const status = Object.fromEntries(
      Object.entries(changes).map(([field, value]) => [field, value ?? null]),
    );
    this.absorb(await this.client.patch<Stored>(QUEUE_ACTIONS_RESOURCE, { name }, { status }));
  }

  /** Never rejects: if the cluster refuses the update, this process still shows it. */
  async update(name: string, changes: Partial<RecordStatus>): Promise<void> {
    if (!this.records.has(name)) return;
    const status = { ...this.unsaved.get(name), ...changes };
    const sendNoMore = (): unknown => this.unsaved.get(name) === status && this.unsaved.delete(name);
    if (this.unsaved.has(name) || !this.isStored(name)) this.unsaved.set(name, status);
    try {
      if (this.isStored(name)) return void (await this.patch(name, status).then(sendNoMore));
    } catch (error) {
      this.logger.warn({ action: name, cause: messageOf(error) }, 'could not update a QueueAction');
      if (isKubeError(error, 'forbidden', 'notFound', 'rejected')) sendNoMore();
      else this.unsaved.set(name, { ...status, ...this.unsaved.get(name) });
    } finally {
      if (changes.finishedAt) this.underWay.delete(name);
    }
    const record = this.records.get(name);
    if (record) this.put({ ...record, ...status });
  }

  /** Sends what an outage, or a missing CRD or right, kept from the cluster. An action under way sends its own progress. */
  async saveAgain(): Promise<void> {
    if (this.status !== 'live') return;
    const refusing = new Set<Obstacle | undefined>(
      this.client.clock.now() < this.retryAt ? ['refused', 'outdated'] : [],
    );
    for (const [name, obstacle] of [...this.unwritten]) {
      const record = this.records.get(name);
      if (!record || refusing.has(obstacle) || (obstacle === 'unanswered' && record.phase === 'running'))
        continue;
      await unless(this.write(record), 'conflict');
      refusing.add(this.unwritten.get(name));
    }
    for (const name of [...this.unsaved.keys()])
      if (this.isStored(name) && this.records.get(name)?.phase !== 'running') await this.update(name, {});
  }

  async remove(name: string): Promise<void> {
    if (this.isStored(name)) await unless(this.client.delete(QUEUE_ACTIONS_RESOURCE, { name }), 'notFound');
    this.forget(name);
  }

  private async write(record: ActionRecord): Promise<void> {
    const { client } = this;
    const { name } = record;
    try {
      this.absorb(await client.create<Stored>(QUEUE_ACTIONS_RESOURCE, toQueueAction(record)));
    } catch (error) {
      // The schedulers' own actions work without the CRD, so they go ahead. An unreachable cluster stops them.
      if (isKubeError(error, 'forbidden', 'notFound', 'rejected')) {
        if (!this.unwritten.has(name))
          this.logger.warn({ action: name, cause: error.message }, 'action is remembered only in memory');
        this.retryAt = client.clock.now() + RETRY_REFUSED_MS;
        const isNewKind = (record.workloads ?? record.stopEvent ?? record.quota) !== undefined;
        return this.remember(record, isNewKind && error.kind === 'rejected' ? 'outdated' : 'refused');
      }
      if (!mayHaveBeenApplied(error)) throw error;
      // After a silence, the plan behind the record is too old to go on with.
      if (error.kind !== 'timeout')
        await client.get<Stored>(QUEUE_ACTIONS_RESOURCE, { name }).then(
          (object) => this.absorb(object),
          () => {},
        );
      if (this.isStored(name)) return;
      this.remember(record, this.unwritten.get(name) ?? 'unanswered');
      throw error;
    }
  }

  private remember(record: ActionRecord, obstacle: Obstacle): void {
    if (this.isStored(record.name)) return;
    this.unwritten.set(record.name, obstacle);
    this.put(this.records.get(record.name) ?? record);
  }

  private meets(obstacle: Obstacle): boolean {
    for (const one of this.unwritten.values()) if (one === obstacle) return true;
    return false;
  }

  /** An object arrives both as the answer to our write and through the watch, in either order. */
  private absorb(object: Stored): void {
    const { name, resourceVersion } = object.metadata;
    const held = this.versions.get(name);
    if (held && hasReached(held, resourceVersion)) return;
    const record = fromQueueAction(object);
    if (!record) return this.logger.warn({ action: name }, 'skipped a QueueAction that cannot be read');
    this.versions.set(name, resourceVersion);
    this.put({ ...record, ...this.unsaved.get(name) });
    if (this.unwritten.delete(name) && this.kept) this.changed();
  }

  private put(record: ActionRecord): void {
    this.records.set(record.name, record);
    const others = this.ofQueue(record.queueUid).filter(({ name }) => name !== record.name);
    this.byQueueUid.set(record.queueUid, [record, ...others].sort(newestFirst));
    this.changed(record);
  }

  private forget(name: string): void {
    const record = this.records.get(name);
    this.versions.delete(name);
    this.unsaved.delete(name);
    this.unwritten.delete(name);
    this.underWay.delete(name);
    if (!record) return;
    this.records.delete(name);
    const others = this.ofQueue(record.queueUid).filter((other) => other.name !== name);
    if (others.length > 0) this.byQueueUid.set(record.queueUid, others);
    else this.byQueueUid.delete(record.queueUid);
    this.changed(record);
  }
}
