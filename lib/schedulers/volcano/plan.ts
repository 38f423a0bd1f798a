import type { Switches } from '@/lib/model/vocabulary';
import { listed } from '@/lib/model/words';
import type { Intent, Plan } from '../plan';
import { unseenWrites } from '../shared/planning';
import { ownSwitches } from './attribution';
import { lockedOutBy } from './blockers';
import { planClose } from './plan-close';
import { planDelete } from './plan-delete';
import { planOpen } from './plan-open';
import { QUEUES } from './resources';
import { shutParent } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

const NO_COST = { affected: [], followers: [], warnings: [], offers: [] };

/** Drops the other managers' entries from `managedFields`. The status itself is left as it is. */
function planRepair(world: VolcanoWorld, queue: VolcanoQueue): Plan {
  const managers = listed(lockedOutBy(world, queue));
  const patch = queue.stateOwners.toReversed().flatMap(({ manager, index }) => [
    { op: 'test', path: `/metadata/managedFields/${index}/manager`, value: manager },
    { op: 'remove', path: `/metadata/managedFields/${index}` },
  ]);
  return {
    ...NO_COST,
    target: ownSwitches(world, queue),
    summary: `Takes the queue's state from ${managers} and gives it back to Volcano. No work is touched.`,
    stages: [
      {
        description: `Remove ${managers} from the managers of ${queue.name}`,
        writes: [{ verb: 'patch', resource: QUEUES, address: queue, uid: queue.uid, patch }],
        remaining: unseenWrites(world.records, [queue]),
      },
    ],
  };
}

function planRestore(world: VolcanoWorld, queue: VolcanoQueue, intent: Intent, target: Switches): Plan {
  if (target.stop === 'drain') return planClose(world, queue, intent, true);
  if (!target.closed && !shutParent(world, queue)) return planOpen(world, queue);
  if (!queue.own.closed && target.closed) return planClose(world, queue, intent, false);
  return {
    ...NO_COST,
    target: { ...ownSwitches(world, queue), stop: 'none' },
    summary: 'The queue stays closed, so any jobs that a drain aborted are resumed when it is next opened.',
    stages: [],
  };
}

export function planFor(world: VolcanoWorld, queue: VolcanoQueue, intent: Intent): Plan {
  switch (intent.action) {
    case 'open':
      return planOpen(world, queue);
    case 'close':
    case 'drain':
      return planClose(world, queue, intent, intent.action === 'drain');
    case 'delete':
      return planDelete(world, queue, intent);
    case 'repair':
      return planRepair(world, queue);
    case 'restore':
      return planRestore(world, queue, intent, intent.restoreTo ?? ownSwitches(world, queue));
    case 'hold':
      throw new Error('Volcano has no hold to plan');
  }
}
