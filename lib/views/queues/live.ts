import { z } from 'zod';
import { parseSelector, type Requirement } from '@/lib/kube/label-selector';
import { clusterQuerySchema } from '@/lib/model/common/input';
import {
  type Queue,
  queueAnswerSchema,
  type QueueList,
  queueListSchema,
  queueQuerySchema,
} from '@/lib/model/queues/queue';
import { diffQueue, type QueueUpsert, rowKey, type RowKey } from '@/lib/model/stream';
import { locate, onlyContext, sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import { type LiveView, type Send, touches } from '../live/live-view';
import { defineView } from '../view';
import { describeQueueInDetail, listQueues, queueRow, totalsOf } from '.';

/** The queue list. A change costs a look at the queues that it touched, and sends only the fields that differ. */
function liveQueues(contexts: ViewerContext[], selector: Requirement[], send: Send): LiveView {
  const first = listQueues(contexts, selector);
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
      const context = contexts.find((one) => one.cluster === cluster);
      if (!context) return;
      const upserts: QueueUpsert[] = [];
      const removals: RowKey[] = [];
      for (const [source, { queues }] of sources) {
        for (const id of queues) {
          const key = rowKey({ id, cluster: cluster.name });
          const row = queueRow(context, source, id, selector);
          const upsert = row && diffQueue(rows.get(key), row);
          if (upsert) upserts.push(upsert);
          if (row) rows.set(key, row);
          else if (rows.delete(key)) removals.push({ id, cluster: cluster.name });
        }
      }
      const statusChanged = [...sources.values()].some(({ everything }) => everything);
      const others = {
        ...(statusChanged && changed('sources', sourcesOf(contexts))),
        ...changed('totals', totalsOf(contexts)),
      };
      if (upserts.length + removals.length + Object.keys(others).length > 0)
        send({ event: 'delta', data: { upserts, removals, ...others } });
    },
  };
}

export const queuesView = defineView({
  path: '/api/v1/queues',
  summary: 'Every queue, and how far each source can be believed',
  query: queueQuerySchema.transform(({ labelSelector }) =>
    labelSelector ? parseSelector(labelSelector) : [],
  ),
  answer: queueListSchema,
  read: listQueues,
  follow: liveQueues,
});

export const queueView = defineView({
  path: '/api/v1/queues/{id}',
  summary: 'One queue, with quota, blockers and past actions',
  query: clusterQuerySchema.extend({ id: z.string() }),
  answer: queueAnswerSchema,
  read: (contexts, { id }) => ({ queue: describeQueueInDetail(locate(onlyContext(contexts), id)) }),
  dependsOn: (changes, { id }) => touches(changes, id),
});
