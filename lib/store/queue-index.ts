import { remembered } from '@/lib/model/common/intern';
import { MultiMap } from '@/lib/model/common/multimap';
import type { QueueRecord } from '@/lib/model/records';

/** The queues by id, by parent and by namespace. Parents may be missing, or form a cycle. */
export class QueueIndex<Q extends QueueRecord> {
  readonly byId = new Map<string, Q>();
  readonly childIds = new MultiMap<string, string>();
  /** The children that feed their parent. */
  readonly feederIds = new MultiMap<string, string>();
  readonly idsByNamespace = new MultiMap<string, string>();
  /** Until any queue's record is replaced. */
  private readonly knownDescendants = new Map<string, Q[]>();

  put(queue: Q): void {
    const { id, parent, namespace, feedsParent } = queue;
    const before = this.byId.get(id);
    if (before && before.parent !== parent) this.unlink(before);
    this.byId.set(id, queue);
    this.knownDescendants.clear();
    if (namespace) this.idsByNamespace.add(namespace, id);
    if (!parent) return;
    this.childIds.add(parent, id);
    this.feederIds[feedsParent ? 'add' : 'delete'](parent, id);
  }

  remove(queue: Q): void {
    this.unlink(queue);
    this.byId.delete(queue.id);
    this.knownDescendants.clear();
    this.idsByNamespace.delete(queue.namespace ?? '', queue.id);
  }

  children(id: string): Q[] {
    return Array.from(this.childIds.get(id), (child) => this.byId.get(child) as Q);
  }

  ancestors(id: string): Q[] {
    const found: Q[] = [];
    let next = this.byId.get(this.byId.get(id)?.parent ?? '');
    while (next && next.id !== id && !found.includes(next)) {
      found.push(next);
      next = this.byId.get(next.parent ?? '');
    }
    return found;
  }

  descendants(id: string): Q[] {
    return remembered(this.knownDescendants, id, () => {
      const found = new Set(this.children(id).filter((child) => child.id !== id));
      for (const queue of found)
        for (const child of this.children(queue.id)) if (child.id !== id) found.add(child);
      return [...found];
    }).slice();
  }

  private unlink({ id, parent = '' }: Q): void {
    this.childIds.delete(parent, id);
    this.feederIds.delete(parent, id);
  }
}
