import { memoize } from '../../support/memoize';
import type { ClusterQueue, Workload } from '../types';
import { QuotaNode, type Usage, usageOf } from './quota';
import { holdsQuota } from './workload-status';
import type { World } from './world';

/** A ClusterQueue with its place in the cohort tree and the Workloads that hold its quota. */
export interface Account {
  queue: ClusterQueue;
  quota: QuotaNode;
  holders: Workload[];
}

export const heldBy = memoize(({ status }: Workload): Usage =>
  usageOf(status?.admission?.podSetAssignments ?? []),
);

/** By ClusterQueue name. Stopped ones are in the tree too: they go on lending, and keep what they borrowed. */
export function openLedger(world: World): Map<string, Account> {
  const cohorts = new Map<string, QuotaNode>();
  const cohortNamed = (name: string): QuotaNode => {
    const known = cohorts.get(name);
    if (known) return known;
    const spec = world.cohorts.get(name)?.spec;
    const cohort = new QuotaNode(spec?.resourceGroups);
    cohorts.set(name, cohort);
    if (spec?.parentName) cohort.join(cohortNamed(spec.parentName));
    return cohort;
  };
  const ledger = new Map<string, Account>();
  for (const queue of world.clusterQueues.all()) {
    const quota = new QuotaNode(queue.spec.resourceGroups);
    const cohort = queue.spec[world.api.cohortField];
    if (cohort) quota.join(cohortNamed(cohort));
    ledger.set(queue.metadata.name, { queue, quota, holders: [] });
  }
  for (const workload of world.workloads.all().filter(holdsQuota)) {
    const account = ledger.get(workload.status?.admission?.clusterQueue ?? '');
    account?.holders.push(workload);
    account?.quota.book(heldBy(workload));
  }
  return ledger;
}
