import type { QueueRecord, RecordWriter, WorkOwner, WorkRecord } from '@/lib/model/records';
import { adapterFor } from '.';
import type { OwnerCache, OwnerLookup, OwnerObject } from './cache';

/** Looks in the work's own namespace. Without a UID, any object of that name will do. */
export type FindOwner = (
  owner: Omit<WorkOwner, 'uid'> & { uid?: string },
  labelSelector?: string,
) => OwnerLookup;

export type WorkWriter<W extends WorkRecord> = Pick<RecordWriter<QueueRecord, W>, 'putWork' | 'removeWork'>;

interface Tracked {
  unsubscribe: (() => void)[];
  /** By UID. Work outlives its owner for a moment, and is still known by that owner's job. */
  lastSeen: Map<string, OwnerObject>;
}

/** Wraps `writer` to add owner details with `complete`, and rewrites the record when one of those owners changes. */
export function trackingOwners<W extends WorkRecord>(
  cache: Pick<OwnerCache, 'of'>,
  writer: WorkWriter<W>,
  complete: (work: W, find: FindOwner) => W,
): WorkWriter<W> {
  const tracked = new Map<string, Tracked>();

  function release(key: string): Tracked | undefined {
    const before = tracked.get(key);
    for (const unsubscribe of before?.unsubscribe ?? []) unsubscribe();
    tracked.delete(key);
    return before;
  }

  function putWork(key: string, work: W): void {
    const before = release(key);
    const find: FindOwner = (owner, labelSelector) => {
      const adapter = adapterFor(owner);
      if (adapter.role === 'unknown') return { status: 'unknown', reason: `it does not know ${owner.kind}` };
      const kind = cache.of(adapter, labelSelector);
      const address = `${work.namespace}/${owner.name}`;
      const now: Tracked = tracked.get(key) ?? { unsubscribe: [], lastSeen: new Map() };
      tracked.set(key, now);
      now.unsubscribe.push(kind.subscribe(address, () => tracked.get(key) === now && putWork(key, work)));

      const found = kind.get(address);
      if (found.status === 'unknown') return found;
      const isSame = found.object && (!owner.uid || found.object.uid === owner.uid);
      const object = isSame ? found.object : before?.lastSeen.get(owner.uid ?? '');
      if (object) now.lastSeen.set(object.uid, object);
      return isSame ? found : { status: 'missing', object };
    };
    writer.putWork(key, complete(work, find));
  }

  return {
    putWork,
    removeWork(key) {
      release(key);
      writer.removeWork(key);
    },
  };
}
