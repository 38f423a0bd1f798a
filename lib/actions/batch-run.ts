import pLimit from 'p-limit';
import type { BatchAnswer, BatchResult } from '@/lib/model/batch';
import { type Batch, type BatchItem, CONCURRENT_QUEUES, failed, keyOf } from './batch';
import { survey } from './batch-preview';
import { checkPlan } from './plan-token';
import type { ActionRunner } from './runner';

/** Parents go first, as their children may follow by themselves. A delete needs the children gone first. */
function waves({ action, items }: Batch): BatchItem[][] {
  const depthOf = (item: BatchItem): number =>
    'problem' in item ? 0 : (item.lens.cluster.sourceOf(item.id)?.store.ancestors(item.id).length ?? 0);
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

/** One queue's failure never stops the others, and neither does a caller who goes away. */
export async function runBatch(runner: ActionRunner, batch: Batch, run: BatchRun): Promise<BatchAnswer> {
  const { preview, agreement } = await survey(runner, batch, false);
  if (run.agreed) checkPlan(run.agreed, agreement);
  run.onStart();
  const limit = pLimit(CONCURRENT_QUEUES);
  const results = new Map<BatchItem, Promise<BatchResult>>();
  let deadline: number | undefined;

  for (const wave of waves(batch)) {
    const settling = wave.map(async (item) => {
      const starting = limit(async () => {
        if ('problem' in item) throw item.problem;
        deadline ??= item.lens.cluster.clock.now() + run.waitMs;
        const order = { ...item, batch: run.id, mayCancel: agreement.cancels };
        return { started: await runner.start(order), clock: item.lens.cluster.clock };
      });
      const settled = starting.then(async (one) => (await one.started.settled, one));
      const result = settled
        .then(({ started, clock }) =>
          started.answer(run.waitMs && Math.max(1, (deadline ?? 0) - clock.now()), run.signal),
        )
        .then(
          ({ outcome, manifest }) => ({ ...keyOf(item), outcome, manifest }),
          (error: unknown) => failed(item, error),
        );
      results.set(item, result);
      void result.then(run.onResult);
      await settled.catch(() => undefined);
    });
    await Promise.all(settling);
  }
  return {
    ...preview,
    batch: run.id,
    results: await Promise.all(batch.items.flatMap((item) => results.get(item) ?? [])),
  };
}
