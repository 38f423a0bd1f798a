// An action with a time, or a delete that waits, becomes a QueueStop.

import type { Viewer } from '@/lib/auth/viewer';
import { firstAction } from '@/lib/cluster/queue-stop';
import type { StopSpec } from '@/lib/cluster/queue-stop-definition';
import type { BatchAnswer, BatchResult } from '@/lib/model/batch';
import { Problem } from '@/lib/model/problem';
import type { StopSelector } from '@/lib/model/stop';
import { isTimed, needsStop } from '@/lib/model/stop-vocabulary';
import { countAll } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import { type Lens, locate, type Located } from '@/lib/views/lens';
import { type Batch, type BatchItem, failed } from '@/lib/operations/queues/batch';
import { planBatch } from '@/lib/operations/queues/batch-preview';
import { checkPlan } from '@/lib/operations/queues/plan-token';
import { agreementOf, prepare, previewOf } from '@/lib/operations/queues/prepare';
import type { Engine } from '@/lib/operations/engine';
import { previewQueueAction, type QueueAnswer, takeQueueAction } from '@/lib/operations/queues';
import type { QueueRequest } from '@/lib/operations/queues/request';
import { storeAndFollow } from './follow';
import { asStop, checkOtherSteps, harshestIntent, stopWarnings } from './preview';
import { specOf, type StopWish } from './spec';
import { checkMayStop } from './store';

function pinned(spec: StopSpec, targets: Located[]): StopSpec {
  if (targets.length === 0) return spec;
  const uids = Object.fromEntries(targets.map(({ queue }) => [queue.id, queue.uid]));
  return { ...spec, queues: Object.keys(uids).sort(), uids };
}

async function stopQueue(request: QueueRequest, wish: StopWish, signal?: AbortSignal): Promise<QueueAnswer> {
  const { lens, viewer, id } = request;
  const times = specOf(wish, lens.cluster.clock.now());
  const prepared = prepare({ ...request, intent: harshestIntent(times, request.intent) });
  const { located } = prepared;
  const spec = pinned(times, [located]);
  checkOtherSteps(located, spec, new Set());
  await checkMayStop(lens, viewer, spec);
  if (request.agreed && !wish.dryRun) checkPlan(request.agreed, agreementOf(prepared));
  const warnings = stopWarnings(lens, viewer, spec, [located]);
  const now = previewOf(prepared);
  const preview = asStop(
    now,
    spec,
    warnings,
    prepared.needless ? 'Keeps the queue as it is now.' : now.summary,
  );
  const { stop, commands, outcomeOf } = await storeAndFollow(lens, viewer, spec, wish, signal);
  const outcome = outcomeOf(id);
  const steps = outcome === 'unchanged' ? [] : [`Create the stop ${stop.name}`];
  return { ...preview, commands, outcome, steps, stop, queueUid: located.queue.uid };
}

function isEmpty({ source, queue }: Located): boolean {
  return source.world.workIsCertain() && countAll(source.store.tally(queue.id).counts) === 0;
}

/** Previews or takes one action, by a stop where it has to be. */
export async function actOrStop(
  engine: Engine,
  request: QueueRequest,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<QueueAnswer> {
  // An empty queue has nothing to wait for, so its delete needs nothing installed.
  const direct = !needsStop(wish) || (!isTimed(wish) && isEmpty(locate(request.lens, request.id)));
  if (!direct) return stopQueue(request, wish, signal);
  const now: QueueRequest =
    wish.ifBusy === 'wait' ? { ...request, intent: { ...request.intent, ifBusy: 'refuse' } } : request;
  if (wish.dryRun) return previewQueueAction(engine, now);
  return takeQueueAction(engine, now, (wish.waitSeconds ?? 0) * 1000, signal);
}

export interface StopTargets {
  lens: Lens;
  viewer: Viewer;
  /** The queues named, and those that the selector matches now. */
  items: BatchItem[];
  /** With one, `items` are for the preview only. */
  selector?: StopSelector | undefined;
}

/** One stop for all the queues that can have it. Each of the others is a failed result. */
export async function createStop(
  engine: Engine,
  { lens, viewer, items, selector }: StopTargets,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<BatchAnswer> {
  const times = specOf(wish, lens.cluster.clock.now());
  const ids = new Set(items.map(({ id }) => id));
  const checked = items.map((item): BatchItem => {
    if ('problem' in item) return item;
    try {
      checkOtherSteps(locate(lens, item.id), times, ids);
      return { ...item, intent: harshestIntent(times, item.intent) };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { id: item.id, cluster: lens.cluster.name, problem: error };
    }
  });
  const { preview, agreement, results } = await planBatch(
    engine,
    { action: firstAction(times), items: checked },
    false,
  );
  const targets = results.filter(({ outcome }) => outcome !== 'failed').map(({ id }) => locate(lens, id));
  if (targets.length === 0 && !selector) return { ...preview, results };

  const spec = selector ? { ...times, selector } : pinned(times, targets);
  await checkMayStop(lens, viewer, spec);
  if (wish.plan && !wish.dryRun) checkPlan(wish.plan, agreement);
  const warnings = stopWarnings(lens, viewer, spec, targets);
  const left = results.length - targets.length;
  const summary = `Stops ${plural(targets.length, 'queue')}${left > 0 ? `; ${left} cannot be stopped` : ''}.`;
  const { stop, commands, outcomeOf } = await storeAndFollow(lens, viewer, spec, wish, signal);
  const settle = (result: BatchResult, index: number): BatchResult => {
    try {
      return result.outcome === 'failed' ? result : { ...result, outcome: outcomeOf(result.id) };
    } catch (error) {
      return failed(items[index] as BatchItem, error);
    }
  };
  return { ...asStop(preview, spec, warnings, summary), commands, results: results.map(settle), stop };
}

/** A batch with a time. A stop lives in one cluster. */
export async function stopQueues(
  engine: Engine,
  { items }: Batch,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<BatchAnswer> {
  const requests = items.filter((item): item is QueueRequest => !('problem' in item));
  const [first] = requests;
  if (!first) throw (items[0] as Extract<BatchItem, { problem: Problem }>).problem;
  if (requests.some(({ lens }) => lens.cluster !== first.lens.cluster))
    throw new Problem('ambiguousCluster', 'A stop covers the queues of one cluster. Make one for each.');
  return createStop(engine, { lens: first.lens, viewer: first.viewer, items }, wish, signal);
}
