import { PassThrough } from 'node:stream';
import { reportFailure, streamedResponse, UNBUFFERED } from '@/lib/api/responses';
import { contextsFor, route, viaOf, type ViewerCall } from '@/lib/api/route';
import { batchLineSchema } from '@/lib/api/stream-schemas';
import { toProblem } from '@/lib/kube/problem';
import {
  type BatchAnswer,
  batchAnswerSchema,
  type BatchLine,
  type BatchRequest,
  batchRequestSchema,
  type UndoRequest,
  undoRequestSchema,
} from '@/lib/model/actions/batch';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { Problem } from '@/lib/model/common/problem';
import { needsStop } from '@/lib/model/stops/vocabulary';
import { rowKey } from '@/lib/model/stream';
import type { Batch, BatchItem } from '@/lib/operations/queues/batch';
import { previewBatch } from '@/lib/operations/queues/batch-preview';
import { runBatch } from '@/lib/operations/queues/batch-run';
import { intentOf } from '@/lib/operations/queues/request';
import { undoBatch } from '@/lib/operations/queues/undo';
import { uniqueSuffix } from '@/lib/operations/recorder';
import { stopQueues } from '@/lib/stops/requests/create';
import { onlyContext, READ_ONLY_REASON } from '@/lib/viewer/context';
import { outlookOf } from '@/lib/views/outlook';

const NDJSON = 'application/x-ndjson';

async function batchOf(call: ViewerCall<unknown, BatchRequest>): Promise<Batch> {
  const { body, viewer } = call;
  const intent = intentOf(body.action, body);
  const items = new Map<string, BatchItem>();
  for (const entry of body.queues) {
    const { id, cluster, uid } =
      typeof entry === 'string' ? { id: entry, cluster: undefined, uid: undefined } : entry;
    try {
      const context = onlyContext(await contextsFor(call, cluster ?? undefined));
      items.set(rowKey({ id, cluster: context.cluster.name }), {
        context,
        viewer,
        id,
        intent,
        uid: uid ?? undefined,
        via: viaOf(call),
      });
    } catch (error) {
      const problem = toProblem(error);
      if (problem.code === 'ambiguousCluster') throw problem;
      items.set(rowKey({ id, cluster: cluster ?? '' }), { id, cluster: cluster ?? undefined, problem });
    }
  }
  return { action: body.action, items: [...items.values()] };
}

function checkWritable({ runtime }: ViewerCall<unknown, unknown>): void {
  if (runtime.readOnly) throw new Problem('readOnly', READ_ONLY_REASON);
}

async function perform(
  call: ViewerCall<unknown, UndoRequest>,
  batch: Batch,
  id?: string | null,
): Promise<BatchAnswer | Response> {
  const { runtime, request, body, signal } = call;
  if (body.dryRun) return previewBatch(runtime.engine, batch);

  const options = {
    id: id ?? uniqueSuffix(runtime.clock.now()),
    agreed: body.plan ?? undefined,
    waitMs: (body.waitSeconds ?? 0) * 1000,
    signal,
  };
  if (!request.headers.get('accept')?.includes(NDJSON))
    return runBatch(runtime.engine, batch, { ...options, onStart() {}, onResult() {} });

  // The response begins only once the batch has, so that a refusal is still a problem document.
  return new Promise((begin, refuse) => {
    const lines = new PassThrough();
    const emit = (line: BatchLine): void => void lines.write(`${JSON.stringify(line)}\n`);
    let started = false;
    const running = runBatch(runtime.engine, batch, {
      ...options,
      onStart() {
        started = true;
        emit({ batch: options.id, total: batch.items.length });
        begin(streamedResponse(lines, { 'Content-Type': NDJSON, ...UNBUFFERED }));
      },
      onResult: (result) => emit({ result }),
    });
    call.waitUntil(
      running.then(
        (answer) => {
          emit({ answer });
          lines.end();
        },
        (error: unknown) => {
          if (!started) return refuse(error);
          reportFailure(runtime, error, request);
          lines.destroy();
        },
      ),
    );
  });
}

export const batchRoutes = [
  route({
    method: 'POST',
    path: '/api/v1/batches',
    summary: `Preview or take one action on many queues. With "Accept: ${NDJSON}", results come as they end`,
    query: clusterQuerySchema,
    body: batchRequestSchema,
    answer: batchAnswerSchema,
    streams: { [NDJSON]: batchLineSchema },
    async handle(call) {
      const { runtime, body, signal } = call;
      checkWritable(call);
      const batch = await batchOf(call);
      const answer = needsStop(body)
        ? await stopQueues(runtime.engine, batch, body, signal)
        : await perform(call, batch, body.batch);
      if (!body.dryRun || !('results' in answer)) return answer;
      const contexts = batch.items.flatMap((item) => ('problem' in item ? [] : item.context));
      return { ...answer, outlook: await outlookOf(contexts, answer.results, body) };
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/batches/{batch}/undo',
    summary: 'Put each queue of a batch back to its own earlier state',
    query: clusterQuerySchema,
    body: undoRequestSchema,
    answer: batchAnswerSchema,
    streams: { [NDJSON]: batchLineSchema },
    async handle(call) {
      checkWritable(call);
      return perform(call, undoBatch(await contextsFor(call), call.viewer, viaOf(call), call.parameter));
    },
  }),
];
