import { queueId } from '@/lib/model/queues/queue-id';
import type { DoctorDriver } from '@/lib/schedulers/scheduler';
import { DEFAULT_QUEUE, QUEUE_PREFIX } from '../resources';
import type { VolcanoState } from '../state';
import { descendantsOf, limitsFollowTree } from '../tree';
import type { VolcanoQueue } from '../types';
import { whyHalted } from './halt';

export function doctorDriver(schedulerState: VolcanoState): DoctorDriver<VolcanoQueue> {
  return {
    defaultQueue: queueId({ prefix: QUEUE_PREFIX, name: DEFAULT_QUEUE }),
    obstacle(queue) {
      if (descendantsOf(schedulerState, queue).length > 0)
        return {
          status: 'failed',
          message: 'It has queues under it, and only a leaf of the tree takes jobs.',
        };
      const halted = whyHalted(schedulerState, () => false);
      return (
        halted && {
          status: limitsFollowTree(schedulerState) === 'yes' ? 'failed' : 'warning',
          message: halted.message,
        }
      );
    },
  };
}
