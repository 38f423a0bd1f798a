import { queueId } from '@/lib/model/queue-id';
import type { CheckUpDriver } from '../scheduler';
import { whyHalted } from './halt';
import { DEFAULT_QUEUE, QUEUE_PREFIX } from './resources';
import { descendantsOf, limitsFollowTree } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

export function checkUpDriver(world: VolcanoWorld): CheckUpDriver<VolcanoQueue> {
  return {
    defaultQueue: queueId({ prefix: QUEUE_PREFIX, name: DEFAULT_QUEUE }),
    obstacle(queue) {
      if (descendantsOf(world, queue).length > 0)
        return {
          status: 'failed',
          message: 'It has queues under it, and only a leaf of the tree takes jobs.',
        };
      const halted = whyHalted(world, () => false);
      return (
        halted && {
          status: limitsFollowTree(world) === 'yes' ? 'failed' : 'warning',
          message: halted.message,
        }
      );
    },
  };
}
