import { labelCommand, type OwnerRules } from './rules';

/** One Workload for each replica, which is a leader with its workers. A replica can be suspended by itself. */
export const leaderWorkerSet: OwnerRules = {
  whenEvicted: () => 'evicted',
  refusal: (work, job, intent) =>
    intent.priorityClass &&
    `A new priority class changes the pod template of the LeaderWorkerSet ${job.name}, which restarts every replica. Set a number instead, or run: ${labelCommand(work, job, intent)}`,
  wholeJob: ['move'],
  labelled: (_work, job) => [job],
  deleted: (_work, job) => [job],
};
