import type { ReactNode } from 'react';
import { Count, Dash } from '@/components/ui/count';
import { Stat, Stats } from '@/components/ui/stats';
import { Elapsed } from '@/components/ui/time';
import { formatNumber, listed } from '@/lib/model/common/words';
import type { Queue, QueueList } from '@/lib/model/queues/queue';
import { addCounts, countAll, type CountedState, noCounts, QUEUE_STATES } from '@/lib/model/vocabulary';
import { isGpu } from '@/lib/model/workloads/gpus';
import { QueueLink } from './queue-link';

const LABELS = ['Queues', 'Pending', 'Admitted', 'Longest wait'];

/** A line never breaks between a figure and its words. */
function figure(count: number, words: string): string {
  return `${formatNumber(count)} ${words}`.replaceAll(' ', '\u00a0');
}

function notOpen(queues: Queue[]): string {
  const parts = QUEUE_STATES.filter((state) => state !== 'open').flatMap((state) => {
    const count = queues.filter((queue) => queue.state === state).length;
    return count > 0 ? [figure(count, state)] : [];
  });
  return parts.join(' · ') || 'All open';
}

function longestWaiting(queues: Queue[]): Queue | undefined {
  let longest: Queue | undefined;
  for (const queue of queues) {
    if (
      queue.oldestPendingAt &&
      (!longest?.oldestPendingAt || queue.oldestPendingAt < longest.oldestPendingAt)
    )
      longest = queue;
  }
  return longest;
}

export function TotalsSkeleton(): ReactNode {
  return (
    <Stats label="Totals">
      {LABELS.map((label) => (
        <Stat key={label} label={label} value={undefined} />
      ))}
    </Stats>
  );
}

/** A scheduler whose work cannot be counted is named, never added as zero. */
export function Totals({ list: { queues, sources, totals } }: { list: QueueList }): ReactNode {
  const sum = totals.reduce((all, { counts }) => (counts ? addCounts(all, counts) : all), noCounts());
  const gpus = totals.reduce((all, total) => (total.gpus ? addCounts(all, total.gpus) : all), noCounts());
  const hasGpus =
    countAll(gpus) > 0 || queues.some(({ fullestQuota }) => isGpu(fullestQuota?.resource ?? ''));
  const present = sources.filter(({ status }) => status !== 'absent');
  const uncounted = present.filter(
    (source) =>
      !totals.some(
        ({ cluster, scheduler, counts }) =>
          counts && cluster === source.cluster && scheduler === source.scheduler,
      ),
  );
  const unknown = uncounted.length === present.length;
  const several = sources.some(({ cluster }) => cluster !== sources[0]?.cluster);
  const gap =
    uncounted.length > 0 && !unknown
      ? `Without ${listed(uncounted.map(({ title, cluster }) => (several ? `${title} in ${cluster}` : title)))}`
      : undefined;
  const withoutQueue = totals.reduce((all, total) => all + (total.withoutQueue ?? 0), 0);
  const longest = longestWaiting(queues);
  const count = (state: CountedState): ReactNode => <Count value={unknown ? null : sum[state]} />;
  const note = (plain: string, ...extras: [number, string][]): string =>
    gap ??
    (extras.flatMap(([amount, word]) => (amount > 0 ? figure(amount, word) : [])).join(' · ') || plain);
  return (
    <Stats label="Totals">
      <Stat label="Queues" value={<Count value={queues.length} />} note={notOpen(queues)} />
      <Stat
        label="Pending"
        value={count('pending')}
        note={note('Not yet admitted', [withoutQueue, 'with no queue'], [sum.suspended, 'more suspended'])}
      />
      <Stat
        label="Admitted"
        value={count('admitted')}
        note={note('Holding quota', [sum.reserved, 'more reserved'])}
      />
      {hasGpus && (
        <Stat
          label="GPUs admitted"
          value={<Count value={unknown ? null : gpus.admitted} />}
          note={
            !unknown && note('None pending', [gpus.pending, 'more pending'], [gpus.reserved, 'more reserved'])
          }
        />
      )}
      <Stat
        label="Longest wait"
        value={
          longest?.oldestPendingAt ? (
            <Elapsed since={longest.oldestPendingAt} />
          ) : unknown ? (
            <Count value={null} />
          ) : (
            <Dash />
          )
        }
        note={
          longest ? (
            <>
              In <QueueLink queue={longest} />
            </>
          ) : (
            !unknown && (gap ?? 'Nothing is waiting')
          )
        }
      />
    </Stats>
  );
}
