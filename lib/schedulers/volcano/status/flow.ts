import type { Flow } from '@/lib/model/queues/tenant';
import { freezesBacklog, terminatesBacklog } from '../release';
import type { VolcanoState } from '../state';
import { limitsFollowTree } from '../tree';
import type { VolcanoQueue } from '../types';
import { haltingQueues } from './halt';

export function flowOf(schedulerState: VolcanoState, queue: VolcanoQueue): Flow {
  const { state } = schedulerState.queueStatus(queue);
  const accepts = queue.phase === 'Open' && !queue.notReady;
  if (state === 'draining' || state === 'drained') return { accepts, starts: false };
  if (accepts && haltingQueues(schedulerState).length > 0)
    return { accepts, starts: limitsFollowTree(schedulerState) === 'yes' ? false : null };
  if (accepts) return { accepts, starts: true };
  const fates = [freezesBacklog(schedulerState.release()), terminatesBacklog(schedulerState.release())];
  if (fates.includes('yes')) return { accepts, starts: false };
  return { accepts, starts: fates.every((fate) => fate === 'no') ? true : null };
}
