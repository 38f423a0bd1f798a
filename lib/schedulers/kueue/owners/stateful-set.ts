import { hasOnlyPods } from './read';
import type { OwnerRules } from './rules';

/** One Workload for all of its pods. Those that Kueue deletes come back gated, so an eviction acts as a suspension. */
export const statefulSet: OwnerRules = {
  whenEvicted: () => 'evicted',
  refusal: (_work, { name }, { priorityClass }) =>
    priorityClass &&
    `Kueue reads the priority class of the StatefulSet ${name} only when it creates its Workload. Set a number instead, or create the StatefulSet again with that class.`,
  labelled: (_work, job) => [job],
  deleted: (_work, job) => [job],
  deletesWorkload: hasOnlyPods,
};
