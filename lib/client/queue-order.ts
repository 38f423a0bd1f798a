import { useMemo, useState } from 'react';
import { compareNames } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { rowKey } from '@/lib/model/stream';
import { type Counts, QUEUE_STATES } from '@/lib/model/vocabulary';

export type Comparison = (a: Queue, b: Queue) => number;

const keys = new WeakMap<Queue, string>();

/** `rowKey`, kept for each queue: a new string is hashed anew, and each delta looks every queue up several times. */
export function keyOf(queue: Queue): string {
  let key = keys.get(queue);
  if (key === undefined) keys.set(queue, (key = rowKey(queue)));
  return key;
}

/** A row's counts include the queues below it, so that every parent adds up. */
export function shownCounts(queue: Queue): Counts | null {
  return queue.subtreeCounts ?? queue.counts;
}

export function shownWait(queue: Queue): string | undefined {
  return queue.subtreeOldestPendingAt ?? queue.oldestPendingAt;
}

const MEASURES = new Map<string, (queue: Queue) => number | undefined>([
  ['state', (queue) => QUEUE_STATES.indexOf(queue.state)],
  ['pending', (queue) => shownCounts(queue)?.pending],
  ['admitted', (queue) => shownCounts(queue)?.admitted],
  ['wait', (queue) => -Date.parse(shownWait(queue) ?? '') || undefined],
  ['quota', ({ fullestQuota: quota }) => (quota?.used ? quota.used / quota.of : quota?.used)],
]);

const byName: Comparison = (a, b) =>
  compareNames(a.namespace ?? '', b.namespace ?? '') || compareNames(a.name, b.name);

/** A leading minus reverses `sort`. Queues without the measure come last either way. */
export function comparison(sort: string): Comparison {
  const sign = sort.startsWith('-') ? -1 : 1;
  const measure = MEASURES.get(sort.replace(/^-/, ''));
  if (!measure) return (a, b) => sign * byName(a, b);
  return (a, b) => {
    const [x, y] = [measure(a), measure(b)];
    if (x === y) return byName(a, b);
    if (x === undefined || y === undefined) return x === undefined ? 1 : -1;
    return sign * (x - y);
  };
}

interface Order {
  sort: string;
  /** Each queue as it was when it was first sorted. */
  seen: Map<string, Queue>;
  ranks: Map<string, number>;
}

function orderOf(sort: string, queues: readonly Queue[], earlier?: Order): Order {
  const seen = new Map(queues.map((queue) => [keyOf(queue), earlier?.seen.get(keyOf(queue)) ?? queue]));
  const sorted = [...seen.values()].sort(comparison(sort));
  return { sort, seen, ranks: new Map(sorted.map((queue, rank) => [keyOf(queue), rank])) };
}

/**
 * Sorts by the figures of the moment when the sort was chosen, so that no row moves from under the pointer.
 * `resort` sorts again by the current figures.
 */
export function useSteadyOrder(
  queues: readonly Queue[],
  sort: string,
): { sorted: Queue[]; resort: () => void } {
  const [kept, keep] = useState(() => orderOf(sort, queues));
  let order = kept;
  if (kept.sort !== sort) order = orderOf(sort, queues);
  else if (queues.some((queue) => !kept.ranks.has(keyOf(queue)))) order = orderOf(sort, queues, kept);
  if (order !== kept) keep(order);

  const { ranks } = order;
  const sorted = useMemo(() => {
    const places: Queue[] = [];
    for (const queue of queues) places[ranks.get(keyOf(queue)) ?? places.length] = queue;
    return places.filter(Boolean);
  }, [queues, ranks]);
  return { sorted, resort: () => keep(orderOf(sort, queues)) };
}
