import { ownersOfWork } from './read';
import type { OwnerRules } from './rules';

/** A Pod or a pod group that no controller looks after. Kueue cannot suspend a pod that runs, so it deletes it. */
export const plainPods: OwnerRules = {
  whenEvicted: () => 'lost',
  refusal({ podGroup, state }, { name }, { action }) {
    if (action !== 'resume' || state !== 'suspended' || !podGroup?.awaitsReplacements) return undefined;
    return `The pods of the group ${name} were deleted, so there is nothing to start. Create them again and then resume it, or cancel it.`;
  },
  labelled: ownersOfWork,
  deleted: ownersOfWork,
  deletesWorkload: ({ podGroup }) => podGroup !== undefined,
};
