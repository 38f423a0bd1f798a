// An action with a time, or a delete that waits, becomes a QueueStop. Its preview is that of its harshest step.

import type { Viewer } from '@/lib/auth/viewer';
import type { Cluster } from '@/lib/cluster/cluster';
import { briefOf, firstAction, isOver, type StopRecord } from '@/lib/cluster/queue-stop';
import type { StopSpec } from '@/lib/cluster/queue-stop-definition';
import type { ActionAnswer, Outcome, Preview } from '@/lib/model/action';
import type { BatchAnswer, BatchResult } from '@/lib/model/batch';
import type { Notice } from '@/lib/model/common';
import { Problem } from '@/lib/model/problem';
import type { StopBrief, StopSelector } from '@/lib/model/stop';
import { isTimed, isTrouble, needsStop } from '@/lib/model/stop-vocabulary';
import { countAll, OPEN, sameSwitches } from '@/lib/model/vocabulary';
import { listed, plural } from '@/lib/model/words';
import type { Intent } from '@/lib/schedulers/plan';
import { warnIf } from '@/lib/schedulers/shared/planning';
import { type Lens, locate, type Located } from '@/lib/views/lens';
import { queueRow } from '@/lib/views/queues';
import { type Batch, type BatchItem, failed, survey } from './batch';
import { checkPlan } from './plan-token';
import { agreementOf, previewOf } from './prepare';
import type { ActionRunner, Order } from './runner';
import { specOf, type StopWish } from './stop-spec';
import { checkMayStop, storeStop } from './stop-store';

function harshestIntent(spec: StopSpec, { reason, consent }: Intent): Intent {
  return {
    action: spec.drainAt ? 'drain' : firstAction(spec),
    reason,
    consent,
    ifBusy: 'refuse',
    forStop: true,
  };
}

/** The steps that the preview does not plan. */
function checkOtherSteps({ source, queue }: Located, spec: StopSpec, others: ReadonlySet<string>): void {
  const refusal = source.driver.refusal(queue, spec.then === 'Delete' ? 'delete' : firstAction(spec));
  if (refusal && !refusal.redundant && !refusal.liftedBy?.every((id) => others.has(id)))
    throw new Problem('unavailable', refusal.reason);
}

function pinned(spec: StopSpec, targets: Located[]): StopSpec {
  if (targets.length === 0) return spec;
  const uids = Object.fromEntries(targets.map(({ queue }) => [queue.id, queue.uid]));
  return { ...spec, queues: Object.keys(uids).sort(), uids };
}

function stopWarnings({ cluster }: Lens, viewer: Viewer, spec: StopSpec, targets: Located[]): Notice[] {
  const stopped = targets.filter(
    ({ source, queue }) =>
      !sameSwitches(source.standing(queue).own, OPEN) && cluster.stops.covering(queue).length === 0,
  );
  return [
    ...warnIf(
      viewer.clientFor(cluster) === cluster.client,
      'mustBeRunning',
      `Sluice runs on your own machine, and must be running ${spec.then === 'Delete' ? 'until the queue is empty' : 'at these times'} to act, unless one is installed in the cluster too.`,
    ),
    ...warnIf(
      spec.start ?? spec.drainAt,
      'countedNow',
      'The figures are for the work that is there now. The stop acts on whatever is there at its time.',
    ),
    ...warnIf(
      spec.end && stopped.length,
      'staysStopped',
      `Already stopped, and so still stopped when this ends: ${listed(stopped.map(({ queue }) => queue.name))}.`,
    ),
  ];
}

function asStop(preview: Preview, spec: StopSpec, warnings: Notice[], summary: string): Preview {
  const deletes = spec.then === 'Delete';
  return {
    ...preview,
    summary: [
      spec.drainAt && 'Holds until the deadline, and then drains.',
      summary,
      deletes && 'Each queue is deleted once it is empty.',
    ]
      .filter(Boolean)
      .join(' '),
    destructive: preview.destructive || deletes,
    warnings: [...warnings, ...preview.warnings],
    commands: [],
  };
}

/** Undefined while there is more to wait for. */
function verdictOn(
  { stops, clock }: Cluster,
  { name }: StopRecord,
  id: string,
): 'done' | Problem | undefined {
  const stop = stops.get(name);
  const entry = stop?.entries.get(id);
  if (entry?.result === (stop?.spec.then === 'Delete' ? 'Deleted' : 'InEffect') && entry) return 'done';
  if (!stop || isOver(stop, clock.now()))
    return new Problem('changed', `The stop ${name} was ended meanwhile.`);
  if (!isTrouble(entry?.result)) return undefined;
  return new Problem(
    'noEffect',
    `The stop ${name} stands, but has not taken effect. ${entry?.message ?? ''}`.trim(),
    {
      steps: [`Create the stop ${name}`],
    },
  );
}

interface Made {
  stop: StopBrief;
  outcomeOf(id: string): Outcome;
}

/** Stores the stop, and follows it for as long as the caller will wait. A later start is not waited for. */
async function make(
  lens: Lens,
  viewer: Viewer,
  spec: StopSpec,
  wish: StopWish,
  signal?: AbortSignal,
): Promise<Made> {
  const { cluster } = lens;
  const { stop, fresh } = await storeStop(lens, viewer, spec, wish.dryRun ?? false);
  if (wish.dryRun) return { stop: briefOf(stop), outcomeOf: () => 'preview' };
  const waitMs = Date.parse(spec.start ?? '') > cluster.clock.now() ? 0 : (wish.waitSeconds ?? 0) * 1000;
  const decided = (): boolean => {
    const { status, entries } = cluster.stops.get(stop.name) ?? stop;
    return status.phase !== undefined && [...entries.keys()].every((id) => verdictOn(cluster, stop, id));
  };
  if (waitMs > 0) await cluster.until(decided, waitMs, signal);
  return {
    stop: briefOf(cluster.stops.get(stop.name) ?? stop),
    outcomeOf(id) {
      if (waitMs === 0) return fresh ? 'accepted' : 'unchanged';
      const verdict = verdictOn(cluster, stop, id);
      if (verdict instanceof Problem) throw verdict;
      return verdict ?? 'accepted';
    },
  };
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
  const { stop, outcomeOf } = await make(lens, viewer, spec, wish, signal);
  const outcome = outcomeOf(id);
  const row = queueRow(lens, located.source, id);
  const steps = outcome === 'unchanged' ? [] : [`Create the stop ${stop.name}`];
  return { ...preview, outcome, steps, stop, queue: row?.uid === located.queue.uid ? row : null };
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
  const { stop, outcomeOf } = await make(lens, viewer, spec, wish, signal);
  const settle = (result: BatchResult, index: number): BatchResult => {
    try {
      return result.outcome === 'failed' ? result : { ...result, outcome: outcomeOf(result.id) };
    } catch (error) {
      return failed(items[index] as BatchItem, error);
    }
  };
  return { ...asStop(preview, spec, warnings, summary), results: results.map(settle), stop };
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
