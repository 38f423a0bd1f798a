import { accepted } from '@/lib/api/responses';
import { contextsFor, route, viaOf } from '@/lib/api/route';
import {
  workActionAnswerSchema,
  workActionRequestSchema,
  workRunAnswerSchema,
  workRunListSchema,
} from '@/lib/model/actions/workload-action';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { actOnWorkloads } from '@/lib/operations/workloads';
import { getRun, listRuns, stopRun } from '@/lib/operations/workloads/runs';
import { onlyContext } from '@/lib/viewer/context';

export const workloadActionRoutes = [
  route({
    method: 'POST',
    path: '/api/v1/workload-actions',
    summary: 'Preview or start an action on named workloads, or on all that match a filter',
    query: clusterQuerySchema,
    body: workActionRequestSchema,
    answer: workActionAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const asked = {
        context: onlyContext(await contextsFor(call)),
        viewer: call.viewer,
        via: viaOf(call),
        request: call.body,
      };
      const answer = await actOnWorkloads(call.runtime.engine, asked, call.signal);
      return answer.outcome === 'accepted' || answer.outcome === 'unknown' ? accepted(answer) : answer;
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-actions',
    summary: 'The latest runs of actions on workloads',
    query: clusterQuerySchema,
    answer: workRunListSchema,
    handle: async (call) => ({
      runs: await listRuns(call.runtime.engine, call.viewer, await contextsFor(call)),
    }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/workload-actions/{id}',
    summary: 'How far one run has come',
    query: clusterQuerySchema,
    answer: workRunAnswerSchema,
    handle: async (call) => ({
      run: await getRun(call.runtime.engine, call.viewer, await contextsFor(call), call.parameter),
    }),
  }),
  route({
    method: 'POST',
    path: '/api/v1/workload-actions/{id}/stop',
    summary: 'Send nothing more of a run',
    query: clusterQuerySchema,
    answer: workRunAnswerSchema,
    handle: async (call) => ({
      run: await stopRun(call.runtime.engine, call.viewer, await contextsFor(call), call.parameter),
    }),
  }),
];
