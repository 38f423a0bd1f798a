import { isService } from '@/lib/schedulers/shared/owners';
import { unfinishedWork } from '@/lib/schedulers/shared/planning';
import { hasNoPodPlaced } from '../read/work';
import { freezesBacklog, terminatesBacklog } from '../release';
import type { VolcanoState } from '../state';
import { isLeftover } from '../status/leftovers';
import type { VolcanoQueue, VolcanoWork } from '../types';

/** The work that a close would freeze or terminate. What never ends by itself is left out: waiting would not help. */
export function backlogOf(schedulerState: VolcanoState, queue: VolcanoQueue): VolcanoWork[] {
  const freezes = freezesBacklog(schedulerState.release()) !== 'no';
  const terminates = terminatesBacklog(schedulerState.release()) !== 'no';
  return unfinishedWork(schedulerState.records, [queue]).filter((work) => {
    const { state, vcjob, holding } = work;
    if (state === 'suspended' || isService(work) || isLeftover(work, schedulerState.now())) return false;
    const awaitsNodes = hasNoPodPlaced(work) || Object.keys(holding?.unplaced ?? {}).length > 0;
    const awaitsPods = vcjob !== undefined && (state === 'pending' || vcjob.phase === 'Pending');
    return (freezes && awaitsNodes) || (terminates && awaitsPods);
  });
}
