import { remembered } from '@/lib/model/common/intern';
import { tidy } from '@/lib/model/common/quantity';
import type { Quota } from '@/lib/model/queues/queue';
import type { Tally } from '@/lib/model/records';
import { flavorsWith, usableFlavors } from '../admission/flavor-match';
import type { NodeRules } from '../read/pod-sets';
import type { KueueState } from '../state';
import type { KueueQueue, QuotaSpec } from '../types';

const MAX_PARSED = 4096;
const parsedRules = new Map<string, NodeRules>();

function nodeRulesFrom(placement: string): NodeRules {
  if (parsedRules.size >= MAX_PARSED) parsedRules.clear();
  return remembered(parsedRules, placement, () => JSON.parse(placement) as NodeRules);
}

/** Zero quotas for flavors and resources that were removed from the queue, but that work still holds. */
export function withdrawn({ quotas }: Pick<KueueQueue, 'quotas'>, tally: Tally | undefined): QuotaSpec[] {
  const found: QuotaSpec[] = [];
  for (const [flavor, amounts] of tally ? [...tally.used, ...tally.reserved] : []) {
    for (const [resource, amount] of Object.entries(amounts)) {
      const matches = (spec: QuotaSpec): boolean => spec.flavor === flavor && spec.resource === resource;
      if (flavor && amount > 0 && !quotas.some(matches) && !found.some(matches))
        found.push({ flavor, resource, nominal: 0, borrowingLimit: 0, lendingLimit: 0 });
    }
  }
  return found;
}

/** What pending work asks for of one resource, under each flavor that it could take. */
function waitingByFlavor(
  { admissionResources }: KueueState,
  { quotas }: KueueQueue,
  tally: Tally,
  resource: string,
): Map<string, number> {
  const waiting = new Map<string, number>();
  const names = flavorsWith(quotas, resource);
  for (const [placement, { [resource]: amount }] of tally.demand ?? []) {
    if (!amount) continue;
    for (const flavor of usableFlavors(names, admissionResources.flavors, nodeRulesFrom(placement)))
      waiting.set(flavor, tidy((waiting.get(flavor) ?? 0) + amount));
  }
  return waiting;
}

/** A LocalQueue has no quota of its own: it shows its use beside its ClusterQueue's. */
export function quotaOf(schedulerState: KueueState, queue: KueueQueue, tally: Tally | undefined): Quota[] {
  const grantor = queue.kind === 'ClusterQueue' ? queue : schedulerState.records.queue(queue.parent ?? '');
  if (!grantor) return [];
  const lends = grantor.cohort && !schedulerState.cohorts.isCyclic(grantor);
  const waiting = new Map<string, Map<string, number>>();
  const specs = [...grantor.quotas, ...withdrawn(grantor, tally)];
  return specs.map(({ flavor, resource, nominal, borrowingLimit, lendingLimit = nominal }) => {
    const used = tally && (tally.used.get(flavor)?.[resource] ?? 0);
    const reserved = tally && (tally.reserved.get(flavor)?.[resource] ?? 0);
    const unused = tally && grantor === queue ? tidy(nominal - (used ?? 0) - (reserved ?? 0)) : undefined;
    const limitInCohort = borrowingLimit === undefined ? null : tidy(nominal + borrowingLimit);
    const demand =
      tally && remembered(waiting, resource, () => waitingByFlavor(schedulerState, grantor, tally, resource));
    return {
      flavor,
      resource,
      nominal,
      used: used ?? null,
      reserved: reserved ?? null,
      limit: grantor.cohort ? limitInCohort : nominal,
      borrowed: unused === undefined ? null : grantor.cohort ? Math.max(0, -unused) : 0,
      lendable: !lends ? 0 : unused === undefined ? null : Math.max(0, Math.min(lendingLimit, unused)),
      waiting: demand ? (demand.get(flavor) ?? 0) : null,
    };
  });
}
