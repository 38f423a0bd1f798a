import { setMaxListeners } from 'node:events';
import type { KubeClient } from '@/lib/kube/client';
import { reflect } from '@/lib/kube/reflector';
import { apiVersionOf, type KubeObject, objectKey, type Resource } from '@/lib/kube/types';
import { isoTime } from '@/lib/model/common/clock';
import type { Trigger } from './control-loop';

// Anything but Sluice's own name, so that tests can tell its writes from the stand-ins'.
export const STAND_IN_WRITE = { fieldManager: 'sandbox' };

const REMEMBERED_REMOVALS = 1_000;

/** `before` is absent for a new object, and `after` for one that has gone. */
type Listener<T = KubeObject> = (before: T | undefined, after: T | undefined) => void;

/**
 * A watched resource. Its writes show in it at once, and apply only to the version of the object that the
 * caller saw: otherwise they throw `conflict`, which a ControlLoop retries.
 */
export class Cache<T extends KubeObject = KubeObject> {
  /** Resolves after the first list. */
  readonly synced: Promise<void>;
  /** Rises with each change. */
  revision = 0;
  private readonly objects = new Map<string, T>();
  private readonly removedUids = new Set<string>();
  private readonly listeners = new Set<Listener>();

  constructor(
    private readonly kube: KubeClient,
    readonly resource: Resource,
    signal: AbortSignal,
  ) {
    this.synced = new Promise((resolve) => {
      signal.addEventListener('abort', () => resolve());
      void reflect<T>({
        client: kube,
        family: resource,
        signal,
        sink: {
          upsert: (object) => {
            // A removal names only a key, so it may have hit a successor that we had just created.
            this.removedUids.delete(object.metadata.uid);
            this.keep(object);
          },
          remove: (key) => this.forget(key),
          status: ({ status }) => status === 'live' && resolve(),
        },
      });
    });
  }

  get(name: string, namespace?: string): T | undefined {
    return this.objects.get(objectKey({ name, namespace }));
  }

  all(): T[] {
    return [...this.objects.values()];
  }

  /** The returned function unsubscribes. */
  onChange(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Fires only for objects that pass the test, before the change or after it. */
  where(test: (object: T) => unknown): Trigger {
    return {
      synced: this.synced,
      onChange: (listener) =>
        this.onChange((...versions) => versions.some((each) => each && test(each as T)) && listener()),
    };
  }

  /** `apiVersion` may be left out. */
  async create(object: object): Promise<T> {
    const whole = { apiVersion: apiVersionOf(this.resource), ...object };
    return this.keep(await this.kube.create<T>(this.resource, whole, STAND_IN_WRITE));
  }

  /** A merge patch: `null` removes a field, and a list replaces the old one. */
  patch(object: T, patch: { metadata?: object; spec?: object; status?: object }): Promise<T> {
    return this.write(object, patch);
  }

  patchStatus(object: T, status: object): Promise<T> {
    return this.write(object, { status }, 'status');
  }

  async delete(object: T, gracePeriodSeconds?: number): Promise<void> {
    const { metadata } = object;
    await this.kube.delete(this.resource, metadata, { uid: metadata.uid, gracePeriodSeconds });
    if (this.get(metadata.name, metadata.namespace) !== object || metadata.deletionTimestamp) return;
    const deletionTimestamp = isoTime(this.kube.clock.now());
    this.objects.set(objectKey(metadata), { ...object, metadata: { ...metadata, deletionTimestamp } });
    this.revision++;
  }

  private async write(
    object: T,
    patch: { metadata?: object; status?: object },
    subresource?: string,
  ): Promise<T> {
    const { name, namespace, resourceVersion } = object.metadata;
    const body = { ...patch, metadata: { ...patch.metadata, resourceVersion } };
    return this.keep(
      await this.kube.patch<T>(this.resource, { name, namespace, subresource }, body, STAND_IN_WRITE),
    );
  }

  /**
   * Takes in an object from the watch, or the answer to a write. The two race, and with one etcd,
   * resource versions say which is newer.
   */
  keep(object: T): T {
    const { metadata } = object;
    delete metadata.managedFields;
    // Real controllers are written in Go, where a missing spec reads as an empty one.
    object.spec ??= {};
    const known = this.get(metadata.name, metadata.namespace);
    const isNewer = Number(metadata.resourceVersion) > Number(known?.metadata.resourceVersion ?? 0);
    if (isNewer && !this.removedUids.has(metadata.uid)) {
      this.objects.set(objectKey(metadata), object);
      this.announce(known, object);
    }
    return object;
  }

  private forget(key: string): void {
    const known = this.objects.get(key);
    if (!known) return;
    this.objects.delete(key);
    this.removedUids.add(known.metadata.uid);
    const [oldest] = this.removedUids;
    if (oldest && this.removedUids.size > REMEMBERED_REMOVALS) this.removedUids.delete(oldest);
    this.announce(known, undefined);
  }

  private announce(before: T | undefined, after: T | undefined): void {
    this.revision++;
    for (const listener of this.listeners) listener(before, after);
  }
}

/** One Cache per resource, shared by all stand-ins of a sandbox. */
export class Caches {
  private readonly caches = new Map<string, Cache>();
  private readonly listeners = new Set<Listener>();
  private readonly stopping = new AbortController();

  constructor(private readonly kube: KubeClient) {
    setMaxListeners(0, this.stopping.signal);
  }

  of<T extends KubeObject = KubeObject>(resource: Resource): Cache<T> {
    const key = `${apiVersionOf(resource)}/${resource.plural}`;
    let cache = this.caches.get(key);
    if (!cache) {
      cache = new Cache(this.kube, resource, this.stopping.signal);
      cache.onChange((before, after) => this.listeners.forEach((listener) => listener(before, after)));
      this.caches.set(key, cache);
    }
    return cache as Cache<T>;
  }

  all(): Cache[] {
    return [...this.caches.values()];
  }

  /** Covers later caches too. */
  onChange(listener: Listener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  stop(): void {
    this.stopping.abort();
  }
}
