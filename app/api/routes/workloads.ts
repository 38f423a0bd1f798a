import { csvResponse } from '@/lib/api/responses';
import { contextsFor, ledgerFor, route, type ViewerCall } from '@/lib/api/route';
import type { KubeClient } from '@/lib/kube/client';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { eventListSchema, manifestSchema } from '@/lib/model/common/schemas';
import { workloadExportSchema, workloadFacetsSchema } from '@/lib/model/workloads/workload';
import { logQuerySchema, logSchema, workloadAnswerSchema } from '@/lib/model/workloads/workload-detail';
import { findWork, locateWork } from '@/lib/viewer/find-work';
import type { FoundWork } from '@/lib/viewer/work-search';
import { readDeletedWork, withPast } from '@/lib/views/ledger/past-work';
import { describeWork, learnAbout } from '@/lib/views/workloads';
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
    handle: async (call) =>
      csvResponse('workloads.csv', await exportWorkloads(await contextsFor(call), call.query)),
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
    summary: 'One workload, with its timeline, checks and pods, also after it has been deleted',
    query: clusterQuerySchema,
    answer: workloadAnswerSchema,
    async handle(call) {
      const { parameter: uid, viewer, signal } = call;
      const context = await ledgerFor(call);
      const deleted = findWork(context.contexts, uid) ? undefined : await readDeletedWork(context, uid);
      if (deleted) return deleted;
      const found = locateWork(context.contexts, uid);
      await learnAbout([found.from], [describeWork(found)]);
      return withPast(context, uid, readWorkInFull(found, viewer.clientFor(found.from.cluster), signal));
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
