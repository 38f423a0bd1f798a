import { z } from 'zod';
import { number, shape, text } from '@/lib/kube/lenient';

export const PREEMPTION_POLICIES = ['Never', 'LowerPriority', 'LowerOrNewerEqualPriority', 'Any'] as const;
export type PreemptionPolicy = (typeof PREEMPTION_POLICIES)[number];

/** A ClusterQueue's `preemption` and `flavorFungibility`. */
export interface Policies {
  withinQueue: PreemptionPolicy;
  reclaim: PreemptionPolicy;
  /** The highest priority that its work may preempt in order to borrow. Undefined if it may not. */
  borrowsUpTo: number | undefined;
  triesNextToAvoidBorrowing: boolean;
  triesNextToAvoidPreempting: boolean;
  prefersPreempting: boolean;
}

const HIGHEST_PRIORITY = 2 ** 31 - 1;

const policy = z.enum(PREEMPTION_POLICIES).default('Never').catch('Never');
const policiesSchema = shape({
  preemption: shape({
    withinClusterQueue: policy,
    reclaimWithinCohort: policy,
    borrowWithinCohort: shape({ policy, maxPriorityThreshold: number }),
  }),
  flavorFungibility: shape({ whenCanBorrow: text, whenCanPreempt: text, preference: text }),
});

/** With the API's defaults, for a spec that has not been through an API server. */
export function readPolicies(spec: unknown): Policies {
  const { preemption, flavorFungibility } = policiesSchema.parse(spec);
  const { policy: borrowing, maxPriorityThreshold = HIGHEST_PRIORITY } = preemption.borrowWithinCohort;
  const { whenCanBorrow, whenCanPreempt = 'TryNextFlavor', preference } = flavorFungibility;
  return {
    withinQueue: preemption.withinClusterQueue,
    reclaim: preemption.reclaimWithinCohort,
    borrowsUpTo: borrowing === 'Never' ? undefined : maxPriorityThreshold,
    triesNextToAvoidBorrowing: whenCanBorrow === 'TryNextFlavor',
    triesNextToAvoidPreempting: whenCanPreempt === 'TryNextFlavor',
    prefersPreempting: preference === 'PreemptionOverBorrowing',
  };
}
