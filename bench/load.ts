import { addOns, install } from '@/lib/install/install';
import { type KubeList, objectKey, type Resource, resourcePath } from '@/lib/kube/types';
import { type ControlPlane, startControlPlane } from '@/sandbox/control-plane';
import { installCrds } from '@/sandbox/support/crds';
import { ensureNamespace } from '@/sandbox/support/objects';
import { waitFor } from '@/sandbox/support/wait';
import { ADMITTED_PER_QUEUE, namespaceOf, PER_QUEUE, type Shape, type Stored } from './shapes';

// etcd takes at most 128 operations to a transaction.
const PER_TRANSACTION = 100;

/** One change: the queue that it is in, and how many of that queue's workloads have moved with it. */
export interface Change {
  queue: number;
  index: number;
  key: string;
  moved: number;
}

/** A control plane that is full of one scheduler's objects. No controller runs in it. */
export class Load {
  private changes = 0;

  private constructor(
    readonly plane: ControlPlane,
    readonly shape: Shape,
    readonly queues: number,
  ) {}

  static async start(shape: Shape, workloads: number): Promise<Load> {
    const load = new Load(await startControlPlane(), shape, Math.ceil(workloads / PER_QUEUE));
    const { kube } = load.plane;
    await installCrds(kube, shape.crds);
    for (const addOn of await addOns(kube)) await install(kube, addOn);
    const numbers = Array.from({ length: load.queues }, (_, queue) => queue);
    for (const namespace of new Set(numbers.map(namespaceOf))) await ensureNamespace(kube, namespace);
    await load.store([...shape.shared, ...numbers.flatMap(shape.queueObjects)]);
    await load.addWork(0, PER_QUEUE);
    // The API server's own cache has to take all this in, which neither side should be timed for.
    for (const resource of shape.resources) await load.cacheCaughtUp(resource);
    return load;
  }

  get workloads(): number {
    return this.queues * PER_QUEUE;
  }

  /** Gives every queue the workloads numbered from `first` up to `end`. */
  async addWork(first: number, end: number): Promise<void> {
    for (let index = first; index < end; index++) {
      await this.store(
        Array.from({ length: this.queues }, (_, queue) => this.shape.workObjects(queue, index)).flat(),
      );
    }
  }

  /** Goes round the queues, each time to a workload that has not been moved. */
  nextChange(): Change | undefined {
    const round = Math.floor(this.changes / this.queues);
    const [queue, index] = [this.changes % this.queues, ADMITTED_PER_QUEUE + round];
    if (index >= PER_QUEUE) return undefined;
    this.changes++;
    return { queue, index, key: objectKey(this.shape.change(queue, index, false).address), moved: round + 1 };
  }

  /** Every measured change goes through the API server. */
  async write({ queue, index }: Change, back: boolean = false): Promise<void> {
    const { address, patch } = this.shape.change(queue, index, back);
    await this.plane.kube.patch(this.shape.changing, address, patch);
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
      const success = objects.slice(start, start + PER_TRANSACTION).map(([{ group, plural }, object]) => ({
        requestPut: {
          key: encode(`/registry/${group}/${plural}/${objectKey(object.metadata)}`),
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
