// From what a viewer may list to what they are shown. docs/tenants.md states these rules for users.

import type { SchedulerSource } from '@/lib/cluster/source';
import { parseQueueId } from '@/lib/model/queue-id';
import { inScope, type NamespaceScope, type QueueRecord } from '@/lib/model/records';
import type { Access, Sight } from './viewer';

export const NOWHERE: NamespaceScope = new Set<string>();

export function isNowhere(scope: NamespaceScope): boolean {
  return scope !== 'all' && scope.size === 0;
}

/** Whether none of the source's queues and work is hidden. */
export function seesWhole(sight: Pick<Sight, 'queueScope' | 'workScope'>, source: SchedulerSource): boolean {
  const queueScopes = [false, true]
    .filter((namespaced) => source.queueFamily(namespaced))
    .map((namespaced) => sight.queueScope(source, namespaced));
  return [sight.workScope(source), ...queueScopes].every((scope) => scope === 'all');
}

export function accessFrom(sight: Sight): Access {
  const listsQueue: Access['listsQueue'] = (source, { namespace }) =>
    inScope(sight.queueScope(source, Boolean(namespace)), namespace ?? '');

  function isBehindOwn(source: SchedulerSource, { id }: QueueRecord): boolean {
    if (source.store.children(id).some((child) => child.namespace && listsQueue(source, child))) return true;
    if (source.submitsInNamespaces) return false;
    const scope = sight.workScope(source);
    return source.store.namespacesOf(id).some((namespace) => inScope(scope, namespace));
  }

  return {
    ...sight,
    listsQueue,
    seesQueue: (source, queue) =>
      listsQueue(source, queue) || (sight.discloses && !queue.namespace && isBehindOwn(source, queue)),
    seesAction(source, { queue, message }) {
      const namespace = parseQueueId(queue)?.namespace;
      // A failure on a shared queue quotes the cluster, which can name any namespace.
      return (
        listsQueue(source, { namespace }) && (Boolean(namespace) || !message || seesWhole(sight, source))
      );
    },
  };
}

/** As much of `access` as a tenant of just these namespaces has. */
export function asTenant(access: Access, namespaces: readonly string[]): Access {
  const narrow = (scope: NamespaceScope): NamespaceScope =>
    new Set(namespaces.filter((namespace) => inScope(scope, namespace)));
  return accessFrom({
    ...access,
    key: `${access.key} in ${namespaces.join()}`,
    seesAll: false,
    namespaces,
    queueScope: (source, namespaced) => (namespaced ? narrow(access.queueScope(source, true)) : NOWHERE),
    workScope: (source) => narrow(access.workScope(source)),
    lacks: ([first]) => first,
  });
}
