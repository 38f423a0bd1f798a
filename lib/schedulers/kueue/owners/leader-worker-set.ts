import { hasOnlyPods } from './read';
import { labelCommand, moveAtZero, type OwnerRules } from './rules';

/** One Workload for each replica, which is a leader with its workers. A replica can be suspended by itself. */
export const leaderWorkerSet: OwnerRules = {
  whenEvicted: () => 'evicted',
  refusal(work, job, intent) {
    if (intent.priorityClass)
      return `A new priority class changes the pod template of the LeaderWorkerSet ${job.name}, which restarts every replica. Set a number instead, or run: ${labelCommand(work, job, intent)}`;
    // During a rollout Kueue lifts the gate of the pods of the old template, whether or not they are admitted.
    return intent.action === 'move'
      ? `A move changes the pod template of the LeaderWorkerSet ${job.name}, and its old pods may then run without quota. ${moveAtZero(work, job, intent)}`
      : undefined;
  },
  admitsEach: 'replica',
  labelled: (_work, job) => [job],
  deleted: (_work, job) => [job],
  deletesWorkload: hasOnlyPods,
};
