import { type Clock, systemClock } from '@/lib/model/common/clock';
import type { Identity } from './credentials';
import { KubeError } from './errors';
import { type Connection, loadConnections } from './kubeconfig';
import { type ListPage, PageBuffer, readListPage } from './list-page';
import { giveWay } from './slices';
import { retryThrottled } from './throttling';
import { type KubeRequest, type KubeResponse, type Query, readText, Transport } from './transport';
import { type KubeObject, type ObjectAddress, type Resource, resourcePath } from './types';

export const FIELD_MANAGER = 'sluice';

// The page size that kubectl and client-go use.
export const PAGE_SIZE = 500;
const LIST_SILENCE_MS = 60_000;

export interface ListOptions {
  namespace?: string | undefined;
  labelSelector?: string | undefined;
  fieldSelector?: string | undefined;
  signal?: AbortSignal | undefined;
}

export interface WriteOptions {
  dryRun?: boolean | undefined;
  fieldManager?: string;
}

export interface DeleteOptions {
  /** Deletes only the object with this UID. A newer one of the same name fails with `conflict`. */
  uid?: string | undefined;
  dryRun?: boolean | undefined;
  gracePeriodSeconds?: number;
}

/** Requests to one cluster as one identity. Every failure is a KubeError. */
export class KubeClient {
  private constructor(
    private readonly transport: Transport,
    private readonly identity?: Identity,
    private readonly guard?: (request: KubeRequest) => Promise<void>,
  ) {}

  static connect(connection: Connection, clock: Clock = systemClock): KubeClient {
    return new KubeClient(new Transport(connection, clock));
  }

  static fromFile(kubeconfig: string, clock: Clock = systemClock): KubeClient {
    const [connection] = loadConnections({ kubeconfig });
    if (!connection) throw new Error('A kubeconfig file must be named');
    return KubeClient.connect(connection, clock);
  }

  get clock(): Clock {
    return this.transport.clock;
  }

  /** A client with another identity, sharing this one's connection pools. */
  as(identity: Identity): KubeClient {
    return new KubeClient(this.transport, identity);
  }

  /** The same client, sending only the requests for which `guard` resolves. */
  guardedBy(guard: (request: KubeRequest) => Promise<void>): KubeClient {
    return new KubeClient(this.transport, this.identity, guard);
  }

  close(): void {
    this.transport.close();
  }

  open(request: KubeRequest): Promise<KubeResponse> {
    return retryThrottled(this.clock, request, async () => {
      await this.guard?.(request);
      return this.transport.send(request, this.identity);
    });
  }

  async text(request: KubeRequest): Promise<string> {
    return readText(await this.open({ accept: '*/*', ...request }));
  }

  async json<T>(request: KubeRequest): Promise<T> {
    const text = await readText(await this.open(request));
    return this.parsed(request, () => JSON.parse(text) as T);
  }

  get<T = KubeObject>(resource: Resource, address: ObjectAddress): Promise<T> {
    return this.json({ path: resourcePath(resource, address) });
  }

  /** Lists every page and resolves to the list's resourceVersion. Throws `expired` if that expires midway. */
  async listEach<T = KubeObject>(
    resource: Resource,
    options: ListOptions,
    take: (item: T) => void,
  ): Promise<string> {
    const { namespace, labelSelector, fieldSelector, signal } = options;
    const path = resourcePath(resource, { namespace });
    let [free, inUse] = [new PageBuffer(), new PageBuffer()];
    const fetchPage = async (token?: string): Promise<ListPage<T>> => {
      const query = { limit: PAGE_SIZE, continue: token, labelSelector, fieldSelector };
      const { chunks } = await this.open({ path, query, signal, silenceMs: LIST_SILENCE_MS });
      const bytes = await free.fill(chunks);
      [free, inUse] = [inUse, free];
      return this.parsed({ path }, () => readListPage<T>(bytes));
    };
    for (let page = await fetchPage(); ;) {
      const { continue: token, resourceVersion } = page.metadata;
      // The API server encodes the next page while this one is read. Its failure is thrown when it is awaited.
      const next = token ? fetchPage(token) : undefined;
      next?.catch(() => {});
      const pieces = page.pieces[Symbol.iterator]();
      for (let piece; !(piece = this.parsed({ path }, () => pieces.next())).done;) {
        for (const item of piece.value) take(item);
        await giveWay();
      }
      if (!next) return resourceVersion;
      page = await next;
    }
  }

  async list<T = KubeObject>(resource: Resource, options: ListOptions = {}): Promise<T[]> {
    const items: T[] = [];
    await this.listEach<T>(resource, options, (item) => items.push(item));
    return items;
  }

  /** Goes to the namespace in the object's own metadata. */
  create<T = KubeObject>(resource: Resource, object: object, options?: WriteOptions): Promise<T> {
    const { namespace } = (object as Partial<KubeObject>).metadata ?? {};
    return this.json({
      method: 'POST',
      path: resourcePath(resource, { namespace }),
      body: object,
      query: writeQuery(options),
    });
  }

  /** An object is sent as a merge patch, an array as a JSON patch. */
  patch<T = KubeObject>(
    resource: Resource,
    address: ObjectAddress,
    patch: object,
    options?: WriteOptions,
  ): Promise<T> {
    return this.json({
      method: 'PATCH',
      path: resourcePath(resource, address),
      body: patch,
      contentType: Array.isArray(patch) ? 'application/json-patch+json' : 'application/merge-patch+json',
      query: writeQuery(options),
    });
  }

  /** Server-side apply. */
  apply<T = KubeObject>(
    resource: Resource,
    address: ObjectAddress,
    object: object,
    options?: WriteOptions & { force?: boolean },
  ): Promise<T> {
    return this.json({
      method: 'PATCH',
      path: resourcePath(resource, address),
      body: object,
      contentType: 'application/apply-patch+yaml',
      query: { ...writeQuery(options), force: options?.force },
    });
  }

  async delete(resource: Resource, address: ObjectAddress, options: DeleteOptions = {}): Promise<void> {
    // All in the body: with any body, the API server ignores a `dryRun` in the query and really deletes.
    const body = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      // A batch Job's default would orphan its pods.
      propagationPolicy: 'Background',
      gracePeriodSeconds: options.gracePeriodSeconds,
      preconditions: options.uid ? { uid: options.uid } : undefined,
      dryRun: options.dryRun ? ['All'] : undefined,
    };
    await this.json({ method: 'DELETE', path: resourcePath(resource, address), body });
  }

  private parsed<T>({ path }: KubeRequest, parse: () => T): T {
    try {
      return parse();
    } catch {
      throw new KubeError('failed', `${this.transport.connection.server} did not answer ${path} with JSON`);
    }
  }
}

/** Strict, because a field that the CRD lacks is otherwise dropped with a 200. */
function writeQuery({ dryRun, fieldManager = FIELD_MANAGER }: WriteOptions = {}): Query {
  return { fieldManager, fieldValidation: 'Strict', dryRun: dryRun ? 'All' : undefined };
}
