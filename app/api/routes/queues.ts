import { accepted } from '@/lib/api/responses';
import { contextsFor, route, viaOf, type ViewerCall } from '@/lib/api/route';
import { eventsAbout } from '@/lib/kube/events';
import { showAsYaml } from '@/lib/kube/manifest';
import { actionAnswerSchema, actionRequestSchema } from '@/lib/model/actions/action';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { eventListSchema, manifestSchema } from '@/lib/model/common/schemas';
import { intentOf } from '@/lib/operations/queues/request';
import { servedResource } from '@/lib/schedulers/shared/read';
import { actOrStop } from '@/lib/stops/requests/create';
import { locate, type Located, onlyContext, sourceFor } from '@/lib/viewer/context';
import { outlookOf } from '@/lib/views/outlook';
import { queueRow } from '@/lib/views/queues';

async function queueOf(call: ViewerCall): Promise<Located> {
  return locate(onlyContext(await contextsFor(call)), call.parameter);
}

export const queueRoutes = [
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
      const resource = servedResource(source.schedulerState, source.driver.familyOf(queue));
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
      const context = onlyContext(await contextsFor(call));
      const request = {
        context,
        viewer,
        id,
        via: viaOf(call),
        intent: intentOf(body.action, body),
        uid: body.uid ?? undefined,
        agreed: body.plan ?? undefined,
      };
      const { queueUid, ...result } = await actOrStop(runtime.engine, request, body, call.signal);
      const row = queueRow(context, sourceFor(context.cluster, id), id);
      const outlook = body.dryRun ? await outlookOf([context], [{ id }], body) : undefined;
      const answer = { ...result, outlook, queue: row?.uid === queueUid ? row : null };
      return answer.outcome === 'accepted' ? accepted(answer) : answer;
    },
  }),
];
