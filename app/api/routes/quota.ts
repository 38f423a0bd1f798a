import { accepted } from '@/lib/api/responses';
import { contextsFor, route, viaOf, type ViewerCall } from '@/lib/api/route';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { LIMITS } from '@/lib/model/common/limits';
import {
  createAnswerSchema,
  createRequestSchema,
  diffRequestSchema,
  endTimedRequestSchema,
  type QuotaAnswer,
  quotaAnswerSchema,
  quotaChoicesSchema,
  quotaFormSchema,
  quotaOptionsSchema,
  quotaRequestSchema,
} from '@/lib/model/quota/change';
import { carryOut, checkWritable, type QuotaOrder } from '@/lib/operations/quota';
import { draftChange } from '@/lib/operations/quota/change';
import { draftTeam } from '@/lib/operations/quota/create';
import { diffManifests } from '@/lib/operations/quota/diff';
import type { Asker, Draft } from '@/lib/operations/quota/draft';
import { draftExpiry, draftUndo } from '@/lib/operations/quota/put-back';
import { onlyContext } from '@/lib/viewer/context';
import { readDocuments } from '@/lib/views/fit/documents';
import { choicesOf, formOf, withNextSteps } from '@/lib/views/quota/editing';

async function readerOf(call: ViewerCall): Promise<Asker> {
  return { context: onlyContext(await contextsFor(call)), viewer: call.viewer, via: viaOf(call) };
}

async function writerOf(call: ViewerCall): Promise<Asker> {
  const asker = await readerOf(call);
  checkWritable(asker);
  return asker;
}

function answered<Answer extends QuotaAnswer>(answer: Answer): Answer | Response {
  return answer.outcome === 'accepted' ? accepted(answer) : answer;
}

async function change(
  call: ViewerCall,
  options: QuotaOrder,
  draft: (asker: Asker) => Promise<Draft>,
): Promise<QuotaAnswer | Response> {
  const asker = await writerOf(call);
  return answered(await carryOut(call.runtime.engine, asker, await draft(asker), options, call.signal));
}

export const quotaRoutes = [
  route({
    method: 'POST',
    path: '/api/v1/quota-changes',
    summary: 'Preview or make a change of quota',
    query: clusterQuerySchema,
    body: quotaRequestSchema,
    answer: quotaAnswerSchema,
    mayAccept: true,
    handle: (call) => change(call, call.body, (asker) => draftChange(asker, call.body)),
  }),
  route({
    method: 'POST',
    path: '/api/v1/quota-changes/{name}/undo',
    summary: 'Put back what a change of quota has set, unless someone has changed it since',
    query: clusterQuerySchema,
    body: quotaOptionsSchema,
    answer: quotaAnswerSchema,
    mayAccept: true,
    handle: (call) => change(call, call.body, (asker) => draftUndo(asker, call.parameter)),
  }),
  route({
    method: 'POST',
    path: '/api/v1/timed-quota/end',
    summary: 'Put a timed change of quota back before its time',
    query: clusterQuerySchema,
    body: endTimedRequestSchema,
    answer: quotaAnswerSchema,
    mayAccept: true,
    handle: (call) =>
      change(call, call.body, (asker) => draftExpiry(asker, call.body.queue, call.body.endsAt)),
  }),
  route({
    method: 'POST',
    path: '/api/v1/queues',
    summary: "Preview or create a queue, or a team's ClusterQueue with its LocalQueues",
    query: clusterQuerySchema,
    body: createRequestSchema,
    answer: createAnswerSchema,
    mayAccept: true,
    async handle(call) {
      const asker = await writerOf(call);
      const draft = await draftTeam(asker, call.body);
      const answer = await carryOut(call.runtime.engine, asker, draft, call.body, call.signal);
      return answered(withNextSteps(asker.context, draft, answer));
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/quota-diff',
    summary: 'What applying some manifests would do to live work. It changes nothing',
    query: clusterQuerySchema,
    body: diffRequestSchema,
    answer: quotaAnswerSchema,
    async handle(call) {
      const { manifest, waits } = call.body;
      return diffManifests(
        await readerOf(call),
        await readDocuments(manifest, LIMITS.diffManifestBytes),
        waits ?? false,
      );
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/queues/{id}/quota',
    summary: 'The values of a queue or a cohort that can be changed',
    query: clusterQuerySchema,
    answer: quotaFormSchema,
    handle: async (call) => formOf(await readerOf(call), call.parameter),
  }),
  route({
    method: 'GET',
    path: '/api/v1/quota-choices',
    summary: 'The queues, cohorts, flavors and resources that a change can name',
    query: clusterQuerySchema,
    answer: quotaChoicesSchema,
    handle: async (call) => ({ schedulers: (await contextsFor(call)).flatMap(choicesOf) }),
  }),
];
