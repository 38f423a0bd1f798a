import type { KubeClient } from '@/lib/kube/client';
import { isKubeError, unless } from '@/lib/kube/errors';
import { type KubeObject, LEASES, resourcePath } from '@/lib/kube/types';

const NAME = 'sluice-sign-outs';
// Requests wait for these calls, so an unresponsive cluster must not delay them for long.
const SILENCE_MS = 3_000;

interface Stored {
  resourceVersion: string;
  keys: Map<string, number>;
}

/** Keys that replicas share in the annotations of one Lease, each with the time until which it counts. */
export class SharedKeys {
  private readonly path: string;

  /** An object's annotations may take 256 KiB, so only the `maxKept` that last longest are kept. */
  constructor(
    private readonly client: KubeClient,
    private readonly namespace: string,
    private readonly prefix: string,
    private readonly maxKept: number,
  ) {
    this.path = resourcePath(LEASES, { namespace, name: NAME });
  }

  /** Undefined while there is no Lease. */
  async read(): Promise<Stored | undefined> {
    const { client, path, prefix } = this;
    const lease = await unless(client.json<KubeObject>({ path, silenceMs: SILENCE_MS }), 'notFound');
    const keys = Object.entries(lease?.metadata.annotations ?? {})
      .filter(([key]) => key.startsWith(prefix))
      .map(([key, until]): [string, number] => [key.slice(prefix.length), Number(until)]);
    return lease && { resourceVersion: lease.metadata.resourceVersion, keys: new Map(keys) };
  }

  async add(key: string, until: number): Promise<void> {
    await this.write(await this.read(), key, until).catch(async (error: unknown) => {
      if (!isKubeError(error, 'conflict')) throw error;
      await this.write(await this.read(), key, until);
    });
  }

  /** Resolves to whether this call added the key. Of several at once, at most one does. */
  async claim(key: string, until: number, tries: number = 5): Promise<boolean> {
    const stored = await this.read();
    if ((stored?.keys.get(key) ?? 0) > this.client.clock.now()) return false;
    try {
      await this.write(stored, key, until, stored?.resourceVersion);
      return true;
    } catch (error) {
      if (!isKubeError(error, 'conflict')) throw error;
      return tries > 1 && this.claim(key, until, tries - 1);
    }
  }

  remove(key: string): Promise<void> {
    return this.patch({ annotations: { [this.prefix + key]: null } });
  }

  private async write(
    stored: Stored | undefined,
    key: string,
    until: number,
    resourceVersion?: string,
  ): Promise<void> {
    const { client, namespace, prefix } = this;
    const annotations = { [prefix + key]: String(until) };
    if (!stored) {
      const body = {
        apiVersion: 'coordination.k8s.io/v1',
        kind: 'Lease',
        metadata: { namespace, name: NAME, annotations },
      };
      const path = resourcePath(LEASES, { namespace });
      return void (await client.json({ method: 'POST', path, body, silenceMs: SILENCE_MS }));
    }
    const dropped = [...stored.keys]
      .sort(([, a], [, b]) => b - a)
      .filter(([, end], index) => end <= client.clock.now() || index >= this.maxKept)
      .map(([old]) => [prefix + old, null]);
    await this.patch({ resourceVersion, annotations: { ...Object.fromEntries(dropped), ...annotations } });
  }

  private async patch(metadata: object): Promise<void> {
    const request = { path: this.path, contentType: 'application/merge-patch+json', silenceMs: SILENCE_MS };
    await this.client.json({ ...request, method: 'PATCH', body: { metadata } });
  }
}
