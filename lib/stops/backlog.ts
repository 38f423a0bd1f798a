// A delete that waits must let the waiting work run, which a closed queue does not on every scheduler.

import type { SourceRules } from '@/lib/cluster/source-parts';
import type { QueueRecord } from '@/lib/model/records';

type Subject = { source: SourceRules; queue: QueueRecord };

/** Whether the queue has to be open for now, and can be. Work can arrive just before a close, or lose a pod after it. */
export function staysOpenForBacklog({ source, queue }: Subject): boolean {
  const { actions } = source.driver;
  if (!actions.backlog?.(queue).length) return false;
  const refusal = actions.refusal(queue, 'open');
  return !refusal || refusal.redundant === true;
}

/** How many workloads wait in a queue that starts none of them. */
export function stuckBacklog({ source, queue }: Subject): number {
  if (source.driver.flow(queue).starts !== false) return 0;
  return source.driver.actions.backlog?.(queue).length ?? source.store.tally(queue.id).counts.pending;
}
