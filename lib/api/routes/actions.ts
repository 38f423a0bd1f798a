import { z } from 'zod';
import {
  activityFilterSchema,
  activityQuerySchema,
  activityRowSchema,
  activitySchema,
} from '@/lib/model/activity';
import { CSV_TYPE } from '@/lib/model/csv';
import { Problem } from '@/lib/model/problem';
import { activityAsCsv, activityRow, listActivity } from '@/lib/views/activity';
import { send } from '../http';
import { clusterQuerySchema, lensesFor, route } from '../route';

export const actionRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/actions',
    summary: 'One page of actions, and of changes made outside Sluice',
    query: activityQuerySchema,
    answer: activitySchema,
    handle: async (call) => listActivity(await lensesFor(call), call.query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/actions.csv',
    summary: 'Every action that matches, for a spreadsheet',
    query: activityFilterSchema,
    answer: 'text/csv',
    async handle(call) {
      const csv = activityAsCsv(await lensesFor(call), call.query);
      call.response.setHeader('Content-Disposition', 'attachment; filename="activity.csv"');
      send(call.request, call.response, 200, CSV_TYPE, csv);
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/actions/{name}',
    summary: 'One action: what it has done, and how it ended',
    query: clusterQuerySchema,
    answer: z.object({ action: activityRowSchema }),
    async handle(call) {
      for (const lens of await lensesFor(call)) {
        const record = lens.cluster.actions.get(call.parameter);
        const action = record && activityRow(lens, record);
        if (action) return { action };
      }
      throw new Problem('notFound', 'There is no action of that name. Old ones are pruned.');
    },
  }),
];
