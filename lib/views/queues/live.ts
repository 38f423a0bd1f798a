import { dequal as alike } from 'dequal/lite';
import { z } from 'zod';
import { parseSelector, type Requirement } from '@/lib/kube/label-selector';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { changedFigures, type Figures, withFigures } from '@/lib/model/queues/figures';
import {
  type Queue,
  queueAnswerSchema,
  queueListSchema,
  queueQuerySchema,
  type Total,
} from '@/lib/model/queues/queue';
import { diffQueue, type QueuesDelta } from '@/lib/model/stream';
import { locate, onlyContext, sourcesOf, type ViewerContext } from '@/lib/viewer/context';
import type { LiveView, Send } from '../live/live-view';
import { touchedQueues, touches, touchesViewer } from '../live/touches';
import { defineView } from '../view';
import { describeQueueInDetail, listQueues, queueRow, totalsOf } from '.';

type Delta = Partial<QueuesDelta>;

function totalsDelta(before: Total[], totals: Total[], compact: boolean): Delta {
  if (alike(before, totals)) return {};
  if (!compact) return { totals };
  const totalFigures = before.map((total, index) => changedFigures(total, totals[index] ?? total));
  const moved = before.map((total, index) => withFigures(total, totalFigures[index]));
  return alike(moved, totals) ? { totalFigures } : { totals };
}

/** The queue list. A change costs a look at the queues that it touched, and sends only the fields that differ. */
function liveQueues(
  contexts: ViewerContext[],
  selector: Requirement[],
  send: Send,
  compact: boolean,
): LiveView {
  const { queues: first, ...rest } = listQueues(contexts, selector);
  const rowsByCluster = new Map(contexts.map(({ cluster }) => [cluster.name, new Map<string, Queue>()]));
  for (const queue of first) rowsByCluster.get(queue.cluster)?.set(queue.id, queue);
  const allRows = (): Queue[] => [...rowsByCluster.values()].flatMap((rows) => [...rows.values()]);

  return {
    current: () => ({ event: 'snapshot', data: { queues: allRows(), ...rest } }),
    advance(changes) {
      const { cluster, sources } = changes;
      const context = contexts.find((one) => one.cluster === cluster);
      if (!context || !touchesViewer(changes, contexts)) return;
      const delta: Delta = {};
      const moved: Record<string, Figures> = {};
      const rows = rowsByCluster.get(cluster.name) as Map<string, Queue>;
      for (const [source, ofSource] of sources) {
        const own = touchedQueues(source, ofSource, context.access);
        for (const id of ofSource.queues) {
          if (!own.has(id) && !rows.has(id)) continue;
          const [before, row] = [rows.get(id), queueRow(context, source, id, selector)];
          const figures = compact && before && row ? changedFigures(before, row) : {};
          if (Object.keys(figures).length > 0) moved[id] = figures;
          const upsert = row && diffQueue(before && moved[id] ? withFigures(before, figures) : before, row);
          if (upsert) (delta.upserts ??= []).push(upsert);
          if (row) rows.set(id, row);
          else if (rows.delete(id)) (delta.removals ??= []).push({ id, cluster: cluster.name });
        }
      }
      if (Object.keys(moved).length > 0) delta.figures = { [cluster.name]: moved };
      const statuses = [...sources.values()].some(({ everything }) => everything) && sourcesOf(contexts);
      if (statuses && !alike(statuses, rest.sources)) delta.sources = rest.sources = statuses;
      const totals = totalsOf(contexts);
      Object.assign(delta, totalsDelta(rest.totals, totals, compact));
      rest.totals = totals;
      if (Object.keys(delta).length > 0)
        send({ event: 'delta', data: { upserts: [], removals: [], ...delta } });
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
