import { tidy } from '@/lib/model/common/quantity';
import { compareNames } from '@/lib/model/common/words';
import type { Quota } from '@/lib/model/queues/queue';
import { inScope, type NamespaceScope, type Tally } from '@/lib/model/records';
import type { Located } from '@/lib/viewer/context';

const NAMED_HOLDERS = 10;

type NamespaceTally = [namespace: string, tally: Pick<Tally, 'used' | 'reserved'>];

function sum(holders: { amount: number }[]): number {
  return holders.reduce((total, { amount }) => tidy(total + amount), 0);
}

/** Splits `used` and `reserved` into the namespaces that may be named, the other namespaces, and the rest. */
export function attribute(quota: Quota, tallies: NamespaceTally[], scope: NamespaceScope): Quota {
  const { flavor = '', resource } = quota;
  if (quota.used === null) return quota;
  const booked = tidy(quota.used + (quota.reserved ?? 0));
  const held = new Map<string, number>();
  for (const [namespace, { used, reserved }] of tallies) {
    const amount = (used.get(flavor)?.[resource] ?? 0) + (reserved.get(flavor)?.[resource] ?? 0);
    if (amount > 0) held.set(namespace, tidy((held.get(namespace) ?? 0) + amount));
  }
  const claimed = [...held].map(([namespace, amount]) => ({ namespace, amount }));
  // If the workloads add up to more than the queue reports, there is no way to tell which figure is wrong.
  const holders = sum(claimed) > booked ? [] : claimed;
  const heldBy = holders
    .filter(({ namespace }) => inScope(scope, namespace))
    .sort((a, b) => b.amount - a.amount || compareNames(a.namespace, b.namespace))
    .slice(0, NAMED_HOLDERS);
  return {
    ...quota,
    heldBy,
    heldByOthers: tidy(sum(holders) - sum(heldBy)),
    notAttributed: tidy(booked - sum(holders)),
  };
}

/** A queue that only feeds another has its own namespace as its one holder, and needs no such list. */
export function withHolders({ source, queue, access }: Located, quotas: Quota[]): Quota[] {
  if (queue.feedsParent) return quotas;
  const { store } = source;
  const apart = store.descendants(queue.id).filter(({ feedsParent }) => !feedsParent);
  const tallies = [queue, ...apart].flatMap(({ id }) => [...store.talliesByNamespace(id)]);
  return quotas.map((quota) => attribute(quota, tallies, access.workScope(source)));
}
