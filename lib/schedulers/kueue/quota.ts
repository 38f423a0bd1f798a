import { tidy } from '@/lib/model/quantity';
import type { Quota } from '@/lib/model/queue';
import type { Tally } from '@/lib/model/records';
import type { KueueQueue, KueueWorld, QuotaSpec } from './types';

/** Work keeps what it was given when a flavor or a resource is taken out of its queue. */
function withdrawn({ quotas }: KueueQueue, tally: Tally | undefined): QuotaSpec[] {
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

/** A LocalQueue has no quota of its own: it shows its use beside its ClusterQueue's. */
export function quotaOf({ records }: KueueWorld, queue: KueueQueue, tally: Tally | undefined): Quota[] {
  const grantor = queue.kind === 'ClusterQueue' ? queue : records.queue(queue.parent ?? '');
  if (!grantor) return [];
  const specs = [...grantor.quotas, ...withdrawn(grantor, tally)];
  return specs.map(({ flavor, resource, nominal, borrowingLimit, lendingLimit }) => {
    const used = tally && (tally.used.get(flavor)?.[resource] ?? 0);
    const reserved = tally && (tally.reserved.get(flavor)?.[resource] ?? 0);
    const excess = tally && Math.max(0, tidy((used ?? 0) + (reserved ?? 0) - nominal));
    const limitInCohort = borrowingLimit === undefined ? null : tidy(nominal + borrowingLimit);
    return {
      flavor,
      resource,
      nominal,
      used: used ?? null,
      reserved: reserved ?? null,
      limit: grantor.cohort ? limitInCohort : nominal,
      borrowed: excess === undefined || grantor !== queue ? null : grantor.cohort ? excess : 0,
      lendable: grantor.cohort ? (lendingLimit ?? nominal) : 0,
      waiting: tally ? (tally.waiting[resource] ?? 0) : null,
    };
  });
}
