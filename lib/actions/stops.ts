// An action with a time, or a delete that waits, becomes a QueueStop.

import type { Viewer } from '@/lib/auth/viewer';
import { firstAction } from '@/lib/cluster/queue-stop';
import type { StopSpec } from '@/lib/cluster/queue-stop-definition';
import type { ActionAnswer } from '@/lib/model/action';
import type { BatchAnswer, BatchResult } from '@/lib/model/batch';
import { Problem } from '@/lib/model/problem';
import type { StopSelector } from '@/lib/model/stop';
import { isTimed, needsStop } from '@/lib/model/stop-vocabulary';
import { countAll } from '@/lib/model/vocabulary';
import { plural } from '@/lib/model/words';
import { type Lens, locate, type Located } from '@/lib/views/lens';
import { queueRow } from '@/lib/views/queues';
import { type Batch, type BatchItem, failed } from './batch';
import { survey } from './batch-preview';
import { checkPlan } from './plan-token';
import { agreementOf, previewOf } from './prepare';
import type { ActionRunner, Order } from './runner';
import { storeAndFollow } from './stop-follow';
import { asStop, checkOtherSteps, harshestIntent, stopWarnings } from './stop-preview';
import { specOf, type StopWish } from './stop-spec';
import { checkMayStop } from './stop-store';

function pinned(spec: StopSpec, targets: Located[]): StopSpec {
  if (targets.length === 0) return spec;
  const uids = Object.fromEntries(targets.map(({ queue }) => [queue.id, queue.uid]));
  return { ...spec, queues: Object.keys(uids).sort(), uids };
}

async function stopQueue(
  runner: ActionRunner,
  order: Order,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<ActionAnswer> {
  const { lens, viewer, id } = order;
  const times = specOf(wish, lens.cluster.clock.now());
  const prepared = runner.prepare({ ...order, intent: harshestIntent(times, order.intent) });
  const { located } = prepared;
  const spec = pinned(times, [located]);
  checkOtherSteps(located, spec, new Set());
  await checkMayStop(lens, viewer, spec);
  if (order.agreed && !wish.dryRun) checkPlan(order.agreed, agreementOf(prepared));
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
  const row = queueRow(lens, located.source, id);
  const steps = outcome === 'unchanged' ? [] : [`Create the stop ${stop.name}`];
  return { ...preview, commands, outcome, steps, stop, queue: row?.uid === located.queue.uid ? row : null };
}

function isEmpty({ source, queue }: Located): boolean {
  return source.world.workIsCertain() && countAll(source.store.tally(queue.id).counts) === 0;
}

/** Previews or takes one action, by a stop where it has to be. */
export async function actOrStop(
  runner: ActionRunner,
  order: Order,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<ActionAnswer> {
  // An empty queue has nothing to wait for, so its delete needs nothing installed.
  const direct = !needsStop(wish) || (!isTimed(wish) && isEmpty(locate(order.lens, order.id)));
  if (!direct) return stopQueue(runner, order, wish, signal);
  const now: Order =
    wish.ifBusy === 'wait' ? { ...order, intent: { ...order.intent, ifBusy: 'refuse' } } : order;
  if (wish.dryRun) return runner.preview(now);
  return (await runner.start(now)).answer((wish.waitSeconds ?? 0) * 1000, signal);
}

export interface StopOrder {
  lens: Lens;
  viewer: Viewer;
  /** The queues named, and those that the selector matches now. */
  items: BatchItem[];
  /** With one, `items` are for the preview only. */
  selector?: StopSelector | undefined;
}

/** One stop for all the queues that can have it. Each of the others is a failed result. */
export async function createStop(
  runner: ActionRunner,
  { lens, viewer, items, selector }: StopOrder,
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
  const { preview, agreement, results } = await survey(
    runner,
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
  runner: ActionRunner,
  { items }: Batch,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<BatchAnswer> {
  const orders = items.filter((item): item is Order => !('problem' in item));
  const [first] = orders;
  if (!first) throw (items[0] as Extract<BatchItem, { problem: Problem }>).problem;
  if (orders.some(({ lens }) => lens.cluster !== first.lens.cluster))
    throw new Problem('ambiguousCluster', 'A stop covers the queues of one cluster. Make one for each.');
  return createStop(runner, { lens: first.lens, viewer: first.viewer, items }, wish, signal);
}
