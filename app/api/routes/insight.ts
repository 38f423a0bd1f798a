import { METRICS_TYPE, renderMetrics } from '@/lib/api/metrics';
import { streamedResponse } from '@/lib/api/responses';
import { clustersGranting, contextsFor, route } from '@/lib/api/route';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { forecastScoreSchema } from '@/lib/model/forecast/forecast';
import {
  historyQuerySchema,
  queueHistorySchema,
  sparklinesQuerySchema,
  sparklinesSchema,
} from '@/lib/model/queues/history';
import { locate, onlyContext } from '@/lib/viewer/context';
import { forecastScoreOf } from '@/lib/views/ledger/forecast-score';
import { historyOf } from '@/lib/views/ledger/queue-past';
import { sparklinesOf } from '@/lib/views/queues/history';

export const insightRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}/history',
    summary: "The queue's counts, quota use and stops over time",
    query: historyQuerySchema,
    answer: queueHistorySchema,
    handle: async (call) =>
      historyOf(
        call.runtime.ledger,
        locate(onlyContext(await contextsFor(call)), call.parameter),
        call.query.range,
      ),
  }),
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}/forecast-score',
    summary: "How many of the queue's recent starts fell within their forecast's range",
    query: clusterQuerySchema,
    answer: forecastScoreSchema,
    handle: async (call) =>
      forecastScoreOf(call.runtime.ledger, locate(onlyContext(await contextsFor(call)), call.parameter)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/sparklines',
    summary: 'The last hour of several queues, in brief',
    query: sparklinesQuerySchema,
    answer: sparklinesSchema,
    handle: async (call) => ({
      sparklines: sparklinesOf(onlyContext(await contextsFor(call)), call.query.queues),
    }),
  }),
  route({
    method: 'GET',
    path: '/metrics',
    summary: 'Counts, states and quota, for Prometheus',
    answer: 'text/plain',
    async handle(call) {
      const pieces = await renderMetrics(await clustersGranting(call, '/metrics'), call.runtime);
      return streamedResponse(pieces, { 'Content-Type': METRICS_TYPE, 'Cache-Control': 'no-store' });
    },
  }),
];
