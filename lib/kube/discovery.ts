import { remembered } from '@/lib/model/common/intern';
import type { KubeClient } from './client';
import { isKubeError, KubeError, unless } from './errors';
import { groupPath, parseApiVersion, type Resource, type ResourceFamily } from './types';

interface ResourceList {
  resources?: { name: string; kind: string }[];
}

/** The most preferred version of `family` that the cluster serves, if any. */
export async function discover(
  client: KubeClient,
  { group, versions, plural }: ResourceFamily,
  signal?: AbortSignal,
): Promise<Resource | undefined> {
  for (const version of versions) {
    const path = groupPath({ group, version });
    const list = await unless(client.json<ResourceList>({ path, signal }), 'notFound');
    if (list?.resources?.some(({ name }) => name === plural)) return { group, version, plural };
  }
  return undefined;
}

const asking = new WeakMap<KubeClient, Map<string, Promise<ResourceList | undefined>>>();

/** Whether the cluster has begun to serve `family`. Those who ask about one group at the same time share a request. */
export async function hasAppeared(
  client: KubeClient,
  { group, versions, plural }: ResourceFamily,
): Promise<boolean> {
  const shared = asking.get(client) ?? new Map<string, Promise<ResourceList | undefined>>();
  asking.set(client, shared);
  const lists = await Promise.all(
    versions.map((version) => {
      const path = groupPath({ group, version });
      return remembered(shared, path, () =>
        unless(client.json<ResourceList>({ path }), 'notFound').finally(() => shared.delete(path)),
      );
    }),
  );
  return lists.some((list) => list?.resources?.some(({ name }) => name === plural));
}

/** An API server that is still starting can deny rights and CRDs that it will have in a moment. */
export async function isStarting(client: KubeClient, signal?: AbortSignal): Promise<boolean> {
  try {
    await client.text({ path: '/readyz', signal });
    return false;
  } catch (error) {
    // Some clusters and proxies hide this path.
    return !isKubeError(error, 'forbidden', 'notFound', 'unauthorized');
  }
}

/** The resource behind an owner reference. */
export async function resolveKind(
  client: KubeClient,
  { apiVersion, kind }: { apiVersion: string; kind: string },
): Promise<Resource> {
  const { group, version } = parseApiVersion(apiVersion);
  const list = await unless(client.json<ResourceList>({ path: groupPath({ group, version }) }), 'notFound');
  const plural = list?.resources?.find((one) => one.kind === kind && !one.name.includes('/'))?.name;
  if (!plural) throw new KubeError('rejected', `the cluster does not serve ${kind} in ${apiVersion}`);
  return { group, version, plural };
}
