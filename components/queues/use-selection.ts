import { useCallback, useMemo, useState } from 'react';
import type { Queue } from '@/lib/model/queues/queue';

export interface Selection {
  queues: Queue[];
  /** Whether all, some or none of `queues` are selected. */
  covers: (queues: readonly Queue[]) => boolean | 'mixed';
  set: (queues: readonly Queue[], selected: boolean) => void;
  clear: () => void;
}

/** Kept by UID, so that a queue made again under its name is not selected in its place. */
export function useSelection(all: readonly Queue[]): Selection {
  const [uids, setUids] = useState<ReadonlySet<string>>(new Set());
  const set = useCallback((queues: readonly Queue[], selected: boolean) => {
    setUids((before) => {
      const after = new Set(before);
      for (const { uid } of queues) after[selected ? 'add' : 'delete'](uid);
      return after;
    });
  }, []);
  return {
    queues: useMemo(() => all.filter(({ uid }) => uids.has(uid)), [all, uids]),
    covers: (queues) => {
      const count = queues.filter(({ uid }) => uids.has(uid)).length;
      return count > 0 && (count === queues.length || 'mixed');
    },
    set,
    clear: () => setUids(new Set()),
  };
}
