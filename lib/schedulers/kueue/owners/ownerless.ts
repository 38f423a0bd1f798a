import type { OwnerRules } from './rules';

/** A Workload that was created by hand, or has lost its job. It takes a job's controller to complete an eviction. */
export const ownerless: OwnerRules = {
  whenEvicted: () => 'blocks',
  refusal: (_work, _job, { priorityClass }) =>
    priorityClass && 'It has no job to carry a priority class. Set a number instead.',
  labelled: () => [],
  deleted: () => [],
  deletesWorkload: () => true,
};
