import type { KueueWork } from '../types';
import { isPod, ownersOfWork } from './read';
import type { OwnerRules } from './rules';

/** Kueue ends the evicted slice of an elastic job in favour of the one that waits, and so never stops the job. */
export function runsOnWhenEvicted({ elastic }: KueueWork): boolean {
  return elastic?.scalingUp ?? false;
}

/** Jobs with a suspend field, which Kueue sets: batch Job, JobSet, Kubeflow, Ray, AppWrapper, Spark, and the unknown. */
export const suspendable: OwnerRules = {
  whenEvicted: () => 'evicted',
  refusal({ elastic, state }, { kind, name }, { action }) {
    if (!elastic?.scalingUp || state === 'pending' || action !== 'suspend') return undefined;
    return `The ${kind} ${name} is elastic and waits to scale up, and Kueue does not stop a job in that state. Scale it back to its running size first, or cancel it.`;
  },
  labelled: (work) => ownersOfWork(work).filter((owner) => !isPod(owner)),
  deleted: (_work, job) => [job],
};
