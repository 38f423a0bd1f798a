// An action with a time, or a delete that waits, becomes a QueueStop.

import type { Viewer } from '@/lib/auth/viewer';
import type { Preview } from '@/lib/model/actions/action';
import type { BatchAnswer, BatchResult } from '@/lib/model/actions/batch';
import { Problem } from '@/lib/model/common/problem';
import { plural } from '@/lib/model/common/words';
import type { StopSelector } from '@/lib/model/stops/stop';
import { isTimed, needsStop } from '@/lib/model/stops/vocabulary';
import { countAll } from '@/lib/model/vocabulary';
import type { Engine } from '@/lib/operations/engine';
import { previewQueueAction, type QueueAnswer, takeQueueAction } from '@/lib/operations/queues';
import { type Batch, type BatchItem, failed } from '@/lib/operations/queues/batch';
import { planBatch } from '@/lib/operations/queues/batch-preview';
import { checkPlan } from '@/lib/operations/queues/plan-token';
import { planDigestOf, prepare, type Prepared, previewOf } from '@/lib/operations/queues/prepare';
import type { QueueRequest } from '@/lib/operations/queues/request';
import type { StopSpec } from '@/lib/stops/resource/definition';
import { firstAction } from '@/lib/stops/resource/record';
import { locate, type Located, type ViewerContext } from '@/lib/viewer/context';
import { storeAndFollow } from './follow';
import { asStop, checkOtherSteps, harshestIntent, stopWarnings } from './preview';
import { specOf, type StopRequest } from './spec';
import { checkMayStop } from './store';

function pinned(spec: StopSpec, targets: Located[]): StopSpec {
  if (targets.length === 0) return spec;
  const uids = Object.fromEntries(targets.map(({ queue }) => [queue.id, queue.uid]));
  return { ...spec, queues: Object.keys(uids).sort(), uids };
}

/** For a queue that is now as the stop will have it. By the stop's start, or its end, it may not have been. */
function summaryOnStopped({ plan, impact }: Prepared, { start, end, then }: StopSpec): string {
  if (start && impact) return plan.summary;
  if (then === 'Delete') return 'The queue is closed already.';
  return `The queue is stopped already. This keeps it so ${end ? 'at least until its end' : 'until the stop is ended'}.`;
}

async function stopQueue(
  request: QueueRequest,
  stopRequest: StopRequest,
  signal?: AbortSignal,
): Promise<QueueAnswer> {
  const { context, viewer, id } = request;
  const times = specOf(stopRequest, context.cluster.clock.now());
  const prepared = prepare({ ...request, intent: harshestIntent(times, request.intent) });
  const { located } = prepared;
  const spec = pinned(times, [located]);
  checkOtherSteps(located, spec, new Set());
  await checkMayStop(context, viewer, spec);
  if (request.agreed && !stopRequest.dryRun) checkPlan(request.agreed, planDigestOf(prepared));
  const warnings = stopWarnings(context, viewer, spec, [located]);
  const now = previewOf(prepared);
  const preview = asStop(
    now,
    spec,
    warnings,
    prepared.needless ? summaryOnStopped(prepared, spec) : now.summary,
  );
  const { stop, commands, outcomeOf } = await storeAndFollow(context, viewer, spec, stopRequest, signal);
  const outcome = outcomeOf(id);
  const steps = outcome === 'unchanged' ? [] : [`Create the stop ${stop.name}`];
  return { ...preview, commands, outcome, steps, stop, queueUid: located.queue.uid };
}

function isEmpty({ source, queue }: Located): boolean {
  return source.schedulerState.workIsCertain() && countAll(source.store.tally(queue.id).counts) === 0;
}

/** Previews or takes one action, through a QueueStop if it needs one. */
export async function actOrStop(
  engine: Engine,
  request: QueueRequest,
  stopRequest: StopRequest,
  signal?: AbortSignal,
): Promise<QueueAnswer> {
  // An empty queue has nothing to wait for, so its delete needs nothing installed.
  const direct =
    !needsStop(stopRequest) || (!isTimed(stopRequest) && isEmpty(locate(request.context, request.id)));
  if (!direct) return stopQueue(request, stopRequest, signal);
  const now: QueueRequest =
    stopRequest.ifBusy === 'wait' ? { ...request, intent: { ...request.intent, ifBusy: 'refuse' } } : request;
  if (stopRequest.dryRun) return previewQueueAction(engine, now);
  return takeQueueAction(engine, now, (stopRequest.waitSeconds ?? 0) * 1000, signal);
}

export interface StopTargets {
  context: ViewerContext;
  viewer: Viewer;
  /** The queues named, and those that the selector matches now. */
  items: BatchItem[];
  /** With a selector, `items` are for the preview only. */
  selector?: StopSelector | undefined;
}

interface PlannedStop {
  preview: Preview;
  results: BatchResult[];
  /** Undefined if no queue can have the stop. */
  spec?: StopSpec;
}

/** Checks the rights, and the harm against `agreed`. `stored` is the UID of a stop that this one replaces. */
export async function planStop(
  engine: Engine,
  { context, viewer, items, selector }: StopTargets,
  times: StopSpec,
  { agreed, stored }: { agreed: string | undefined; stored?: string | undefined },
): Promise<PlannedStop> {
  const ids = new Set(items.map(({ id }) => id));
  const checked = items.map((item): BatchItem => {
    if ('problem' in item) return item;
    try {
      checkOtherSteps(locate(context, item.id), times, ids);
      return { ...item, intent: harshestIntent(times, item.intent) };
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return { id: item.id, cluster: context.cluster.name, problem: error };
    }
  });
  const { preview, planDigest, results } = await planBatch(
    engine,
    { action: firstAction(times), items: checked },
    false,
  );
  const targets = results.filter(({ outcome }) => outcome !== 'failed').map(({ id }) => locate(context, id));
  if (targets.length === 0 && !selector) return { preview, results };

  const spec = selector ? { ...times, selector } : pinned(times, targets);
  await checkMayStop(context, viewer, spec);
  if (agreed) checkPlan(agreed, planDigest);
  const warnings = stopWarnings(context, viewer, spec, targets, stored);
  const left = results.length - targets.length;
  const summary = `Stops ${plural(targets.length, 'queue')}${left > 0 ? `; ${left} cannot be stopped` : ''}.`;
  return { preview: asStop(preview, spec, warnings, summary), results, spec };
}

/** One stop for all the queues that can have it. Each of the others is a failed result. */
export async function createStop(
  engine: Engine,
  targets: StopTargets,
  stopRequest: StopRequest,
  signal?: AbortSignal,
): Promise<BatchAnswer> {
  const { context, viewer, items } = targets;
  const times = specOf(stopRequest, context.cluster.clock.now());
  const agreed = stopRequest.dryRun ? undefined : (stopRequest.plan ?? undefined);
  const { preview, results, spec } = await planStop(engine, targets, times, { agreed });
  if (!spec) return { ...preview, results };
  const { stop, commands, outcomeOf } = await storeAndFollow(context, viewer, spec, stopRequest, signal);
  const settle = (result: BatchResult, index: number): BatchResult => {
    try {
      return result.outcome === 'failed' ? result : { ...result, outcome: outcomeOf(result.id) };
    } catch (error) {
      return failed(items[index] as BatchItem, error);
    }
  };
  return { ...preview, commands, results: results.map(settle), stop };
}

/** A batch with a time. A stop lives in one cluster. */
export async function stopQueues(
  engine: Engine,
  { items }: Batch,
  stopRequest: StopRequest,
  signal?: AbortSignal,
): Promise<BatchAnswer> {
  const requests = items.filter((item): item is QueueRequest => !('problem' in item));
  const [first] = requests;
  if (!first) throw (items[0] as Extract<BatchItem, { problem: Problem }>).problem;
  if (requests.some(({ context }) => context.cluster !== first.context.cluster))
    throw new Problem('ambiguousCluster', 'A stop covers the queues of one cluster. Make one for each.');
  return createStop(engine, { context: first.context, viewer: first.viewer, items }, stopRequest, signal);
}
