import { attentionSchema } from '@/lib/model/attention';
import {
  historyQuerySchema,
  queueHistorySchema,
  sparklinesQuerySchema,
  sparklinesSchema,
} from '@/lib/model/history';
import { quotaQuerySchema, quotaTreesSchema } from '@/lib/model/quota-tree';
import { workerListSchema } from '@/lib/model/worker';
import { listAttention } from '@/lib/views/attention';
import { historyOf, sparklinesOf } from '@/lib/views/history';
import { locate, onlyLens } from '@/lib/views/lens';
import { listQuota } from '@/lib/views/quota';
import { listWorkers } from '@/lib/views/workers';
import { send } from '../http';
import { METRICS_TYPE, renderMetrics } from '../metrics';
import { clusterQuerySchema, clustersGranting, lensesFor, route } from '../route';

export const insightRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/quota',
    summary: 'Who lends and who borrows one resource, as trees',
    query: quotaQuerySchema,
    answer: quotaTreesSchema,
    handle: async (call) => listQuota(await lensesFor(call), call.query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/attention',
    summary: 'What will not mend itself',
    query: clusterQuerySchema,
    answer: attentionSchema,
    handle: async (call) => listAttention(await lensesFor(call)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}/history',
    summary: "The queue's counts, quota use and stops over the last hours",
    query: historyQuerySchema,
    answer: queueHistorySchema,
    handle: async (call) =>
      historyOf(locate(onlyLens(await lensesFor(call)), call.parameter), call.query.range),
  }),
  route({
    method: 'GET',
    path: '/api/v1/sparklines',
    summary: 'The last hour of several queues, in brief',
    query: sparklinesQuerySchema,
    answer: sparklinesSchema,
    handle: async (call) => ({
      sparklines: sparklinesOf(onlyLens(await lensesFor(call)), call.query.queues),
    }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workers',
    summary: 'The clusters that a manager dispatches to, and their health',
    query: clusterQuerySchema,
    answer: workerListSchema,
    handle: async (call) => listWorkers(await lensesFor(call)),
  }),
  route({
    method: 'GET',
    path: '/metrics',
    summary: 'Counts, states and quota, for Prometheus',
    answer: 'text/plain',
    async handle(call) {
      const text = await renderMetrics(await clustersGranting(call, '/metrics'));
      return void send(call.request, call.response, 200, METRICS_TYPE, text);
    },
  }),
];
