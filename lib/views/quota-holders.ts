import { tidy } from '@/lib/model/quantity';
import type { Quota } from '@/lib/model/queue';
import { inScope } from '@/lib/model/records';
import type { Located } from './lens';

const NAMED_HOLDERS = 10;

/** Adds to each line the namespaces that hold most of it, among those that the viewer may see. */
export function withHolders({ source, queue, access }: Located, quotas: Quota[]): Quota[] {
  if (queue.namespace || source.coverage === 'none') return quotas;
  const { store } = source;
  const scope = access.workScope(source);
  const apart = store.descendants(queue.id).filter(({ feedsParent }) => !feedsParent);
  const tallies = [queue, ...apart]
    .flatMap(({ id }) => [...store.talliesByNamespace(id)])
    .filter(([namespace]) => inScope(scope, namespace));
  return quotas.map((quota) => {
    const { flavor = '', resource } = quota;
    const held = new Map<string, number>();
    for (const [namespace, { used, reserved }] of tallies) {
      const amount = (used.get(flavor)?.[resource] ?? 0) + (reserved.get(flavor)?.[resource] ?? 0);
      if (amount > 0) held.set(namespace, tidy((held.get(namespace) ?? 0) + amount));
    }
    const heldBy = [...held]
      .sort(([a, first], [b, second]) => second - first || a.localeCompare(b))
      .slice(0, NAMED_HOLDERS)
      .map(([namespace, amount]) => ({ namespace, amount }));
    return { ...quota, heldBy };
  });
}
