import { queueId } from '@/lib/model/queue-id';
import type { CheckUpDriver } from '../scheduler';
import { DEFAULT_QUEUE, QUEUE_PREFIX } from './resources';
import { descendantsOf } from './tree';
import type { VolcanoQueue, VolcanoWorld } from './types';

export function checkUpDriver(world: VolcanoWorld): CheckUpDriver<VolcanoQueue> {
  return {
    defaultQueue: queueId({ prefix: QUEUE_PREFIX, name: DEFAULT_QUEUE }),
    obstacle: (queue) =>
      descendantsOf(world, queue).length > 0
        ? { status: 'failed', message: 'It has queues under it, and only a leaf of the tree takes jobs.' }
        : undefined,
  };
}
