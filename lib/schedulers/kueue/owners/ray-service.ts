import type { OwnerRules } from './rules';
import { suspendable } from './suspendable';

/** It keeps its RayCluster while it is suspended. */
export const rayService: OwnerRules = {
  ...suspendable,
  refusal(work, job, intent) {
    if (intent.action !== 'move') return suspendable.refusal?.(work, job, intent);
    // KubeRay relabels and resumes the RayCluster in one update, which Kueue's webhook refuses for good.
    return `After a move, the RayService ${job.name} would hold quota and never start, because Kueue does not let its RayCluster follow. Cancel it, and create it again in the other queue.`;
  },
};
