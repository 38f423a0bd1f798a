import type { QueueRecord, Records, WorkRecord } from '@/lib/model/records';

/** The records with some queues replaced or added. The work, and its sums, stay as they are. */
export function recordsWith<Q extends QueueRecord, W extends WorkRecord>(
  records: Records<Q, W>,
  queues: Q[],
): Records<Q, W> {
  const changed = new Map(queues.map((one) => [one.id, one]));
  const queue = (id: string): Q | undefined => changed.get(id) ?? records.queue(id);
  const children = (id: string): Q[] => [
    ...records.children(id).filter((child) => !changed.has(child.id)),
    ...queues.filter(({ parent }) => parent === id),
  ];
  /** Each queue that `next` leads to, once, even along a cycle. */
  const reached = (id: string, next: (id: string) => Q[]): Q[] => {
    const ids = new Set([id]);
    for (const from of ids) for (const one of next(from)) ids.add(one.id);
    return [...ids].slice(1).flatMap((one) => queue(one) ?? []);
  };
  return {
    // A preview gives way to the watch as it goes, and must not start its caches afresh each time.
    revision: { ...records.revision },
    queue,
    queues: () => [...[...records.queues()].filter(({ id }) => !changed.has(id)), ...queues],
    children,
    ancestors: (id) =>
      reached(id, (from) => [queue(queue(from)?.parent ?? '')].filter((one) => one !== undefined)),
    descendants: (id) => reached(id, children),
    work: (uid) => records.work(uid),
    allWork: () => records.allWork(),
    workOfJob: (work) => records.workOfJob(work),
    workOf: (id) => records.workOf(id),
    lineOf: (id) => records.lineOf(id),
    tally: (id, scope) => records.tally(id, scope),
    subtreeTally: (id, scope) => records.subtreeTally(id, scope),
  };
}
