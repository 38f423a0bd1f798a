import { z } from 'zod';
import { accepted } from '@/lib/api/responses';
import { contextsFor, route, viaOf } from '@/lib/api/route';
import { actionOptionsSchema } from '@/lib/model/actions/action';
import { batchAnswerSchema } from '@/lib/model/actions/batch';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { stopMoveAnswerSchema, stopMoveSchema } from '@/lib/model/stops/move';
import { stopAnswerSchema, stopSelectorSchema } from '@/lib/model/stops/stop';
import { STOP_ACTIONS } from '@/lib/model/stops/vocabulary';
import { intentOf } from '@/lib/operations/queues/request';
import { findStop, queueIdsOf, seesQueueId } from '@/lib/stops/describe';
import { createStop } from '@/lib/stops/requests/create';
import { moveStop } from '@/lib/stops/requests/move';
import { endStop } from '@/lib/stops/requests/store';
import { isFinished } from '@/lib/stops/resource/record';
import { onlyContext } from '@/lib/viewer/context';
import { outlookOf } from '@/lib/views/outlook';

const stopRequestSchema = actionOptionsSchema
  .omit({ ifBusy: true })
  .extend({
    action: z.enum([...STOP_ACTIONS, 'delete']).describe('`delete` closes, and deletes once empty'),
    queues: z.array(z.string().max(600)).min(1).max(LIMITS.batchQueues).nullish(),
    selector: stopSelectorSchema.nullish().describe('Needs the rights on every queue of its kinds'),
  })
  .refine(({ queues, selector }) => !queues !== !selector, 'give either queues or a selector');

export const stopRoutes = [
  route({
    method: 'POST',
    path: '/api/v1/stops',
    summary: 'Preview or create a stop, which Sluice enforces until it ends',
    query: clusterQuerySchema,
    body: stopRequestSchema,
    answer: batchAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const { runtime, viewer, body } = call;
      const context = onlyContext(await contextsFor(call));
      const stopRequest = { ...body, ifBusy: body.action === 'delete' ? ('wait' as const) : undefined };
      const selector = body.selector ?? undefined;
      if (selector && body.action === 'delete')
        throw new Problem('badRequest', 'selector: a delete needs its queues named.');
      const intent = intentOf(body.action, stopRequest);
      const ids = selector
        ? queueIdsOf(context.cluster, { selector }).filter((id) => seesQueueId(context, id))
        : [...new Set(body.queues)];
      const items = ids.map((id) => ({ context, viewer, id, intent, via: viaOf(call) }));
      const answer = await createStop(
        runtime.engine,
        { context, viewer, items, selector },
        stopRequest,
        call.signal,
      );
      const refusal = answer.stop ? undefined : answer.results[0]?.problem;
      if (refusal) throw new Problem(refusal.code as Problem['code'], refusal.detail);
      if (body.dryRun) return { ...answer, outlook: await outlookOf([context], answer.results, stopRequest) };
      return answer.results.some(({ outcome }) => outcome === 'accepted') ? accepted(answer) : answer;
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/stops/{name}',
    summary: 'One stop, with a result per queue',
    query: clusterQuerySchema,
    answer: stopAnswerSchema,
    handle: async (call) => ({ stop: findStop(onlyContext(await contextsFor(call)), call.parameter).stop }),
  }),
  route({
    method: 'POST',
    path: '/api/v1/stops/{name}/times',
    summary: "Preview or move a stop's start, drain or end",
    query: clusterQuerySchema,
    body: stopMoveSchema,
    answer: stopMoveAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const asker = { context: onlyContext(await contextsFor(call)), viewer: call.viewer, via: viaOf(call) };
      const answer = await moveStop(asker, call.parameter, call.body, call.signal);
      const { stop } = answer;
      if (call.body.dryRun && stop.drainAt && Date.parse(stop.drainAt) > call.runtime.clock.now())
        return { ...answer, outlook: await outlookOf([asker.context], stop.queues, stop) };
      return answer.outcome === 'accepted' ? accepted(answer) : answer;
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/stops/{name}/end',
    summary: 'End a stop now, or call off one that is to come. Its queues go back to how they were',
    query: clusterQuerySchema,
    body: actionOptionsSchema.pick({ waitSeconds: true }),
    answer: stopAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const { viewer, body, parameter: name, signal } = call;
      const context = onlyContext(await contextsFor(call));
      const { cluster } = context;
      await endStop(context, viewer, name, viaOf(call));
      const { stop } = findStop(context, name);
      const finished = (): boolean => {
        const record = cluster.stops.get(name);
        return !record || isFinished(record);
      };
      const ended = await cluster.until(finished, (body.waitSeconds ?? 0) * 1000, signal);
      const answer = { stop: cluster.stops.get(name) ? findStop(context, name).stop : stop };
      return ended ? answer : accepted(answer);
    },
  }),
];
