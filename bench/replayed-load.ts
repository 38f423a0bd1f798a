import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { type KubeObject, type Resource, resourcePath } from '@/lib/kube/types';
import { startControlPlane } from '@/sandbox/control-plane';
import { waitFor } from '@/sandbox/support/wait';
import { type FaultProxy, startFaultProxy } from '@/test/support/fault-proxy';
import { type Change, Load } from './load';
import { changeEvent } from './replay';
import { PER_QUEUE, type Shape, type Stored } from './shapes';

const LISTED_VERSION = 1;
const ITEMS_PER_WRITE = 25;

/**
 * A load that etcd could not hold. A proxy answers the lists and watches of the shape's resources with objects that it
 * makes as they are read, and passes the rest on to a nearly empty control plane.
 */
export class ReplayedLoad extends Load {
  /** When each change's event was written. */
  readonly sentAt = new Map<string, number>();
  /** What is left of each list, by its `continue` token. */
  private readonly lists = new Map<string, Iterator<Stored>>();
  private readonly watches = new Set<ServerResponse>();
  private version = LISTED_VERSION;
  private proxy!: FaultProxy;

  static override async start(shape: Shape, workloads: number): Promise<ReplayedLoad> {
    const load = new ReplayedLoad(await startControlPlane(), shape, workloads);
    await load.prepare();
    load.proxy = await startFaultProxy(load.plane);
    load.proxy.fault = (url, response, { method }) => method === 'GET' && load.answer(url, response);
    return load;
  }

  override get label(): string {
    return `${super.label}, replayed`;
  }

  get kubeconfig(): string {
    return this.proxy.kubeconfig('replayed', { token: this.plane.user('admin').token });
  }

  override async write(change: Change): Promise<void> {
    const { shape } = this;
    const object = shape.workObjects(change.queue, change.index).find(([of]) => of === shape.changing)?.[1];
    const event = changeEvent(shape, change, object as KubeObject<object, object>, String(++this.version));
    await waitFor('the watch', () => this.watches.size);
    this.sentAt.set(change.key, performance.now());
    for (const watch of this.watches) watch.write(event);
  }

  override stop(): Promise<void> {
    this.proxy.stop();
    return super.stop();
  }

  private answer({ pathname, searchParams }: URL, response: ServerResponse): boolean {
    const resource = this.shape.resources.find((one) => resourcePath(one) === pathname);
    if (!resource) return false;
    response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders();
    if (searchParams.has('watch')) this.watch(resource, Number(searchParams.get('timeoutSeconds')), response);
    else Readable.from(this.page(resource, searchParams)).pipe(response);
    return true;
  }

  private watch(resource: Resource, seconds: number, response: ServerResponse): void {
    if (resource === this.shape.changing) this.watches.add(response);
    const end = (): void => {
      this.watches.delete(response);
      response.end();
    };
    setTimeout(end, seconds * 1000).unref();
    response.once('close', end);
  }

  private *page(resource: Resource, query: URLSearchParams): Generator<string> {
    const token = query.get('continue') ?? crypto.randomUUID();
    const rest = this.lists.get(token) ?? this.objectsOf(resource);
    this.lists.set(token, rest);
    const limit = Number(query.get('limit') ?? Infinity);
    const resourceVersion = String(LISTED_VERSION);
    let [text, count] = ['{"items":[', 0];
    while (count < limit) {
      const next = rest.next();
      if (next.done) break;
      const [of, object] = next.value;
      if (of !== resource) continue;
      text +=
        (count++ > 0 ? ',' : '') +
        JSON.stringify({ ...object, metadata: { ...object.metadata, resourceVersion } });
      if (count % ITEMS_PER_WRITE > 0) continue;
      yield text;
      text = '';
    }
    yield `${text}],"metadata":${JSON.stringify({ resourceVersion, continue: count < limit ? undefined : token })}}`;
  }

  /** Those of `resource`, among others. */
  private *objectsOf(resource: Resource): Generator<Stored> {
    const { shape } = this;
    const isWork = shape.workObjects(0, 0).some(([of]) => of === resource);
    yield* shape.shared;
    for (const queue of this.queueNumbers) {
      if (!isWork) yield* shape.queueObjects(queue);
      else for (let index = 0; index < PER_QUEUE; index++) yield* shape.workObjects(queue, index);
    }
  }
}
