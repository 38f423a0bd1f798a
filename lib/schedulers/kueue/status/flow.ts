import type { Flow } from '@/lib/model/queues/tenant';
import type { KueueState } from '../state';
import type { KueueQueue } from '../types';

export function flowOf(schedulerState: KueueState, queue: KueueQueue): Flow {
  const { state } = schedulerState.queueStatus(queue);
  const marked = queue.own.closed || queue.inheritedMark !== undefined;
  const runsBacklog = (state === 'closing' || state === 'closed') && queue.active?.is !== false;
  const cyclic = schedulerState.cohorts.isCyclic(schedulerState.records.queue(queue.parent ?? '') ?? queue);
  return {
    // The mark refuses nothing without the policy, which may be there although Sluice cannot read it.
    accepts: marked && schedulerState.policyFault() ? null : !marked,
    starts: state === 'unknown' ? null : !cyclic && (state === 'open' || runsBacklog),
  };
}
