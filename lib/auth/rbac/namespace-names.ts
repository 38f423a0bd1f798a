import type { KubeClient } from '@/lib/kube/client';
import { unless } from '@/lib/kube/errors';
import { type KubeList, type KubeObject, NAMESPACES, resourcePath } from '@/lib/kube/types';
import { TtlCache } from '../ttl-cache';

const REREAD_MS = 15_000;
// A viewer's request waits for this list.
const SILENCE_MS = 8_000;
const METADATA_ONLY = 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json';

/** Every namespace of a cluster. Read on demand, as only a viewer with no known rights needs them. */
export class NamespaceNames {
  private readonly reads: TtlCache<Promise<string[] | undefined>>;

  constructor(private readonly client: KubeClient) {
    this.reads = new TtlCache(client.clock, REREAD_MS);
  }

  /** None if Sluice may not list them, and undefined if the cluster did not answer. */
  all(): Promise<string[] | undefined> {
    return this.reads.share('', () => this.read().catch(() => undefined));
  }

  private async read(): Promise<string[]> {
    const request = { path: resourcePath(NAMESPACES, {}), accept: METADATA_ONLY, silenceMs: SILENCE_MS };
    const list = await unless(this.client.json<KubeList<KubeObject>>(request), 'forbidden');
    // A new tenant's namespace is likely to be new too.
    return (list?.items ?? [])
      .map(({ metadata }) => metadata)
      .sort((a, b) => b.creationTimestamp.localeCompare(a.creationTimestamp))
      .map(({ name }) => name);
  }
}
