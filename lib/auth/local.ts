import type { Cluster } from '@/lib/cluster/cluster';
import type { SourceData } from '@/lib/cluster/source-parts';
import { hasRight, ownSubject, type Right, whoAmI } from '@/lib/kube/access';
import type { ResourceFamily } from '@/lib/kube/types';
import type { NamespaceScope } from '@/lib/model/records';
import { accessFrom, NOWHERE } from './rbac/access';
import { AccessReviews } from './rbac/access-reviews';
import { GRANT_MS } from './rbac/grants';
import { lacksAmong } from './rbac/rbac-access';
import { firstDenied, keyOf } from './rbac/reviews';
import { TtlCache } from './ttl-cache';
import type { Access, Viewer } from './viewer';

/** The cache was filled with this viewer's own credentials, so they may see all of it. */
export const FULL_ACCESS: Access = accessFrom({
  key: 'all',
  seesAll: true,
  namespaces: [],
  settling: false,
  discloses: true,
  queueScope: () => 'all',
  workScope: () => 'all',
  caveat: () => undefined,
  lacks: () => undefined,
});

async function heldWrites(cluster: Cluster, namespaces: string[]): Promise<Right[]> {
  const accessReviews = new AccessReviews(cluster, false, () => false);
  const rights = [...accessReviews.clusterWide(), ...accessReviews.writesIn(namespaces)].filter(
    ({ verb }) => verb !== 'list',
  );
  const answers = await Promise.all(rights.map((right) => hasRight(cluster.client, right)));
  return rights.filter((_, index) => answers[index]);
}

/** For a kubeconfig that reaches only some namespaces. `held` is undefined when the cluster cannot be asked. */
function namespacedAccess(cluster: Cluster, namespaces: string[], held: Right[] | undefined): Access {
  const scopeOf = (source: SourceData, family: ResourceFamily | undefined): NamespaceScope => {
    const state = family && source.watches.statusOf(family);
    if (!state || state.status === 'forbidden') return NOWHERE;
    return state.namespaces ? new Set(state.namespaces) : 'all';
  };
  return accessFrom({
    ...FULL_ACCESS,
    key: JSON.stringify([namespaces, held?.map(keyOf)]),
    seesAll: false,
    namespaces,
    queueScope: (source, namespaced) => scopeOf(source, source.watches.queueFamily(namespaced)),
    workScope: (source) => scopeOf(source, source.watches.workFamily),
    lacks: held ? lacksAmong(cluster, held) : FULL_ACCESS.lacks,
  });
}

/** Without sign-in, everyone is the kubeconfig's user. */
export function localViewer(): Viewer {
  const names = new Map<Cluster, string>();
  const writes = new Map<Cluster, TtlCache<Promise<Right[] | undefined>>>();
  return {
    async nameIn(cluster) {
      const name = names.get(cluster) ?? (await whoAmI(cluster.client).catch(() => undefined));
      if (name) names.set(cluster, name);
      return name ?? `user of ${cluster.name}`;
    },
    subjectIn: ({ client }) => ownSubject(client).catch(() => undefined),
    async accessTo(cluster) {
      const namespaces = [
        ...new Set(cluster.sources.flatMap(({ watches }) => watches.fallback ?? [])),
      ].sort();
      if (namespaces.length === 0) return FULL_ACCESS;
      const recent = writes.get(cluster) ?? new TtlCache(cluster.clock, GRANT_MS);
      writes.set(cluster, recent);
      const held = await recent.share(
        JSON.stringify([namespaces, cluster.sources.map(({ writes }) => writes)]),
        () => heldWrites(cluster, namespaces).catch(() => undefined),
      );
      return namespacedAccess(cluster, namespaces, held);
    },
    clientFor: ({ client }) => client,
    firstLacking: ({ client }, rights) => firstDenied(rights, (right) => hasRight(client, right)),
    mayGet: async () => true,
  };
}
