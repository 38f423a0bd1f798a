import type { KubeClient } from '@/lib/kube/client';
import { isKubeError, messageOf, unless } from '@/lib/kube/errors';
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

export function newestFirst(a: Ordered, b: Ordered): number {
  return b.requestedAt.localeCompare(a.requestedAt) || b.name.localeCompare(a.name);
}

/** The actions taken in one cluster: QueueActions where they can be written, and memory where they cannot. */
export class ActionLog {
  private readonly records = new Map<string, ActionRecord>();
  /** The resourceVersion of each record that is stored in the cluster. */
  private readonly versions = new Map<string, string>();
  private readonly byQueueUid = new Map<string, ActionRecord[]>();
  private status: ReflectorStatus['status'] = 'connecting';
  /** Changes that could not be sent, and are only in memory so far. */
  private readonly unsaved = new Map<string, Partial<RecordStatus>>();
  private refused = false;
  /** The CRD is that of an earlier release, which refuses the records of actions on workloads and on stops. */
  outdated = false;

  constructor(
    private readonly client: KubeClient,
    private readonly logger: Logger,
    /** Called without a record when the log's own status changes. */
    private readonly changed: (record?: ActionRecord) => void,
  ) {}

  /** Whether records outlive this process. */
  get kept(): boolean {
    return this.installed && !this.refused;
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

  isStored(name: string): boolean {
    return this.versions.has(name);
  }

  async add(record: ActionRecord): Promise<void> {
    if (this.status === 'absent' || this.status === 'forbidden') return this.put(record);
    try {
      this.absorb(await this.client.create<Stored>(QUEUE_ACTIONS_RESOURCE, toQueueAction(record)));
      this.refused = false;
      if (record.workloads ?? record.stopEvent) this.outdated = false;
    } catch (error) {
      // The schedulers' own actions work without the CRD, so they go ahead. An unreachable cluster stops them.
      if (!isKubeError(error, 'forbidden', 'notFound', 'rejected')) throw error;
      this.logger.warn({ action: record.name, cause: error.message }, 'action is remembered only in memory');
      if ((record.workloads ?? record.stopEvent) && error.kind === 'rejected') this.outdated = true;
      else this.refused = true;
      this.put(record);
    }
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
    const status = { ...this.unsaved.get(name), ...changes };
    this.unsaved.delete(name);
    try {
      if (this.isStored(name)) return await this.patch(name, status);
    } catch (error) {
      this.logger.warn({ action: name, cause: messageOf(error) }, 'could not update a QueueAction');
      if (!isKubeError(error, 'forbidden', 'notFound', 'rejected')) this.unsaved.set(name, status);
    }
    const record = this.records.get(name);
    if (record) this.put({ ...record, ...status });
  }

  /** Sends the ends of actions that an outage kept from the cluster. One under way sends its own progress again. */
  async saveAgain(): Promise<void> {
    for (const [name, { finishedAt }] of [...this.unsaved])
      if (finishedAt && this.status === 'live') await this.update(name, {});
  }

  async remove(name: string): Promise<void> {
    if (this.isStored(name)) await unless(this.client.delete(QUEUE_ACTIONS_RESOURCE, { name }), 'notFound');
    this.forget(name);
  }

  /** An object arrives both as the answer to our write and through the watch, in either order. */
  private absorb(object: Stored): void {
    const { name, resourceVersion } = object.metadata;
    const held = this.versions.get(name);
    if (held && hasReached(held, resourceVersion)) return;
    const record = fromQueueAction(object);
    if (!record) return this.logger.warn({ action: name }, 'skipped a QueueAction that cannot be read');
    this.versions.set(name, resourceVersion);
    this.put(record);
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
    if (!record) return;
    this.records.delete(name);
    const others = this.ofQueue(record.queueUid).filter((other) => other.name !== name);
    if (others.length > 0) this.byQueueUid.set(record.queueUid, others);
    else this.byQueueUid.delete(record.queueUid);
    this.changed(record);
  }
}
