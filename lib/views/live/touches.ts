// Whom a change concerns. With many tenants, each change concerns only a few.

import type { Access } from '@/lib/auth/viewer';
import type { ClusterChanges } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { SourceChanges } from '@/lib/cluster/source-parts';
import { remembered } from '@/lib/model/common/intern';
import { MultiMap } from '@/lib/model/common/multimap';
import type { ViewerContext } from '@/lib/viewer/context';

/** Whether the changes affect that queue or, with no id, any queue. */
export function touches({ sources }: ClusterChanges, id?: string): boolean {
  for (const { everything, queues } of sources.values())
    if (everything || (id ? queues.has(id) : queues.size > 0)) return true;
  return false;
}

const indexes = new WeakMap<SourceChanges, MultiMap<string, string> | undefined>();

/** The changed queues, by the namespaces that lie in them, feed them or use them. Of a deleted one, that is not known. */
function byNamespace(
  { store }: SchedulerSource,
  { queues }: SourceChanges,
): MultiMap<string, string> | undefined {
  const index = new MultiMap<string, string>();
  for (const id of queues) {
    const queue = store.queue(id);
    if (!queue) return undefined;
    for (const { namespace } of [queue, ...store.children(id)]) if (namespace) index.add(namespace, id);
    for (const namespace of store.usersOf(id)) index.add(namespace, id);
  }
  return index;
}

/** The changed queues that the viewer may see now, or whose work they may see. It can name more than those. */
export function touchedQueues(
  source: SchedulerSource,
  changes: SourceChanges,
  access: Access,
): ReadonlySet<string> {
  if (changes.everything || changes.queues.size === 0) return changes.queues;
  const scopes = [
    access.workScope(source),
    access.queueScope(source, true),
    access.queueScope(source, false),
  ];
  const index = scopes.includes('all')
    ? undefined
    : remembered(indexes, changes, () => byNamespace(source, changes));
  if (!index) return changes.queues;
  const [first = '', ...others] = access.namespaces.filter((namespace) => index.get(namespace).size > 0);
  return others.length === 0
    ? index.get(first)
    : new Set([first, ...others].flatMap((one) => [...index.get(one)]));
}

/** A queue that the viewer no longer sees is covered too, since their own queue or work has left it. */
export function touchesViewer({ cluster, sources }: ClusterChanges, contexts: ViewerContext[]): boolean {
  const access = contexts.find((context) => context.cluster === cluster)?.access;
  if (!access) return false;
  for (const [source, changes] of sources)
    if (changes.everything || touchedQueues(source, changes, access).size > 0) return true;
  return false;
}
