import { createHash } from 'node:crypto';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import type { Connection } from '@/lib/kube/kubeconfig';
import { NAMESPACES } from '@/lib/kube/types';
import type { SourceKey } from './requests';

/**
 * Kubernetes has no cluster id, and the UID of kube-system commonly stands for one. A context's name cannot: two may
 * reach one cluster, and kind gives each new cluster the same. An account that may not read it goes by the address.
 */
export async function identify(client: KubeClient, { server, config }: Connection): Promise<string> {
  const found = await unless(
    client.list(NAMESPACES, { fieldSelector: 'metadata.name=kube-system' }),
    'forbidden',
  );
  const uid = found?.[0]?.metadata.uid;
  if (uid) return uid;
  const { caData, caFile } = config.getCurrentCluster() ?? {};
  return createHash('sha256')
    .update(`${server} ${caData ?? caFile ?? ''}`)
    .digest('hex')
    .slice(0, 32);
}

/** A server that may watch only some namespaces keeps a past of its own, since it cannot tell that other work has gone. */
export function keyOf(cluster: string, { watches, scheduler }: SchedulerSource): SourceKey {
  return { cluster: [cluster, ...(watches.fallback ?? [])].join(' '), scheduler: scheduler.name };
}
