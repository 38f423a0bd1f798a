import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { hasReached } from '@/lib/kube/metadata';
import { reflect } from '@/lib/kube/reflector';
import { apiVersionOf, type KubeObject } from '@/lib/kube/types';
import type { Logger } from '@/lib/model/common/logger';
import type { QueueRecord } from '@/lib/model/records';
import { QUEUE_STOPS_RESOURCE, type StopSpec, type StopStatus } from './definition';
import { AUTHORIZED_AS, ENDED_VIA, LAST_MOVE, type MoveNote, type Sponsor, WITHDRAWN } from './notes';
import {
  ABANDONED,
  covers,
  ENDED_BY,
  isFinished,
  readStop,
  REQUESTED_BY,
  RESTORE_FINALIZER,
  SPEC_TIMES,
  type StopRecord,
} from './record';
import { faultOfWatch, type WatchState } from './watch-fault';

export function stopManifest(metadata: object, spec: StopSpec): object {
  return { apiVersion: apiVersionOf(QUEUE_STOPS_RESOURCE), kind: 'QueueStop', metadata, spec };
}

function readWritten(object: KubeObject): StopRecord {
  const stop = readStop(object);
  if (stop) return stop;
  throw new Error(`The API server changed QueueStop ${object.metadata.name} into one that cannot be read`);
}

/** The merge patch that gives a stop the times of `spec`. A time that stays is left to its field manager. */
export function timesPatch(stop: StopRecord, spec: StopSpec): object {
  const moved = SPEC_TIMES.filter((field) => spec[field] !== stop.spec[field]);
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
  private state: WatchState = { status: 'connecting' };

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
    return faultOfWatch('QueueStop', this.state);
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

  create(name: string, spec: StopSpec, sponsor: Sponsor, dryRun: boolean): Promise<StopRecord> {
    const annotations = { [REQUESTED_BY]: sponsor.user, [AUTHORIZED_AS]: JSON.stringify(sponsor) };
    return this.add({ name, annotations }, spec, dryRun);
  }

  async add(metadata: object, spec: StopSpec, dryRun: boolean = false): Promise<StopRecord> {
    const object = await this.client.create(QUEUE_STOPS_RESOURCE, stopManifest(metadata, spec), { dryRun });
    const stop = readWritten(object);
    // The watch may already have delivered this version, or a later one.
    if (!dryRun && !this.records.has(stop.name)) this.absorb(object);
    return stop;
  }

  end({ name, uid }: StopRecord, user: string, via: string): Promise<void> {
    return this.patch({ name }, { metadata: { uid, annotations: { [ENDED_BY]: user, [ENDED_VIA]: via } } });
  }

  /** Ends it for its schedule. It answers `conflict` if the stop has changed since, as by being skipped. */
  withdraw({ name, resourceVersion }: StopRecord, user: string, via: string): Promise<void> {
    const annotations = { [ENDED_BY]: user, [ENDED_VIA]: via, [WITHDRAWN]: 'true' };
    return this.patch({ name }, { metadata: { resourceVersion, annotations } });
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
  setFinalizer(
    { name, resourceVersion, finalizers }: StopRecord,
    present: boolean,
    finalizer: string = RESTORE_FINALIZER,
  ): Promise<void> {
    const others = finalizers.filter((one) => one !== finalizer);
    const metadata = { resourceVersion, finalizers: present ? [...others, finalizer] : others };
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
