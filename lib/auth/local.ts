import type { Cluster } from '@/lib/cluster/cluster';
import { hasRight, whoAmI } from '@/lib/kube/access';
import { accessFrom } from './access';
import { firstDenied } from './reviews';
import type { Access, Viewer } from './viewer';

/** The cache was filled with this viewer's own credentials, so all of it is theirs to see. */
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

/** Without sign-in, everyone is the kubeconfig's user. */
export function localViewer(): Viewer {
  const names = new Map<Cluster, string>();
  return {
    async nameIn(cluster) {
      const name = names.get(cluster) ?? (await whoAmI(cluster.client).catch(() => undefined));
      if (name) names.set(cluster, name);
      return name ?? `user of ${cluster.name}`;
    },
    accessTo: async () => FULL_ACCESS,
    clientFor: ({ client }) => client,
    firstLacking: ({ client }, rights) => firstDenied(rights, (right) => hasRight(client, right)),
    mayGet: async () => true,
  };
}
