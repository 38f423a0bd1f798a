// Derives what a viewer is shown from what they may list. docs/use/tenants.md states these rules for users.

import type { SourceData } from '@/lib/cluster/source-parts';
import { remembered } from '@/lib/model/common/intern';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { inScope, type NamespaceScope, type QueueRecord } from '@/lib/model/records';
import type { Access, RbacScope } from '../viewer';

export const NOWHERE: NamespaceScope = new Set<string>();

export function isNowhere(scope: NamespaceScope): boolean {
  return scope !== 'all' && scope.size === 0;
}

/** Whether none of the source's queues and work is hidden. */
export function seesWhole(rbac: Pick<RbacScope, 'queueScope' | 'workScope'>, source: SourceData): boolean {
  const queueScopes = [false, true]
    .filter((namespaced) => source.watches.queueFamily(namespaced))
    .map((namespaced) => rbac.queueScope(source, namespaced));
  return [rbac.workScope(source), ...queueScopes].every((scope) => scope === 'all');
}

export function accessFrom(rbac: RbacScope): Access {
  const listsQueue: Access['listsQueue'] = (source, { namespace }) =>
    inScope(rbac.queueScope(source, Boolean(namespace)), namespace ?? '');

  function isBehindOwn(source: SourceData, { id }: QueueRecord): boolean {
    if (source.store.children(id).some((child) => child.namespace && listsQueue(source, child))) return true;
    if (source.watches.submitsInNamespaces) return false;
    const scope = rbac.workScope(source);
    return source.store.usersOf(id).some((namespace) => inScope(scope, namespace));
  }

  return {
    ...rbac,
    listsQueue,
    seesQueue: (source, queue) =>
      listsQueue(source, queue) || (rbac.discloses && !queue.namespace && isBehindOwn(source, queue)),
    seesAction(source, { queue, message }) {
      const namespace = parseQueueId(queue)?.namespace;
      // A failure on a shared queue quotes the cluster, which can name any namespace.
      return listsQueue(source, { namespace }) && (Boolean(namespace) || !message || seesWhole(rbac, source));
    },
  };
}

/** Narrows `access` to what a tenant of only these namespaces would have. */
export function asTenant(access: Access, namespaces: readonly string[]): Access {
  const known = new WeakMap<object, NamespaceScope>();
  const own: NamespaceScope = new Set(namespaces);
  const narrow = (scope: NamespaceScope): NamespaceScope =>
    scope === 'all'
      ? own
      : remembered(known, scope, () => new Set(namespaces.filter((namespace) => scope.has(namespace))));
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
