import type { Flow } from '@/lib/model/tenant';
import { haltingQueues } from './halt';
import { freezesBacklog, terminatesBacklog } from './release';
import { limitsFollowTree } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

export function flowOf(world: VolcanoWorld, queue: VolcanoQueue): Flow {
  const { state } = world.standing(queue);
  const accepts = queue.phase === 'Open' && !queue.notReady;
  if (state === 'draining' || state === 'drained') return { accepts, starts: false };
  if (accepts && haltingQueues(world).length > 0)
    return { accepts, starts: limitsFollowTree(world) === 'yes' ? false : null };
  if (accepts) return { accepts, starts: true };
  const fates = [freezesBacklog(world.release()), terminatesBacklog(world.release())];
  if (fates.includes('yes')) return { accepts, starts: false };
  return { accepts, starts: fates.every((fate) => fate === 'no') ? true : null };
}
