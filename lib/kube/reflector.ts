import { setImmediate } from 'node:timers/promises';
import { backoffMs } from '@/lib/model/common/backoff';
import { pause } from '@/lib/model/common/clock';
import { canWatch } from './access';
import type { KubeClient, ListOptions } from './client';
import { discover, isStarting } from './discovery';
import { isKubeError, KubeError, messageOf } from './errors';
import { inSlices } from './slices';
import { type KubeObject, objectKey, qualifiedName, type Resource, type ResourceFamily } from './types';
import { openWatch, WATCH_SILENCE_MS } from './watch';

export interface ReflectorStatus {
  /** `connecting` until the first list completes; `stale` when the listed data is no longer being updated. */
  status: 'connecting' | 'live' | 'stale' | 'absent' | 'forbidden';
  /** When the status began. For `stale`, the last moment at which the data was known to be right. */
  since: number;
  message?: string;
  /** The version in use, once discovered. */
  resource?: Resource;
}

/**
 * Receives each object's changes in order, though some may be skipped. A key is `namespace/name`, and can
 * come to stand for a new object with no removal in between. A relist only sends what differs, then removes
 * what has gone, so the receiver never passes through empty.
 */
export interface Sink<T> {
  upsert(object: T, key: string): void;
  remove(key: string): void;
  status?(status: ReflectorStatus): void;
}

export interface ReflectorOptions<T> extends ListOptions {
  client: KubeClient;
  family: ResourceFamily | Resource;
  sink: Sink<T>;
  signal: AbortSignal;
}

// At the cap, a cluster that is down gets one small request per resource every few seconds.
const RETRY = { firstMs: 200, maxMs: 5_000, jitter: true };
// A forbidden resource is retried less often, because each denial is written to the audit log.
const RECHECK_MS = { absent: 4_000, forbidden: 10_000 };
// A watch that ends sooner than this without an event is being cut by something; do not spin on it.
const SHORT_WATCH_MS = 1_000;
const BURST_MS = 3;

/** Lists, then watches, until `signal` aborts. Never rejects: failures reach the sink as a status. */
export function reflect<T extends KubeObject>(options: ReflectorOptions<T>): Promise<void> {
  return new Reflector(options).run();
}

class Reflector<T extends KubeObject> {
  private readonly family: ResourceFamily;
  /** A version that is a number is kept as one, which takes no memory of its own. */
  private readonly versions = new Map<string, string | number>();
  private current: ReflectorStatus;
  private resource: Resource | undefined;
  private listed = false;
  private failures = 0;

  constructor(private readonly options: ReflectorOptions<T>) {
    const { family, client } = options;
    this.family = 'versions' in family ? family : { ...family, versions: [family.version] };
    this.current = { status: 'connecting', since: client.clock.now() };
  }

  async run(): Promise<void> {
    const { client, signal } = this.options;
    while (!signal.aborted) {
      let waitMs = 0;
      try {
        await this.listAndWatch();
      } catch (error) {
        if (signal.aborted) return;
        waitMs = await this.recover(error);
      }
      if (waitMs > 0) await pause(client.clock, waitMs, signal);
    }
  }

  private async listAndWatch(): Promise<void> {
    const { client, signal } = this.options;
    // All that are absent look again at the same moments, so that they can share their requests.
    while (this.current.status === 'absent' && !signal.aborted && !(await discover(client, this.family)))
      await pause(client.clock, RECHECK_MS.absent - (client.clock.now() % RECHECK_MS.absent), signal);
    const resource = await discover(client, this.family);
    if (!resource) throw new KubeError('notFound', `${qualifiedName(this.family)} is not installed`);
    // Another version shows the same object differently, under the same resourceVersion.
    if (resource.version !== this.resource?.version) {
      for (const key of this.versions.keys()) this.versions.set(key, '');
    }
    this.resource = resource;
    // Someone who may list but not watch would otherwise flap between live and forbidden.
    const stillForbidden = this.current.status === 'forbidden' && !(await this.mayWatch(resource));
    if (stillForbidden) throw new KubeError('forbidden', this.current.message ?? 'forbidden');
    let resourceVersion = await this.list(resource);
    this.report('live');
    while (!signal.aborted) {
      resourceVersion = await this.watch(resource, resourceVersion);
      const preferred = resource.version === this.family.versions[0];
      if (!preferred && (await discover(client, this.family))?.version !== resource.version) return;
    }
  }

  private async list(resource: Resource): Promise<string> {
    const gone = new Set(this.versions.keys());
    const take = (object: T): boolean => gone.delete(this.upsert(object));
    const resourceVersion = await this.options.client.listEach(resource, this.options, take);
    await inSlices([...gone], (key) => this.remove(key));
    this.listed = true;
    return resourceVersion;
  }

  /** Returns the version to resume from. Throws when only a new list can be trusted. */
  private async watch(resource: Resource, from: string): Promise<string> {
    const { client, signal } = this.options;
    const startedAt = client.clock.now();
    let resourceVersion = from;
    let accepted = false;
    try {
      const batches = await openWatch<T>(client, resource, from, this.options);
      accepted = true;
      this.report('live');
      let busyMs = 0;
      for await (const batch of batches) {
        const takenAt = performance.now();
        for (const { type, object } of batch) {
          resourceVersion = object.metadata.resourceVersion;
          if (type === 'DELETED') this.remove(objectKey(object.metadata));
          else if (type !== 'BOOKMARK') this.upsert(object);
        }
        // A burst must not block requests. But a yield after each batch would let a busy server fall behind its watch.
        busyMs += performance.now() - takenAt;
        if (busyMs >= BURST_MS) busyMs = await setImmediate(0);
      }
    } catch (error) {
      if (isKubeError(error, 'throttled')) {
        // The first watch of a new CRD is always told to come back in a second, which is no outage.
        if (this.failures > 1) this.reportFailure(error);
        await pause(client.clock, this.backoff(error), signal);
        return resourceVersion;
      }
      // Load balancers cut long connections. That alone is no reason to list a large cluster again.
      if (!accepted || !isKubeError(error, 'unreachable') || signal.aborted) throw error;
    }
    if (resourceVersion !== from || client.clock.now() - startedAt >= SHORT_WATCH_MS) this.failures = 0;
    else if (this.failures++ > 1) throw new KubeError('unreachable', 'the watch keeps being closed at once');
    return resourceVersion;
  }

  /** Reports what went wrong, and returns how long to wait. */
  private async recover(error: unknown): Promise<number> {
    const { client, signal } = this.options;
    if (!isKubeError(error, 'notFound', 'forbidden')) {
      this.reportFailure(error);
      return this.backoff(error);
    }
    const status = error.kind === 'notFound' ? 'absent' : 'forbidden';
    if (this.current.status === status) return RECHECK_MS[status];
    const doubtful = await this.doubt(status).catch(messageOf);
    if (signal.aborted) return 0;
    if (doubtful) {
      this.reportFailure(new KubeError('failed', doubtful));
      return this.backoff(error);
    }
    this.listed = false;
    this.report(status, error.message, client.clock.now());
    for (const key of [...this.versions.keys()]) this.remove(key);
    return RECHECK_MS[status];
  }

  /** Why a 404 or 403 may be temporary, if it may. Accepting one as final drops the cached objects. */
  private async doubt(status: 'absent' | 'forbidden'): Promise<string | undefined> {
    const { client, signal } = this.options;
    if (await isStarting(client, signal)) return 'the API server is starting';
    const resource = await discover(client, this.family);
    if (status === 'absent') return resource && 'the resource is changing its version';
    if (!resource || !this.listed) return undefined;
    return (await this.mayWatch(resource)) ? 'the API server refused a request' : undefined;
  }

  private mayWatch(resource: Resource): Promise<boolean> {
    const { client, namespace, fieldSelector } = this.options;
    // A role can grant the watch of one object by its name.
    return canWatch(client, resource, namespace, /^metadata\.name=([^,]+)$/.exec(fieldSelector ?? '')?.[1]);
  }

  private backoff(error: unknown): number {
    const asked = isKubeError(error) ? (error.answer.retryAfterSeconds ?? 0) * 1000 : 0;
    return Math.max(Math.min(asked, 60_000), backoffMs(RETRY, this.failures++));
  }

  private upsert(object: T): string {
    const key = objectKey(object.metadata);
    const { resourceVersion } = object.metadata;
    const version =
      Number.isSafeInteger(+resourceVersion) && resourceVersion ? +resourceVersion : resourceVersion;
    if (this.versions.get(key) !== version) {
      this.versions.set(key, version);
      this.options.sink.upsert(object, key);
    }
    return key;
  }

  private remove(key: string): void {
    if (this.versions.delete(key)) this.options.sink.remove(key);
  }

  private reportFailure(error: unknown): void {
    const silentFor = isKubeError(error, 'timeout') && !error.answer.status ? WATCH_SILENCE_MS : 0;
    const since = this.options.client.clock.now() - silentFor;
    const message = isKubeError(error, 'expired') ? 'catching up after the watch expired' : messageOf(error);
    this.report(this.listed ? 'stale' : 'connecting', message, since);
  }

  private report(status: ReflectorStatus['status'], message?: string, since?: number): void {
    const { current, resource } = this;
    const same = current.status === status;
    if (same && current.message === message && current.resource?.version === resource?.version) return;
    since = same ? current.since : (since ?? this.options.client.clock.now());
    this.current = { status, since, message, resource };
    this.options.sink.status?.(this.current);
  }
}
