import { pipeline } from 'node:stream/promises';
import { eventListSchema, manifestSchema } from '@/lib/model/common';
import { CSV_TYPE } from '@/lib/model/csv';
import type { KubeClient } from '@/lib/kube/client';
import {
  workloadExportSchema,
  workloadFacetsSchema,
  workloadGroupQuerySchema,
  workloadGroupsSchema,
  workloadListSchema,
  workloadQuerySchema,
} from '@/lib/model/workload';
import { logQuerySchema, logSchema, workloadAnswerSchema } from '@/lib/model/workload-detail';
import type { FoundWork } from '@/lib/views/work-search';
import { locateWork } from '@/lib/views/workload';
import { exportWorkloads } from '@/lib/views/workload-export';
import { groupWorkloads, workloadFacets } from '@/lib/views/workload-groups';
import { readWorkEvents, readWorkInFull, readWorkLog, readWorkYaml } from '@/lib/views/workload-reads';
import { describeWork, learnPlaces, listWorkloads } from '@/lib/views/workloads';
import { clusterQuerySchema, lensesFor, route, type ViewerCall } from '../route';

async function workOf(call: ViewerCall): Promise<[FoundWork, KubeClient]> {
  const found = locateWork(await lensesFor(call), call.parameter);
  return [found, call.viewer.clientFor(found.from.cluster)];
}

export const workloadRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/workloads',
    summary: 'One page of workloads, each with why it waits',
    query: workloadQuerySchema,
    answer: workloadListSchema,
    async handle(call) {
      const lenses = await lensesFor(call);
      const list = listWorkloads(lenses, call.query);
      return (await learnPlaces(lenses, list.workloads)) ? listWorkloads(lenses, call.query) : list;
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/workloads.csv',
    summary: 'Every workload that matches',
    query: workloadExportSchema,
    answer: 'text/csv',
    async handle(call) {
      const pieces = exportWorkloads(await lensesFor(call), call.query);
      call.response.writeHead(200, {
        'Content-Type': CSV_TYPE,
        'Content-Disposition': 'attachment; filename="workloads.csv"',
        'Cache-Control': 'no-store',
      });
      await pipeline(pieces, call.response).catch((error: unknown) => {
        if (!call.signal.aborted) throw error;
      });
      return undefined;
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-groups',
    summary: 'Workloads counted by namespace, kind or label, with their arrivals per minute',
    query: workloadGroupQuerySchema,
    answer: workloadGroupsSchema,
    handle: async (call) => groupWorkloads(await lensesFor(call), call.query),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-facets',
    summary: 'The values that there are to filter and group workloads by',
    query: clusterQuerySchema,
    answer: workloadFacetsSchema,
    handle: async (call) => workloadFacets(await lensesFor(call)),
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
