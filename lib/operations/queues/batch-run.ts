import type { Cluster } from '@/lib/cluster/cluster';
import type { Doubt } from '../doubt';
import { CONCURRENT_TARGETS } from '../run';
import type { BatchAnswer, BatchResult } from '@/lib/model/actions/batch';
import { Problem } from '@/lib/model/common/problem';
import type { Engine } from '../engine';
import { SHUTDOWN_MESSAGE } from '../execution';
import { type Batch, type BatchItem, failed, keyOf } from './batch';
import { planBatch } from './batch-preview';
import { checkPlan } from './plan-token';
import { queueTarget } from './planner';

/** Parents go first, as their children may follow by themselves. A delete needs the children gone first. */
function wavesOf({ action, items }: Batch): BatchItem[][] {
  const depthOf = (item: BatchItem): number =>
    'problem' in item ? 0 : (item.context.cluster.sourceOf(item.id)?.store.ancestors(item.id).length ?? 0);
  const depths = items.map(depthOf);
  const order = [...new Set(depths)].sort((a, b) => (action === 'delete' ? b - a : a - b));
  return order.map((depth) => items.filter((_, index) => depths[index] === depth));
}

export interface BatchRun {
  id: string;
  agreed: string | undefined;
  waitMs: number;
  signal: AbortSignal;
  /** The batch has passed its checks, and nothing has been changed yet. */
  onStart(): void;
  onResult(result: BatchResult): void;
}

/** A caller who goes away does not stop it. */
export async function runBatch(engine: Engine, batch: Batch, options: BatchRun): Promise<BatchAnswer> {
  const { id, agreed, waitMs, signal } = options;
  const { preview, planDigest } = await planBatch(engine, batch, false);
  if (agreed) checkPlan(agreed, planDigest);
  options.onStart();
  const results = new Map<BatchItem, BatchResult>();
  const doubts: { cluster: Cluster; doubt: Doubt }[] = [];
  let deadline: number | undefined;

  const run = await engine.run({
    waves: wavesOf(batch),
    targetOf(item) {
      if ('problem' in item) throw item.problem;
      const unanswered = doubts.filter(
        ({ cluster, doubt }) => cluster === item.context.cluster && doubt.stands,
      );
      if (unanswered.length >= CONCURRENT_TARGETS)
        throw new Problem('clusterTimeout', 'It was not started, because the API server does not answer.');
      deadline ??= item.context.cluster.clock.now() + waitMs;
      return queueTarget(engine, { ...item, batch: id, mayCancel: planDigest.cancels });
    },
    async collect(item, starting) {
      const result = await starting
        .then(async (attempt): Promise<BatchResult> => {
          const {
            doubt,
            change: { prepared, manifest },
          } = attempt;
          await Promise.race([attempt.settled, doubt.raised]);
          if (doubt.stands) doubts.push({ cluster: prepared.located.cluster, doubt });
          const leftMs = waitMs && Math.max(1, (deadline ?? 0) - prepared.located.cluster.clock.now());
          const { outcome, record } = await attempt.result(leftMs, signal);
          return { ...keyOf(item), outcome, record, manifest: record && manifest };
        })
        .catch((error: unknown) => failed(item, error));
      results.set(item, result);
      options.onResult(result);
    },
  });
  await run.ended;
  const notStarted = new Problem('notReady', SHUTDOWN_MESSAGE);
  return {
    ...preview,
    batch: id,
    results: batch.items.map((item) => results.get(item) ?? failed(item, notStarted)),
  };
}
