import type { Cluster } from '@/lib/cluster/cluster';
import { whoAmI } from '@/lib/kube/access';
import type { Access, Viewer } from './viewer';

/** The cache was filled with this viewer's own credentials, so all of it is theirs to see. */
export const FULL_ACCESS: Access = {
  key: 'all',
  seesQueue: () => true,
  seesAction: () => true,
  workScope: () => 'all',
  lacks: () => undefined,
};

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
  };
}
