import type { Workload } from '../types';
import { place } from './flavors';
import { type Account, heldBy } from './ledger';
import { condition, conditionOf, evict, has } from './workload-status';
import type { World } from './world';

interface Victim {
  workload: Workload;
  from: Account;
}

export function priorityOf({ spec }: Workload): number {
  return spec.priority ?? 0;
}

/** Those already leaving first, then borrowers, then the least important, then the most recently started. */
function candidates(world: World, ledger: Map<string, Account>, own: Account, preemptor: Workload): Victim[] {
  const { withinClusterQueue = 'Never', reclaimWithinCohort = 'Never' } = own.queue.spec.preemption ?? {};
  const reservedAt = ({ workload }: Victim): string =>
    conditionOf(workload, 'QuotaReserved')?.lastTransitionTime ?? '';
  return [...ledger.values()]
    .flatMap((from) => {
      const policy = from === own ? withinClusterQueue : reclaimWithinCohort;
      // Kueue does not see a stopped ClusterQueue's work here, so what that has borrowed cannot be reclaimed.
      if (policy === 'Never' || from.quota.root !== own.quota.root || world.inactivity(from.queue)) return [];
      const allowed = from.holders.filter(
        (holder) => policy === 'Any' || priorityOf(holder) < priorityOf(preemptor),
      );
      return allowed.map((workload) => ({ workload, from }));
    })
    .sort(
      (a, b) =>
        Number(has(b.workload, 'Evicted')) - Number(has(a.workload, 'Evicted')) ||
        Number(a.from === own) - Number(b.from === own) ||
        priorityOf(a.workload) - priorityOf(b.workload) ||
        reservedAt(b).localeCompare(reservedAt(a)),
    );
}

/** A small set of Workloads without which `preemptor` fits in its own queue's quota. Empty if there is none. */
export function findVictims(
  world: World,
  ledger: Map<string, Account>,
  own: Account,
  preemptor: Workload,
): Victim[] {
  const fits = (): boolean => {
    const placement = place(world, own.queue, own.quota, preemptor);
    return 'borrows' in placement && !placement.borrows;
  };
  const book = ({ workload, from }: Victim, sign: 1 | -1): void => from.quota.book(heldBy(workload), sign);
  const removed: Victim[] = [];
  let enough = false;
  for (const victim of candidates(world, ledger, own, preemptor)) {
    const { workload, from } = victim;
    if (from !== own && ![...heldBy(workload).keys()].some((key) => from.quota.borrows(key))) continue;
    book(victim, -1);
    removed.unshift(victim);
    enough = fits();
    if (enough) break;
  }
  const needed = removed.filter((victim) => {
    book(victim, 1);
    if (!enough || fits()) return false;
    book(victim, -1);
    return true;
  });
  for (const victim of needed) book(victim, 1);
  return needed;
}

function pathOf(world: World, { queue }: Account): string {
  const names = [queue.metadata.name];
  for (let name = queue.spec[world.api.cohortField]; name; name = world.cohorts.get(name)?.spec?.parentName)
    names.unshift(name);
  return `/${names.join('/')}`;
}

export async function preempt(
  world: World,
  own: Account,
  preemptor: Workload,
  victims: Victim[],
): Promise<void> {
  for (const { workload, from } of victims.filter((victim) => !has(victim.workload, 'Evicted'))) {
    const [reason, cause] =
      from === own
        ? ['InClusterQueue', 'prioritization in the ClusterQueue']
        : ['InCohortReclamation', 'reclamation within the cohort'];
    const { uid, ownerReferences } = preemptor.metadata;
    const paths = `preemptor path: ${pathOf(world, own)}; preemptee path: ${pathOf(world, from)}`;
    const message = `Preempted to accommodate a workload (UID: ${uid}, JobUID: ${ownerReferences?.[0]?.uid}) due to ${cause}; ${paths}`;
    await evict(
      world,
      workload,
      { reason: 'Preempted', message },
      condition('Preempted', true, { reason, message }),
    );
  }
}
