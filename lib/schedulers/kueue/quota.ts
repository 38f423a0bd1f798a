import { tidy } from '@/lib/model/quantity';
import type { Quota } from '@/lib/model/queue';
import type { Tally } from '@/lib/model/records';
import type { KueueQueue, KueueWorld } from './types';

/** A LocalQueue has no quota of its own: it shows its use beside its ClusterQueue's. */
export function quotaOf({ records }: KueueWorld, queue: KueueQueue, tally: Tally | undefined): Quota[] {
  const grantor = queue.kind === 'ClusterQueue' ? queue : records.queue(queue.parent ?? '');
  if (!grantor) return [];
  return grantor.quotas.map(({ flavor, resource, nominal, borrowingLimit, lendingLimit }) => {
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

/** The other ClusterQueues that it shares quota with: those of its whole tree. */
export function cohortPeers({ cohorts }: KueueWorld, queue: KueueQueue): KueueQueue[] {
  return cohorts.peers(queue);
}
