import { useCallback, useMemo, useState } from 'react';
import type { Queue } from '@/lib/model/queues/queue';

export interface Selection {
  queues: Queue[];
  /** Whether all, some or none of the listed ones among `queues` are selected. */
  covers: (queues: readonly Queue[]) => boolean | 'mixed';
  set: (queues: readonly Queue[], selected: boolean) => void;
  clear: () => void;
}

/**
 * Only queues in `listed` can be selected, and one that leaves it loses its tick. Kept by UID, so that a queue made
 * again under its name is not selected in its place.
 */
export function useSelection(listed: readonly Queue[]): Selection {
  const [uids, setUids] = useState<ReadonlySet<string>>(new Set());
  const set = useCallback((queues: readonly Queue[], selected: boolean) => {
    setUids((before) => {
      const after = new Set(before);
      for (const { uid } of queues) after[selected ? 'add' : 'delete'](uid);
      return after;
    });
  }, []);
  const listedUids = useMemo(() => new Set(listed.map(({ uid }) => uid)), [listed]);
  const selected = useMemo(() => listed.filter(({ uid }) => uids.has(uid)), [listed, uids]);
  if ([...uids].some((uid) => !listedUids.has(uid))) setUids(new Set(selected.map(({ uid }) => uid)));
  return {
    queues: selected,
    covers: (queues) => {
      const within = queues.filter(({ uid }) => listedUids.has(uid));
      const count = within.filter(({ uid }) => uids.has(uid)).length;
      return count > 0 && (count === within.length || 'mixed');
    },
    set,
    clear: () => setUids(new Set()),
  };
}
