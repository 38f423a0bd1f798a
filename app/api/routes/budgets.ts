import { z } from 'zod';
import { contextsFor, route } from '@/lib/api/route';
import { budgetsSchema } from '@/lib/model/ledger/budgets';
import { selectClusters } from '@/lib/viewer/context';
import { budgetsOf } from '@/lib/views/ledger/budgets';

export const budgetsRoute = route({
  method: 'GET',
  path: '/api/v1/budgets',
  summary: "This month's budgets, with what is used of each and where its pace leads",
  query: z.object({ cluster: z.string().optional().describe('Leaves out the budgets of other clusters') }),
  answer: budgetsSchema,
  async handle(call) {
    const { runtime, query } = call;
    selectClusters(runtime.clusters, query.cluster);
    return budgetsOf(runtime.budgets, await contextsFor(call, null), query.cluster);
  },
});
