import { streamedResponse } from '@/lib/api/responses';
import { contextsFor, route, type ViewerCall } from '@/lib/api/route';
import type { KubeClient } from '@/lib/kube/client';
import { CSV_TYPE } from '@/lib/model/common/csv';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { eventListSchema, manifestSchema } from '@/lib/model/common/schemas';
import { workloadExportSchema, workloadFacetsSchema } from '@/lib/model/workloads/workload';
import { logQuerySchema, logSchema, workloadAnswerSchema } from '@/lib/model/workloads/workload-detail';
import { locateWork } from '@/lib/viewer/find-work';
import type { FoundWork } from '@/lib/viewer/work-search';
import { describeWork, learnPlaces } from '@/lib/views/workloads';
import { exportWorkloads } from '@/lib/views/workloads/export';
import { workloadFacets } from '@/lib/views/workloads/groups';
import { readWorkEvents, readWorkInFull, readWorkLog, readWorkYaml } from '@/lib/views/workloads/reads';

async function workOf(call: ViewerCall): Promise<[FoundWork, KubeClient]> {
  const found = locateWork(await contextsFor(call), call.parameter);
  return [found, call.viewer.clientFor(found.from.cluster)];
}

export const workloadRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/workloads.csv',
    summary: 'Every workload that matches',
    query: workloadExportSchema,
    answer: 'text/csv',
    async handle(call) {
      const pieces = exportWorkloads(await contextsFor(call), call.query);
      return streamedResponse(pieces, {
        'Content-Type': CSV_TYPE,
        'Content-Disposition': 'attachment; filename="workloads.csv"',
        'Cache-Control': 'no-store',
      });
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-facets',
    summary: 'The values that there are to filter and group workloads by',
    query: clusterQuerySchema,
    answer: workloadFacetsSchema,
    handle: async (call) => workloadFacets(await contextsFor(call)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workloads/{uid}',
    summary: 'One workload, with its timeline, checks and pods',
    query: clusterQuerySchema,
    answer: workloadAnswerSchema,
    async handle(call) {
      const [found, client] = await workOf(call);
      await learnPlaces([found.from], [describeWork(found)]);
      return readWorkInFull(found, client, call.signal);
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/workloads/{uid}/events',
    summary: 'The Kubernetes events of the workload and its job, newest first',
    query: clusterQuerySchema,
    answer: eventListSchema,
    handle: async (call) => ({ events: await readWorkEvents(...(await workOf(call))) }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workloads/{uid}/yaml',
    summary: "The workload's objects, with literal environment values masked",
    query: clusterQuerySchema,
    answer: manifestSchema,
    handle: async (call) => ({ yaml: await readWorkYaml(...(await workOf(call))) }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workloads/{uid}/log',
    summary: "The end of the log of one of the workload's pods",
    query: logQuerySchema,
    answer: logSchema,
    handle: async (call) => readWorkLog(...(await workOf(call)), call.query, call.signal),
  }),
];
