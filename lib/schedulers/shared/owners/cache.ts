import type { KubeClient } from '@/lib/kube/client';
import { type FallbackStatus, reflectOrFallBack } from '@/lib/kube/fallback';
import { controllerOf } from '@/lib/kube/metadata';
import { type KubeObject, qualifiedName } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import { MultiMap } from '@/lib/model/common/multimap';
import type { WorkOwner } from '@/lib/model/records';
import type { OwnerAdapter, OwnerFacts } from './adapter';

export interface OwnerObject extends OwnerFacts {
  uid: string;
  controller: WorkOwner | undefined;
  deleting: boolean;
}

export type OwnerLookup =
  | { status: 'found'; object: OwnerObject }
  /** `object` is how it last looked, for work that has outlived it. */
  | { status: 'missing'; object?: OwnerObject | undefined }
  | { status: 'unknown'; object?: undefined; reason: string };

type Listener = () => void;

/** The objects of one kind, cut down to what their adapter reads. */
export class KindCache {
  private state: FallbackStatus = { status: 'connecting', since: 0 };
  private readonly objects = new Map<string, OwnerObject>();
  private readonly listeners = new MultiMap<string, Listener>();

  constructor(
    private readonly adapter: OwnerAdapter,
    private readonly statusChanged: () => void,
  ) {}

  /** Its first list is under way, and has not failed. */
  get loading(): boolean {
    return this.state.status === 'connecting' && !this.state.message;
  }

  /** `key` is `namespace/name`. */
  get(key: string): OwnerLookup {
    const object = this.objects.get(key);
    if (object) return { status: 'found', object };
    const { status, message } = this.state;
    const resource = qualifiedName(this.adapter);
    if (status === 'forbidden')
      return { status: 'unknown', reason: `it lacks list and watch on ${resource}` };
    if (status === 'connecting')
      return { status: 'unknown', reason: `it ${message ? 'cannot read' : 'is still listing'} ${resource}` };
    return { status: 'missing' };
  }

  /** Gives the function that ends the subscription. */
  subscribe(key: string, listener: Listener): () => void {
    this.listeners.add(key, listener);
    return () => this.listeners.delete(key, listener);
  }

  upsert(raw: KubeObject, key: string): void {
    const { uid, deletionTimestamp } = raw.metadata;
    const object = {
      uid,
      controller: controllerOf(raw.metadata),
      deleting: deletionTimestamp !== undefined,
      ...this.adapter.read?.(raw),
    };
    // Most updates move only a status that is not kept.
    if (JSON.stringify(object) === JSON.stringify(this.objects.get(key))) return;
    this.objects.set(key, object);
    this.notify([key]);
  }

  remove(key: string): void {
    if (this.objects.delete(key)) this.notify([key]);
  }

  status(state: FallbackStatus): void {
    const before = this.state;
    this.state = state;
    if (before.status === state.status && Boolean(before.message) === Boolean(state.message)) return;
    this.notify([...this.listeners.keys()].filter((key) => !this.objects.has(key)));
    this.statusChanged();
  }

  private notify(keys: string[]): void {
    for (const listener of keys.flatMap((key) => [...this.listeners.get(key)])) listener();
  }
}

export interface OwnerCacheOptions {
  client: KubeClient;
  signal: AbortSignal;
  /** Where to watch when the whole cluster is forbidden. */
  namespaces: readonly string[];
  /** Called when `OwnerCache.settled` may have changed. */
  changed(): void;
}

/** The owners of one cluster's work. A kind is watched from when some work first needs it, and never before. */
export class OwnerCache {
  private readonly kinds = new Map<string, KindCache>();

  constructor(private readonly options: OwnerCacheOptions) {}

  get settled(): boolean {
    return [...this.kinds.values()].every(({ loading }) => !loading);
  }

  of(adapter: OwnerAdapter, labelSelector?: string): KindCache {
    const { client, signal, namespaces, changed } = this.options;
    return remembered(this.kinds, `${qualifiedName(adapter)} ${labelSelector}`, () => {
      const sink = new KindCache(adapter, changed);
      const { group, versions, plural } = adapter;
      void reflectOrFallBack(
        {
          client,
          signal,
          family: { group, versions, plural },
          labelSelector,
          sink: {
            upsert: (object, key) => sink.upsert(object, key),
            remove: (key) => sink.remove(key),
            status: (state) => sink.status(state),
          },
        },
        namespaces,
      );
      return sink;
    });
  }
}
