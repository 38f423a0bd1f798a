import { toProblem } from '@/lib/kube/problem';
import type { BatchResult } from '@/lib/model/actions/batch';
import type { Problem } from '@/lib/model/common/problem';
import type { RecordedAction } from '@/lib/model/vocabulary';
import type { QueueRequest } from './request';

/** A request, or why there can be none for this queue. */
export type BatchItem = QueueRequest | { id: string; cluster: string | undefined; problem: Problem };

export interface Batch {
  action: RecordedAction;
  items: BatchItem[];
}

export function keyOf(item: BatchItem): Pick<BatchResult, 'id' | 'cluster'> {
  return { id: item.id, cluster: 'problem' in item ? item.cluster : item.context.cluster.name };
}

export function failed(item: BatchItem, error: unknown): BatchResult {
  const { impact, ...problem } = toProblem(error).toDocument();
  if (problem.code === 'internal' && 'context' in item)
    item.context.cluster.logger.error({ err: error }, 'an action failed');
  const outcome = problem.code === 'outcomeUnknown' ? 'unknown' : 'failed';
  return { ...keyOf(item), outcome, problem, record: problem.record };
}
