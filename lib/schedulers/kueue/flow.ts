import type { Flow } from '@/lib/model/tenant';
import type { KueueQueue, KueueWorld } from './types';

export function flowOf(world: KueueWorld, queue: KueueQueue): Flow {
  const { state } = world.standing(queue);
  const marked = queue.own.closed || queue.inheritedMark !== undefined;
  const runsBacklog = (state === 'closing' || state === 'closed') && queue.active?.is !== false;
  const cyclic = world.cohorts.isCyclic(world.records.queue(queue.parent ?? '') ?? queue);
  return {
    // The mark refuses nothing without the policy, which may be there although Sluice cannot read it.
    accepts: marked && world.policyFault() ? null : !marked,
    starts: state === 'unknown' ? null : !cyclic && (state === 'open' || runsBacklog),
  };
}
