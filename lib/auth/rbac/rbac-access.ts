import { createHash } from 'node:crypto';
import { group as groupBy } from 'd3-array';
import type { Cluster } from '@/lib/cluster/cluster';
import { LIST_NODES } from '@/lib/cluster/node-watch';
import type { SourceData } from '@/lib/cluster/source-parts';
import type { Right } from '@/lib/kube/access';
import { qualifiedName, type ResourceFamily } from '@/lib/kube/types';
import { remembered } from '@/lib/model/common/intern';
import type { NamespaceScope } from '@/lib/model/records';
import type { Access, RbacScope } from '../viewer';
import { accessFrom, isNowhere, NOWHERE, seesWhole } from './access';
import { implies, isAlike, keyOf } from './reviews';

/** What the reviews of one person have found so far. */
export interface Findings {
  held: Right[];
  settling: boolean;
  progress?: RbacScope['progress'];
  discloses: boolean;
  /** Why the user's rights cannot be checked right now. */
  fault?: ReturnType<RbacScope['caveat']>;
}

export function holdsAmong(held: Right[]): (right: Right) => boolean {
  const byNamespace = groupBy(held, ({ namespace }) => namespace ?? '');
  const isHeldIn = (namespace: string, right: Right): boolean =>
    byNamespace.get(namespace)?.some((one) => implies(one, right)) ?? false;
  return (right) =>
    isHeldIn('', right) || (right.namespace !== undefined && isHeldIn(right.namespace, right));
}

/** Reports only the list of nodes and the writes that schedulers declare, because other rights were never reviewed. */
export function lacksAmong({ sources }: Cluster, held: Right[]): RbacScope['lacks'] {
  const holds = holdsAmong(held);
  const reviewed = [
    LIST_NODES,
    ...sources.flatMap(({ writes }) => [...writes.inCluster, ...writes.inNamespace]),
  ];
  return (rights) => rights.find((right) => reviewed.some((one) => isAlike(one, right)) && !holds(right));
}

function listScopes(held: Right[]): Map<string, NamespaceScope> {
  const scopes = new Map<string, 'all' | Set<string>>();
  for (const { verb, group, resource, namespace } of held) {
    const name = qualifiedName({ group, plural: resource });
    const scope = scopes.get(name) ?? new Set();
    if (verb === 'list' && scope !== 'all') scopes.set(name, namespace ? scope.add(namespace) : 'all');
  }
  return scopes;
}

export function rbacAccess(
  cluster: Cluster,
  { held, settling, progress, discloses, fault }: Findings,
): Access {
  const { sources } = cluster;
  const scopes = listScopes(held);
  const known = new Map<ResourceFamily, NamespaceScope>();
  const scopeOf = (family: ResourceFamily | undefined): NamespaceScope =>
    family ? remembered(known, family, () => scopes.get(qualifiedName(family)) ?? NOWHERE) : NOWHERE;
  const reach: Pick<RbacScope, 'queueScope' | 'workScope'> = {
    queueScope: (source, namespaced) => scopeOf(source.watches.queueFamily(namespaced)),
    workScope: (source) => scopeOf(source.watches.workFamily),
  };

  function caveat(source: SourceData): ReturnType<RbacScope['caveat']> {
    if (fault) return fault;
    if (seesWhole(reach, source)) return undefined;
    if (settling)
      return {
        status: 'connecting',
        message: 'Still checking which namespaces you may see. More may appear.',
      };
    if (!isNowhere(reach.workScope(source))) return undefined;
    const lack = `You lack list on ${source.watches.workFamily?.plural}`;
    return [true, false].every((namespaced) => isNowhere(reach.queueScope(source, namespaced)))
      ? { status: 'forbidden', message: `${lack} and on its queues, in every namespace that has any.` }
      : { status: 'live', message: `${lack}, so its work is not shown.` };
  }

  const seesAll = sources.every((source) => source.watches.absent || seesWhole(reach, source));
  const content = JSON.stringify([held.map(keyOf).sort(), settling, fault, seesAll]);
  return accessFrom({
    ...reach,
    key: createHash('sha256').update(content).digest('base64url'),
    seesAll,
    namespaces: [
      ...new Set([...scopes.values()].flatMap((scope) => (scope === 'all' ? [] : [...scope]))),
    ].sort(),
    settling,
    progress,
    discloses,
    caveat,
    lacks: lacksAmong(cluster, held),
  });
}
