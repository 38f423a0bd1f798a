import { setTimeout as sleep } from 'node:timers/promises';
import { type KubeClient, PAGE_SIZE } from '@/lib/kube/client';
import { type KubeList, objectKey, type Resource, resourcePath } from '@/lib/kube/types';
import { openWatch } from '@/lib/kube/watch';
import { timed } from './figures';

/** The limit for start-up: the same paged lists, all at once, parsed and thrown away. */
export function bareList(kube: KubeClient, resources: Resource[]): Promise<number> {
  const list = async (resource: Resource): Promise<void> => {
    let token: string | undefined;
    do {
      const query = { limit: PAGE_SIZE, continue: token };
      token = (await kube.json<KubeList<unknown>>({ path: resourcePath(resource), query })).metadata.continue;
    } while (token);
  };
  return timed(() => Promise.all(resources.map(list)));
}

/** The limit for a change: when a plain watch hears of each object. */
export async function bareWatch(
  kube: KubeClient,
  resource: Resource,
  signal: AbortSignal,
  afterBatch?: (heard: number) => void,
): Promise<Map<string, number>> {
  const heardAt = new Map<string, number>();
  let { resourceVersion } = (
    await kube.json<KubeList<unknown>>({ path: resourcePath(resource), query: { limit: 1 } })
  ).metadata;
  let batches = await openWatch(kube, resource, resourceVersion, { signal });
  const follow = async (): Promise<void> => {
    for (; ; batches = await openWatch(kube, resource, resourceVersion, { signal })) {
      for await (const batch of batches) {
        for (const { type, object } of batch) {
          resourceVersion = object.metadata.resourceVersion;
          if (type !== 'BOOKMARK') heardAt.set(objectKey(object.metadata), performance.now());
        }
        afterBatch?.(heardAt.size);
      }
    }
  };
  follow().catch((error: unknown) => signal.aborted || console.error('The bare watch ended:', error));
  return heardAt;
}

/** The longest that another viewer had to wait for an answer while `work` ran. */
export async function longestBlock(url: string, work: () => Promise<unknown>): Promise<number> {
  let [longest, working] = [0, true];
  const ask = async (): Promise<void> => {
    while (working) {
      longest = Math.max(longest, await timed(async () => (await fetch(`${url}/healthz`)).text()));
      await sleep(5);
    }
  };
  await Promise.all([ask(), work().finally(() => (working = false))]);
  return longest;
}
