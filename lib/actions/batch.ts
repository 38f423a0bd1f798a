import { toProblem } from '@/lib/kube/problem';
import type { BatchResult } from '@/lib/model/batch';
import type { Problem } from '@/lib/model/problem';
import type { RecordedAction } from '@/lib/model/vocabulary';
import type { Order } from './runner';

/** An order, or why there can be none for this queue. */
export type BatchItem = Order | { id: string; cluster: string | undefined; problem: Problem };

export interface Batch {
  action: RecordedAction;
  items: BatchItem[];
}

export const CONCURRENT_QUEUES = 8;

export function keyOf(item: BatchItem): Pick<BatchResult, 'id' | 'cluster'> {
  return { id: item.id, cluster: 'problem' in item ? item.cluster : item.lens.cluster.name };
}

export function failed(item: BatchItem, error: unknown): BatchResult {
  const { impact, ...problem } = toProblem(error).toDocument();
  if (problem.code === 'internal' && 'lens' in item)
    item.lens.cluster.logger.error({ err: error }, 'an action failed');
  return { ...keyOf(item), outcome: 'failed', problem };
}
