import { z } from 'zod';
import { actionSummarySchema, summarize } from '@/lib/model/action-record';
import { Problem } from '@/lib/model/problem';
import { clusterQuerySchema, lensesFor, route } from '../route';

export const actionRoute = route({
  method: 'GET',
  path: '/api/v1/actions/{name}',
  summary: 'One action: what it has done, and how it ended',
  query: clusterQuerySchema,
  answer: z.object({ action: actionSummarySchema }),
  async handle(call) {
    for (const { cluster, access } of await lensesFor(call)) {
      const record = cluster.actions.get(call.parameter);
      const source = record && cluster.sourceOf(record.queue);
      if (record && source && access.seesAction(source, record)) return { action: summarize(record) };
    }
    throw new Problem('notFound', 'There is no action of that name. Old ones are pruned.');
  },
});
