// A stream gives each of its views a snapshot, then that view's changes in order. Changes may be merged but
// are never lost, and a later snapshot replaces all that came before it. A queue's id can come to stand for a
// new queue: it then arrives whole, with a new `uid`.

import { dequal } from 'dequal/lite';
import type { ProblemDocument } from './common/problem';
import type { Source } from './common/schemas';
import { type Figures, withFigures } from './queues/figures';
import type { Queue, QueueList, Total } from './queues/queue';

/** Beats the 60 s idle timeout of common proxies, and lets a browser notice a dead link within 30 s. */
export const HEARTBEAT_MS = 10_000;

export interface RowKey {
  id: string;
  cluster: string;
}

/** Each field replaces the old value whole, and `null` clears it. */
export type QueueUpsert = RowKey & { [Field in keyof Queue]?: Queue[Field] | null };

export interface QueuesDelta {
  view: string;
  upserts: QueueUpsert[];
  removals: RowKey[];
  /** Only in a compact stream, where they apply before the upserts: by cluster and id, and for each of the totals. */
  figures?: Record<string, Record<string, Figures>>;
  totalFigures?: Figures[];
  sources?: Source[];
  totals?: Total[];
}

/** The `problem` event: this view is unavailable for now. A snapshot follows if that changes. */
export interface ViewProblem {
  view: string;
  problem: ProblemDocument;
}

/** Those that are empty or undefined are left out. */
export type Query = Record<string, string | number | undefined>;

/** A view's name with its parameters, which are those of the matching GET: `workloads?queue=volcano%3Aa`. */
export function viewName(name: string, parameters: Query = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== '');
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  query.sort();
  return given.length > 0 ? `${name}?${query}` : name;
}

export function rowKey({ cluster, id }: RowKey): string {
  return `${id} ${cluster}`;
}

/** The upsert that turns `before` into `after`, or undefined when they are alike. */
export function diffQueue(before: Queue | undefined, after: Queue): QueueUpsert | undefined {
  const recreated = before?.uid !== after.uid;
  const changes: Record<string, unknown> = {};
  for (const field of Object.keys({ ...after, ...before }) as (keyof Queue)[]) {
    const [was, is] = [before?.[field], after[field]];
    if (is === undefined && was === undefined) continue;
    if (recreated || !dequal(was, is)) changes[field] = is ?? null;
  }
  return Object.keys(changes).length > 0 ? { id: after.id, cluster: after.cluster, ...changes } : undefined;
}

function merge(before: Queue | undefined, upsert: QueueUpsert): Queue {
  const fields = Object.entries({ ...before, ...upsert }).filter(([, value]) => value !== null);
  // `counts` is the one field whose `null` is a value: unknown.
  return { counts: null, ...Object.fromEntries(fields) } as Queue;
}

/** Rows that the delta does not name stay identical, so that they need no new render. */
export function applyDelta(list: QueueList, delta: QueuesDelta): QueueList {
  const { upserts, removals, figures, totalFigures } = delta;
  let { queues } = list;
  if (figures) {
    queues = queues.map((queue) => {
      const own = figures[queue.cluster]?.[queue.id];
      return own ? withFigures(queue, own) : queue;
    });
  }
  if (upserts.length + removals.length > 0) {
    const rows = new Map(queues.map((queue) => [rowKey(queue), queue]));
    for (const removal of removals) rows.delete(rowKey(removal));
    for (const upsert of upserts) rows.set(rowKey(upsert), merge(rows.get(rowKey(upsert)), upsert));
    queues = [...rows.values()];
  }
  const moved = totalFigures && list.totals.map((total, index) => withFigures(total, totalFigures[index]));
  return { queues, sources: delta.sources ?? list.sources, totals: delta.totals ?? moved ?? list.totals };
}
