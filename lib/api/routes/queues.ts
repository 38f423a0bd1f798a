import { intentOf } from '@/lib/actions/intent';
import { actOrStop } from '@/lib/actions/stops';
import { eventsAbout } from '@/lib/kube/events';
import { parseSelector } from '@/lib/kube/label-selector';
import { showAsYaml } from '@/lib/kube/manifest';
import { actionAnswerSchema, actionRequestSchema } from '@/lib/model/action';
import { eventListSchema, manifestSchema } from '@/lib/model/common';
import { queueAnswerSchema, queueListSchema, queueQuerySchema } from '@/lib/model/queue';
import { servedResource } from '@/lib/schedulers/shared/read';
import { locate, type Located, onlyLens } from '@/lib/views/lens';
import { describeQueueInDetail, listQueues } from '@/lib/views/queues';
import { clusterQuerySchema, lensesFor, route, viaOf, type ViewerCall } from '../route';

async function queueOf(call: ViewerCall): Promise<Located> {
  return locate(onlyLens(await lensesFor(call)), call.parameter);
}

export const queueRoutes = [
  route({
    method: 'GET',
    path: '/api/v1/queues',
    summary: 'Every queue, and how far each source can be believed',
    query: queueQuerySchema,
    answer: queueListSchema,
    async handle(call) {
      const { labelSelector } = call.query;
      return listQueues(await lensesFor(call), labelSelector ? parseSelector(labelSelector) : []);
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}',
    summary: 'One queue, with quota, blockers and past actions',
    query: clusterQuerySchema,
    answer: queueAnswerSchema,
    handle: async (call) => ({ queue: describeQueueInDetail(await queueOf(call)) }),
  }),
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}/events',
    summary: "The queue's Kubernetes events, newest first",
    query: clusterQuerySchema,
    answer: eventListSchema,
    async handle(call) {
      const { cluster, queue } = await queueOf(call);
      return { events: await eventsAbout(call.viewer.clientFor(cluster), queue) };
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}/yaml',
    summary: "The queue's object",
    query: clusterQuerySchema,
    answer: manifestSchema,
    async handle(call) {
      const { cluster, source, queue } = await queueOf(call);
      const resource = servedResource(source.world, source.driver.familyOf(queue));
      return { yaml: showAsYaml(await call.viewer.clientFor(cluster).get(resource, queue)) };
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/queues/{id}/actions',
    summary: 'Preview or take an action',
    query: clusterQuerySchema,
    body: actionRequestSchema,
    answer: actionAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const { runtime, viewer, body, parameter: id } = call;
      const lens = onlyLens(await lensesFor(call));
      const order = {
        lens,
        viewer,
        id,
        via: viaOf(call),
        intent: intentOf(body.action, body),
        uid: body.uid ?? undefined,
        agreed: body.plan ?? undefined,
      };
      const answer = await actOrStop(runtime.runner, order, body, call.signal);
      if (answer.outcome === 'accepted') call.response.statusCode = 202;
      return answer;
    },
  }),
];
