import { listed } from '@/lib/model/common/words';
import type { Switches } from '@/lib/model/vocabulary';
import type { Intent, Plan } from '@/lib/schedulers/plan';
import { unseenWrites } from '@/lib/schedulers/shared/planning';
import { QUEUES } from '../resources';
import type { VolcanoState } from '../state';
import { ownSwitches } from '../status/attribution';
import { lockedOutBy } from '../status/blockers';
import { shutParent } from '../tree';
import type { VolcanoQueue } from '../types';
import { planClose } from './close';
import { planDelete } from './delete';
import { planOpen } from './open';

const NO_COST = { affected: [], followers: [], warnings: [], offers: [] };

/** Drops the other managers' entries from `managedFields`. The status itself is left as it is. */
function planRepair(schedulerState: VolcanoState, queue: VolcanoQueue): Plan {
  const managers = listed(lockedOutBy(schedulerState, queue));
  const patch = queue.stateOwners.toReversed().flatMap(({ manager, index }) => [
    { op: 'test', path: `/metadata/managedFields/${index}/manager`, value: manager },
    { op: 'remove', path: `/metadata/managedFields/${index}` },
  ]);
  return {
    ...NO_COST,
    target: ownSwitches(schedulerState, queue),
    summary: `Takes the queue's state from ${managers} and gives it back to Volcano. No work is touched.`,
    stages: [
      {
        description: `Remove ${managers} from the managers of ${queue.name}`,
        writes: [{ verb: 'patch', resource: QUEUES, address: queue, uid: queue.uid, patch }],
        remaining: unseenWrites(schedulerState.records, [queue]),
      },
    ],
  };
}

function planRestore(
  schedulerState: VolcanoState,
  queue: VolcanoQueue,
  intent: Intent,
  target: Switches,
): Plan {
  if (target.stop === 'drain') return planClose(schedulerState, queue, intent, true);
  if (!target.closed && !shutParent(schedulerState, queue)) return planOpen(schedulerState, queue);
  if (!queue.own.closed && target.closed) return planClose(schedulerState, queue, intent, false);
  return {
    ...NO_COST,
    target: { ...ownSwitches(schedulerState, queue), stop: 'none' },
    summary: 'The queue stays closed, so any jobs that a drain aborted are resumed when it is next opened.',
    stages: [],
  };
}

export function planFor(schedulerState: VolcanoState, queue: VolcanoQueue, intent: Intent): Plan {
  switch (intent.action) {
    case 'open':
      return planOpen(schedulerState, queue);
    case 'close':
    case 'drain':
      return planClose(schedulerState, queue, intent, intent.action === 'drain');
    case 'delete':
      return planDelete(schedulerState, queue, intent);
    case 'repair':
      return planRepair(schedulerState, queue);
    case 'restore':
      return planRestore(
        schedulerState,
        queue,
        intent,
        intent.restoreTo ?? ownSwitches(schedulerState, queue),
      );
    case 'hold':
      throw new Error('Volcano has no hold to plan');
  }
}
