import { remembered } from '@/lib/model/common/intern';
import type { KubeClient } from './client';
import { isKubeError, KubeError, unless } from './errors';
import { groupPath, parseApiVersion, type Resource, type ResourceFamily } from './types';

interface ResourceList {
  resources?: { name: string; kind: string }[];
}

const asking = new WeakMap<KubeClient, Map<string, Promise<ResourceList | undefined>>>();

/** Those who ask about one version of a group at the same time share a request. */
function resourcesOf(client: KubeClient, group: string, version: string): Promise<ResourceList | undefined> {
  const shared = remembered(asking, client, () => new Map<string, Promise<ResourceList | undefined>>());
  const path = groupPath({ group, version });
  return remembered(shared, path, () =>
    unless(client.json<ResourceList>({ path }), 'notFound').finally(() => shared.delete(path)),
  );
}

/** The most preferred version of `family` that the cluster serves, if any. */
export async function discover(
  client: KubeClient,
  { group, versions, plural }: ResourceFamily,
): Promise<Resource | undefined> {
  for (const version of versions) {
    const list = await resourcesOf(client, group, version);
    if (list?.resources?.some(({ name }) => name === plural)) return { group, version, plural };
  }
  return undefined;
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
  const list = await resourcesOf(client, group, version);
  const plural = list?.resources?.find((one) => one.kind === kind && !one.name.includes('/'))?.name;
  if (!plural) throw new KubeError('rejected', `the cluster does not serve ${kind} in ${apiVersion}`);
  return { group, version, plural };
}
