import { workloadListSchema, workloadQuerySchema } from '@/lib/model/workload';
import { listWorkloads } from '@/lib/views/workloads';
import { lensesFor, route } from '../route';

export const workloadRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/workloads',
    summary: 'One page of workloads',
    query: workloadQuerySchema,
    answer: workloadListSchema,
    handle: async (call) => listWorkloads(await lensesFor(call), call.query),
  }),
];
