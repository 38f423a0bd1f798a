import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { hasReached } from '@/lib/kube/metadata';
import { reflect, type ReflectorStatus } from '@/lib/kube/reflector';
import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import type { Logger } from '@/lib/model/common/logger';
import type { QueueRecord } from '@/lib/model/records';
import { QUEUE_STOPS_RESOURCE, type StopSpec, type StopStatus } from './definition';
import { AUTHORIZED_AS, ENDED_VIA, LAST_MOVE, type MoveNote, type Sponsor } from './notes';
import {
  ABANDONED,
  covers,
  ENDED_BY,
  isFinished,
  readStop,
  REQUESTED_BY,
  RESTORE_FINALIZER,
  type StopRecord,
} from './record';

export function stopManifest(metadata: object, spec: StopSpec): object {
  return { apiVersion: apiVersionOf(QUEUE_STOPS_RESOURCE), kind: 'QueueStop', metadata, spec };
}

const FAULTS: Record<Exclude<ReflectorStatus['status'], 'live'>, string> = {
  absent: 'QueueStops are not installed in this cluster. Run "sluice install".',
  forbidden: 'The account that Sluice runs as may not list and watch queuestops.sluice.dev.',
  connecting: 'Sluice has not yet read the QueueStops.',
  stale: 'The watch on QueueStops is interrupted, so they may be out of date. Sluice keeps trying.',
};

function readWritten(object: KubeObject): StopRecord {
  const stop = readStop(object);
  if (stop) return stop;
  throw new Error(`The API server changed QueueStop ${object.metadata.name} into one that cannot be read`);
}

/** The merge patch that gives a stop the times of `spec`. A time that stays is left to its field manager. */
export function timesPatch(stop: StopRecord, spec: StopSpec): object {
  const moved = (['drainAt', 'end'] as const).filter((field) => spec[field] !== stop.spec[field]);
  return Object.fromEntries(moved.map((field) => [field, spec[field] ?? null]));
}

/** Without `before` the stop is newly seen, and without `after` it was deleted. */
export type StopListener = (before: StopRecord | undefined, after: StopRecord | undefined) => void;

/** One cluster's QueueStops. It writes them as Sluice's own account. */
export class QueueStopStore {
  private readonly records = new Map<string, StopRecord>();
  private readonly listeners: StopListener[] = [];
  /** Rises with each change to a stop. */
  revision = 0;
  private index: { byId: Map<string, StopRecord[]>; selecting: StopRecord[] } | undefined;
  private state: Pick<ReflectorStatus, 'status' | 'message'> = { status: 'connecting' };

  constructor(
    private readonly client: KubeClient,
    private readonly logger: Logger,
    /** Called without arguments when the store's own status changes. */
    private readonly changed: (before?: StopRecord, after?: StopRecord) => void,
  ) {}

  get settled(): boolean {
    return this.state.status !== 'connecting';
  }

  /** Why the records cannot be relied on. Undefined while the watch is live. */
  get fault(): string | undefined {
    const { status, message } = this.state;
    if (status === 'live') return undefined;
    return status === 'stale' && message ? `${FAULTS[status]} The cause: ${message}.` : FAULTS[status];
  }

  watch(signal: AbortSignal): Promise<void> {
    return reflect({
      client: this.client,
      family: QUEUE_STOPS_RESOURCE,
      signal,
      sink: {
        upsert: (object) => this.absorb(object),
        remove: (name) => {
          // Stops also leave the store when Sluice may no longer list them.
          const before = this.state.status === 'forbidden' ? undefined : this.records.get(name);
          this.put(name, undefined);
          if (before) this.tell(before, undefined);
        },
        status: (state) => {
          this.state = state;
          this.changed();
        },
      },
    });
  }

  /** Unlike the cluster's changes, which are merged, this reports each version that is seen. */
  listen(listener: StopListener): void {
    this.listeners.push(listener);
  }

  get(name: string): StopRecord | undefined {
    return this.records.get(name);
  }

  all(): StopRecord[] {
    return [...this.records.values()];
  }

  /** The unfinished stops that are meant for this queue. */
  covering(queue: QueueRecord): StopRecord[] {
    const { byId, selecting } = (this.index ??= this.makeIndex());
    return [...(byId.get(queue.id) ?? []), ...selecting].filter((stop) => covers(stop, queue));
  }

  async create(name: string, spec: StopSpec, sponsor: Sponsor, dryRun: boolean): Promise<StopRecord> {
    const annotations = { [REQUESTED_BY]: sponsor.user, [AUTHORIZED_AS]: JSON.stringify(sponsor) };
    const manifest = stopManifest({ name, annotations }, spec);
    const object = await this.client.create(QUEUE_STOPS_RESOURCE, manifest, { dryRun });
    const stop = readWritten(object);
    // The watch may already have delivered this version, or a later one.
    if (!dryRun && !this.records.has(name)) this.absorb(object);
    return stop;
  }

  end({ name, uid }: StopRecord, user: string, via: string): Promise<void> {
    return this.patch({ name }, { metadata: { uid, annotations: { [ENDED_BY]: user, [ENDED_VIA]: via } } });
  }

  /** It answers `conflict` if the stop has changed since, so an ended stop is never moved. */
  async move(
    stop: StopRecord,
    spec: StopSpec,
    notes: { move: MoveNote; sponsor: Sponsor },
    dryRun: boolean,
  ): Promise<StopRecord> {
    const { name, resourceVersion } = stop;
    const annotations = {
      [LAST_MOVE]: JSON.stringify(notes.move),
      [AUTHORIZED_AS]: JSON.stringify(notes.sponsor),
    };
    const patch = { metadata: { resourceVersion, annotations }, spec: timesPatch(stop, spec) };
    const object = await this.client.patch(QUEUE_STOPS_RESOURCE, { name }, patch, { dryRun });
    if (!dryRun && this.records.has(name)) this.absorb(object);
    return readWritten(object);
  }

  /** Like `setStatus`, it answers `conflict` if the stop has changed since. */
  setFinalizer({ name, resourceVersion, finalizers }: StopRecord, present: boolean): Promise<void> {
    const others = finalizers.filter((one) => one !== RESTORE_FINALIZER);
    const metadata = { resourceVersion, finalizers: present ? [...others, RESTORE_FINALIZER] : others };
    return this.patch({ name }, { metadata });
  }

  setStatus({ name, resourceVersion }: StopRecord, status: StopStatus): Promise<void> {
    return this.patch({ name, subresource: 'status' }, { metadata: { resourceVersion }, status });
  }

  async remove({ name, uid }: StopRecord): Promise<void> {
    await unless(this.client.delete(QUEUE_STOPS_RESOURCE, { name }, { uid }), 'notFound', 'conflict');
  }

  private async patch(address: { name: string; subresource?: string }, patch: object): Promise<void> {
    const object = await this.client.patch(QUEUE_STOPS_RESOURCE, address, patch);
    // The watch may already have reported its deletion.
    if (this.records.has(address.name)) this.absorb(object);
  }

  /** An object arrives both as the answer to our write and through the watch, in either order. */
  private absorb(object: KubeObject): void {
    const { name, resourceVersion } = object.metadata;
    const held = this.records.get(name);
    if (held && hasReached(held.resourceVersion, resourceVersion)) return;
    if (object.metadata.annotations?.[ABANDONED] !== undefined) return this.put(name, undefined);
    const stop = readStop(object);
    if (!stop) this.logger.warn({ stop: name }, 'skipped a QueueStop that cannot be read');
    this.put(name, stop);
    const replaced = held && held.uid !== object.metadata.uid;
    if (replaced) this.tell(held, undefined);
    if (stop) this.tell(replaced ? undefined : held, stop);
  }

  private tell(before: StopRecord | undefined, after: StopRecord | undefined): void {
    for (const listener of this.listeners) listener(before, after);
  }

  private put(name: string, stop: StopRecord | undefined): void {
    const before = this.records.get(name);
    if (stop) this.records.set(name, stop);
    else this.records.delete(name);
    this.index = undefined;
    this.revision++;
    this.changed(before, stop);
  }

  private makeIndex(): NonNullable<QueueStopStore['index']> {
    const unfinished = this.all().filter((stop) => !isFinished(stop));
    const byId = new Map<string, StopRecord[]>();
    for (const stop of unfinished.filter(({ spec }) => !spec.selector))
      for (const id of stop.named) byId.set(id, [...(byId.get(id) ?? []), stop]);
    return { byId, selecting: unfinished.filter(({ spec }) => spec.selector) };
  }
}
