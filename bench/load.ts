import PQueue from 'p-queue';
import { addOns, install } from '@/lib/install/install';
import { type KubeList, objectKey, type Resource, resourcePath } from '@/lib/kube/types';
import { type ControlPlane, startControlPlane } from '@/sandbox/control-plane';
import { installCrds } from '@/sandbox/support/crds';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { ADMITTED_PER_QUEUE, namespaceOf, PER_QUEUE, type Shape, type Stored } from './shapes';

// etcd takes at most 128 operations to a transaction.
const PER_TRANSACTION = 100;

/** Where etcd keeps a resource. Nodes still have their first name there. */
const folderOf = ({ group, plural }: Resource): string =>
  plural === 'nodes' ? 'minions' : `${group}/${plural}`;

/** One change: the queue that it is in, and how many of that queue's workloads have moved with it. */
export interface Change {
  queue: number;
  index: number;
  key: string;
  moved: number;
}

export const TENANTS = Array.from({ length: 200 }, (_, tenant) => `tenant-${tenant}`);

/** A control plane that is full of one scheduler's objects. No controller runs in it. */
export class Load {
  private changes = 0;
  readonly queues: number;

  constructor(
    readonly plane: ControlPlane,
    readonly shape: Shape,
    workloads: number,
  ) {
    this.queues = Math.ceil(workloads / PER_QUEUE);
  }

  static async start(shape: Shape, workloads: number): Promise<Load> {
    const plane = await startControlPlane({ users: TENANTS.map((name) => ({ name })) });
    const load = new Load(plane, shape, workloads);
    await load.prepare();
    await load.store(load.queueNumbers.flatMap(shape.queueObjects));
    await load.addWork(0, PER_QUEUE);
    // The API server's own cache has to take all this in, which neither side should be timed for.
    for (const resource of shape.resources) await load.cacheCaughtUp(resource);
    return load;
  }

  get label(): string {
    return `${this.shape.name} ${(this.queues * PER_QUEUE).toLocaleString('en-US')}`;
  }

  get queueNumbers(): number[] {
    return Array.from({ length: this.queues }, (_, queue) => queue);
  }

  get namespaces(): string[] {
    return [...new Set(this.queueNumbers.map(namespaceOf))];
  }

  /** How many workloads are moved now. */
  get moved(): number {
    return this.changes;
  }

  /** All but the queues and their work. */
  async prepare(): Promise<void> {
    const { kube } = this.plane;
    await installCrds(kube, this.shape.crds);
    for (const addOn of await addOns(kube)) await install(kube, addOn);
    for (const namespace of this.namespaces) await ensureNamespace(kube, namespace);
    await this.store(this.shape.shared);
  }

  /** Gives every queue the workloads numbered from `first` up to `end`. */
  async addWork(first: number, end: number): Promise<void> {
    for (let index = first; index < end; index++) {
      await this.store(this.queueNumbers.flatMap((queue) => this.shape.workObjects(queue, index)));
    }
  }

  /** Goes round the queues, each time to a workload that has not been moved. */
  nextChange(): Change | undefined {
    return this.changes < this.capacity ? this.changeAt(this.changes++) : undefined;
  }

  /** The next changes, for those who will not really write them. */
  peek(count: number): Change[] {
    const length = Math.min(count, this.capacity - this.changes);
    return Array.from({ length }, (_, ahead) => this.changeAt(this.changes + ahead));
  }

  /** Takes the last change back, through the API server. */
  undo(): Promise<void> {
    return this.write(this.changeAt(--this.changes), true);
  }

  /** Puts all moved workloads back as they were, unless `count` more can be moved anyway. Gives whether it did. */
  async makeRoom(count: number): Promise<boolean> {
    if (this.changes === 0 || this.changes + count <= this.capacity) return false;
    const moved = Array.from({ length: this.changes }, (_, order) => this.changeAt(order));
    const objects = moved.flatMap(({ queue, index }) => this.shape.workObjects(queue, index));
    await this.storeEach(objects.filter(([resource]) => resource === this.shape.changing));
    await this.cacheCaughtUp(this.shape.changing);
    this.changes = 0;
    return true;
  }

  /** Every measured change goes through the API server. */
  async write({ queue, index }: Change, back: boolean = false): Promise<void> {
    const { address, patch } = this.shape.change(queue, index, back);
    await this.plane.kube.patch(this.shape.changing, address, patch);
  }

  /** Objects that are stored together share a resourceVersion, and a watch that resumes among them misses the rest. */
  async storeEach(objects: Stored[]): Promise<void> {
    await new PQueue({ concurrency: 8 }).addAll(objects.map((object) => () => this.store([object])));
  }

  stop(): Promise<void> {
    return this.plane.stop();
  }

  private get capacity(): number {
    return this.queues * (PER_QUEUE - ADMITTED_PER_QUEUE);
  }

  private changeAt(order: number): Change {
    const round = Math.floor(order / this.queues);
    const [queue, index] = [order % this.queues, ADMITTED_PER_QUEUE + round];
    return { queue, index, key: objectKey(this.shape.change(queue, index, false).address), moved: round + 1 };
  }

  private async cacheCaughtUp(resource: Resource): Promise<void> {
    const firstPage = (query: object): Promise<KubeList<unknown>> =>
      this.plane.kube.json({ path: resourcePath(resource), query: { limit: 1, ...query } });
    await waitFor('the watch cache', async () => {
      const { resourceVersion } = (await firstPage({})).metadata;
      return firstPage({ resourceVersion, resourceVersionMatch: 'NotOlderThan' });
    });
  }

  /** Straight into etcd, because the API server takes only tens of large objects a second. */
  private async store(objects: Stored[]): Promise<void> {
    const encode = (text: string): string => Buffer.from(text).toString('base64');
    for (let start = 0; start < objects.length; start += PER_TRANSACTION) {
      const success = objects.slice(start, start + PER_TRANSACTION).map(([resource, object]) => ({
        requestPut: {
          key: encode(`/registry/${folderOf(resource)}/${objectKey(object.metadata)}`),
          value: encode(JSON.stringify(object)),
        },
      }));
      const response = await fetch(`${this.plane.etcdUrl}/v3/kv/txn`, {
        method: 'POST',
        body: JSON.stringify({ success }),
      });
      const answer = await response.text();
      if (!response.ok) throw new Error(`etcd refused the load: ${answer}`);
    }
  }
}
