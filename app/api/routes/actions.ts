import { z } from 'zod';
import { csvResponse } from '@/lib/api/responses';
import { contextsFor, route } from '@/lib/api/route';
import { activityFilterSchema, activityRowSchema } from '@/lib/model/actions/activity';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { Problem } from '@/lib/model/common/problem';
import { activityAsCsv, activityRow } from '@/lib/views/activity';

export const actionRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/actions.csv',
    summary: 'Every action that matches, for a spreadsheet',
    query: activityFilterSchema,
    answer: 'text/csv',
    handle: async (call) => csvResponse('activity.csv', [activityAsCsv(await contextsFor(call), call.query)]),
  }),
  route({
    method: 'GET',
    path: '/api/v1/actions/{name}',
    summary: 'One action: what it has done, and how it ended',
    query: clusterQuerySchema,
    answer: z.object({ action: activityRowSchema }),
    async handle(call) {
      for (const context of await contextsFor(call)) {
        const record = context.cluster.actions.get(call.parameter);
        const action = record && activityRow(context, record);
        if (action) return { action };
      }
      throw new Problem('notFound', 'There is no action of that name. Old ones are pruned.');
    },
  }),
];
