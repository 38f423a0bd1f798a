import type { ReactNode } from 'react';
import { Count } from '@/components/ui/count';
import { Stat, Stats } from '@/components/ui/stats';
import { Elapsed } from '@/components/ui/time';
import { capitalize, formatNumber } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { COUNTED_STATES, type CountedState } from '@/lib/model/vocabulary';

const MEANINGS: Record<CountedState, string> = {
  pending: 'Not yet admitted',
  reserved: 'Has quota, awaits checks',
  admitted: 'Allowed to run',
  suspended: 'Stopped until resumed',
};

function note({ subtreeCounts, countsScope, oldestPendingAt }: Queue, state: CountedState): ReactNode {
  if (subtreeCounts) return `${formatNumber(subtreeCounts[state])} with the queues below`;
  if (countsScope === 'partial') return 'In the namespaces that you see';
  if (state !== 'pending' || !oldestPendingAt) return MEANINGS[state];
  return (
    <>
      Oldest has waited <Elapsed since={oldestPendingAt} />
    </>
  );
}

/** Placeholders, until there is a queue. */
export function QueueCounts({ queue }: { queue: Queue | undefined }): ReactNode {
  return (
    <Stats label="Counts">
      {COUNTED_STATES.map((state) => (
        <Stat
          key={state}
          label={capitalize(state)}
          value={queue && <Count value={queue.counts?.[state]} />}
          note={queue && note(queue, state)}
        />
      ))}
    </Stats>
  );
}
