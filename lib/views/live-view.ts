import type { ClusterChanges } from '@/lib/cluster/cluster';
import type { Requirement } from '@/lib/kube/label-selector';
import { toProblem } from '@/lib/kube/problem';
import type { Queue, QueueList } from '@/lib/model/queue';
import { diffQueue, type QueueUpsert, type RowKey, rowKey } from '@/lib/model/stream';
import type { Lens } from './lens';
import { listQueues, queueRow, sourcesOf, totalsOf } from './queues';

/** One server-sent event, without its `view` field. */
export interface Message {
  event: 'snapshot' | 'delta' | 'problem';
  data: object;
  /** A failure of our own, which the viewer is told to look for in the log. */
  fault?: unknown;
}

/** A view that is kept up for all who share it. */
export interface LiveView {
  /** The view as of the last message sent. */
  current(): Message;
  advance(changes: ClusterChanges): void;
  close?(): void;
}

export type Send = (message: Message) => void;

/** That queue, or with no id any queue. */
export function touches({ sources }: ClusterChanges, id?: string): boolean {
  return [...sources.values()].some(
    ({ everything, queues }) => everything || (id ? queues.has(id) : queues.size > 0),
  );
}

/** The queue list. A change costs a look at the queues that it touched, and sends only the fields that differ. */
export function liveQueues(lenses: Lens[], selector: Requirement[], send: Send): LiveView {
  const first = listQueues(lenses, selector);
  const rows = new Map<string, Queue>(first.queues.map((queue) => [rowKey(queue), queue]));
  const rest: Omit<QueueList, 'queues'> = { sources: first.sources, totals: first.totals };

  function changed<Field extends keyof typeof rest>(
    field: Field,
    value: QueueList[Field],
  ): Partial<QueueList> {
    if (JSON.stringify(value) === JSON.stringify(rest[field])) return {};
    rest[field] = value;
    return { [field]: value };
  }

  return {
    current: () => ({ event: 'snapshot', data: { queues: [...rows.values()], ...rest } }),
    advance({ cluster, sources }) {
      const lens = lenses.find((one) => one.cluster === cluster);
      if (!lens) return;
      const upserts: QueueUpsert[] = [];
      const removals: RowKey[] = [];
      for (const [source, { queues }] of sources) {
        for (const id of queues) {
          const key = rowKey({ id, cluster: cluster.name });
          const row = queueRow(lens, source, id, selector);
          const upsert = row && diffQueue(rows.get(key), row);
          if (upsert) upserts.push(upsert);
          if (row) rows.set(key, row);
          else if (rows.delete(key)) removals.push({ id, cluster: cluster.name });
        }
      }
      const statusChanged = [...sources.values()].some(({ everything }) => everything);
      const others = {
        ...(statusChanged && changed('sources', sourcesOf(lenses))),
        ...changed('totals', totalsOf(lenses)),
      };
      if (upserts.length + removals.length + Object.keys(others).length > 0)
        send({ event: 'delta', data: { upserts, removals, ...others } });
    },
  };
}

// A document is sent whole, so it is held to a pace that a person can read.
const DOCUMENT_PACE_MS = 250;
// However slow a document is to make, it takes no more than this share of the process.
const DOCUMENT_TIME_SHARE = 0.1;

/** A small view that is made afresh, and sent whole, when a change that concerns it has made it differ. */
export function liveDocument(
  make: () => object,
  concerns: (changes: ClusterChanges) => boolean,
  send: Send,
): LiveView {
  let timer: NodeJS.Timeout | undefined;
  let notBefore = 0;
  let message = render();

  function render(): Message {
    const startedAt = performance.now();
    try {
      return { event: 'snapshot', data: make() };
    } catch (error) {
      const problem = toProblem(error).toDocument();
      return { event: 'problem', data: { problem }, fault: problem.code === 'internal' ? error : undefined };
    } finally {
      notBefore =
        startedAt + Math.max(DOCUMENT_PACE_MS, (performance.now() - startedAt) / DOCUMENT_TIME_SHARE);
    }
  }

  function refresh(): void {
    timer = undefined;
    const next = render();
    if (JSON.stringify(next) === JSON.stringify(message)) return;
    message = next;
    send(message);
  }

  return {
    current: () => message,
    advance(changes) {
      if (timer || !concerns(changes)) return;
      const waitMs = notBefore - performance.now();
      if (waitMs > 0) timer = setTimeout(refresh, waitMs);
      else refresh();
    },
    close: () => clearTimeout(timer),
  };
}
