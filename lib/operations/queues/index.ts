// An action on one queue, previewed or taken.

import type { ActionAnswer } from '@/lib/model/actions/action';
import type { Engine } from '../engine';
import { logIfRefused } from './announce';
import { dryRun, manifestOf, queueTarget } from './planner';
import { prepare, previewOf } from './prepare';
import type { QueueRequest } from './request';

/** The route adds the queue's row, if the queue of this UID is still there. */
export type QueueAnswer = Omit<ActionAnswer, 'queue'> & { queueUid: string };

async function preview(engine: Engine, request: QueueRequest): Promise<QueueAnswer> {
  await request.context.cluster.ownersListed();
  const prepared = prepare(request);
  await dryRun(engine, request, prepared);
  return {
    outcome: 'preview',
    ...previewOf(prepared),
    steps: prepared.plan.stages.map(({ description }) => description),
    manifest: await manifestOf(request, prepared),
    queueUid: prepared.located.queue.uid,
  };
}

/** The console and the command preview first, so this is where their users are refused. */
export function previewQueueAction(engine: Engine, request: QueueRequest): Promise<QueueAnswer> {
  return logIfRefused(request, preview(engine, request));
}

export async function takeQueueAction(
  engine: Engine,
  request: QueueRequest,
  waitMs: number,
  signal?: AbortSignal,
): Promise<QueueAnswer> {
  const attempt = await engine.start(await queueTarget(engine, request));
  const result = await attempt.result(waitMs, signal);
  const { prepared, manifest } = attempt.change;
  return {
    ...result,
    ...previewOf(prepared),
    manifest: result.record && manifest,
    queueUid: prepared.located.queue.uid,
  };
}
