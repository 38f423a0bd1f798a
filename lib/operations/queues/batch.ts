import { toProblem } from '@/lib/kube/problem';
import type { BatchResult } from '@/lib/model/batch';
import type { Problem } from '@/lib/model/problem';
import type { RecordedAction } from '@/lib/model/vocabulary';
import type { QueueRequest } from './request';

/** A request, or why there can be none for this queue. */
export type BatchItem = QueueRequest | { id: string; cluster: string | undefined; problem: Problem };

export interface Batch {
  action: RecordedAction;
  items: BatchItem[];
}

export function keyOf(item: BatchItem): Pick<BatchResult, 'id' | 'cluster'> {
  return { id: item.id, cluster: 'problem' in item ? item.cluster : item.lens.cluster.name };
}

export function failed(item: BatchItem, error: unknown): BatchResult {
  const { impact, ...problem } = toProblem(error).toDocument();
  if (problem.code === 'internal' && 'lens' in item)
    item.lens.cluster.logger.error({ err: error }, 'an action failed');
  return { ...keyOf(item), outcome: 'failed', problem };
}
