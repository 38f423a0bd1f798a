import { METRICS_TYPE, renderMetrics } from '@/lib/api/metrics';
import { textResponse } from '@/lib/api/responses';
import { clustersGranting, lensesFor, route } from '@/lib/api/route';
import {
  historyQuerySchema,
  queueHistorySchema,
  sparklinesQuerySchema,
  sparklinesSchema,
} from '@/lib/model/history';
import { historyOf, sparklinesOf } from '@/lib/views/history';
import { locate, onlyLens } from '@/lib/views/lens';

export const insightRoutes = [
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
    path: '/metrics',
    summary: 'Counts, states and quota, for Prometheus',
    answer: 'text/plain',
    async handle(call) {
      const text = await renderMetrics(await clustersGranting(call, '/metrics'));
      return textResponse(text, METRICS_TYPE);
    },
  }),
];
