import { isPod, ownersOfWork } from './read';
import type { OwnerRules } from './rules';

/** Jobs with a suspend field, which Kueue sets: batch Job, JobSet, Kubeflow, Ray, AppWrapper, Spark, and the unknown. */
export const suspendable: OwnerRules = {
  whenEvicted: () => 'evicted',
  refusal({ elastic }, { kind, name }, { action }) {
    if (!elastic?.scalingUp || action !== 'suspend') return undefined;
    return `The ${kind} ${name} is elastic and waits to scale up, and Kueue does not stop a job in that state. Scale it back to its running size first, or cancel it.`;
  },
  labelled: (work) => ownersOfWork(work).filter((owner) => !isPod(owner)),
  deleted: (_work, job) => [job],
};
