import type { KubeClient } from '@/lib/kube/client';
import type { QueueRecord } from '@/lib/model/records';
import type { PodDriver, PodReport } from '@/lib/schedulers/scheduler';
import type { Store } from '@/lib/store/store';
import { PodWatch } from './pod-watch';

/** Finds the pods of draining queues. Both schedulers free quota while pods are still terminating. */
export class DrainPods {
  private readonly watch: PodWatch;
  /** By draining queue. A namespace stays while the drain lasts, because pods can outlive their workload. */
  private readonly namespaces = new Map<string, Set<string>>();

  constructor(
    private readonly store: Store,
    private readonly driver: PodDriver,
    client: KubeClient,
    signal: AbortSignal,
    touch: (id: string) => void,
  ) {
    this.watch = new PodWatch(
      client,
      signal,
      (pod) => driver.linksOfPod(pod),
      (namespace) => {
        for (const [id, namespaces] of this.namespaces) if (namespaces.has(namespace)) touch(id);
      },
    );
  }

  /** Starts and ends watches for the queues that changed. */
  follow(ids: Iterable<string>, isDraining: (queue: QueueRecord) => boolean): void {
    let concerned = false;
    for (const id of ids) {
      const queue = this.store.queue(id);
      if (queue && isDraining(queue)) {
        this.namespaces.set(id, this.namespacesOf(queue));
        concerned = true;
      } else if (this.namespaces.delete(id)) concerned = true;
    }
    if (concerned) this.watch.watchOnly(new Set([...this.namespaces.values()].flatMap((some) => [...some])));
  }

  report(queue: QueueRecord): PodReport {
    return this.watch.report(this.namespacesOf(queue), () => {
      const ids = this.subtree(queue);
      const suspended = this.driver.suspendedByDrain?.(queue) ?? [];
      const work = new Set([...ids.flatMap((id) => this.store.workOf(id)), ...suspended]);
      return new Set([...ids, ...[...work].flatMap((one) => this.driver.linksOfWork(one))]);
    });
  }

  private subtree({ id }: QueueRecord): string[] {
    return [id, ...this.store.descendants(id).map((child) => child.id)];
  }

  private namespacesOf(queue: QueueRecord): Set<string> {
    const withWork = this.subtree(queue).flatMap((id) => this.store.namespacesOf(id));
    return new Set([
      ...(this.namespaces.get(queue.id) ?? []),
      ...withWork,
      ...(this.driver.suspendedByDrain?.(queue) ?? []).map(({ namespace }) => namespace),
      ...(queue.namespace ? [queue.namespace] : []),
    ]);
  }
}
