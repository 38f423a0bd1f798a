import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError, messageOf, unless } from '@/lib/kube/errors';
import { type KubeObject, LEASES, resourcePath } from '@/lib/kube/types';
import { TtlCache } from '../ttl-cache';

const NAME = 'sluice-sign-outs';
const PREFIX = 'ended.sluice.dev/';
const REREAD_MS = 15_000;
// Requests wait for this read, so an unresponsive cluster must not delay them for long.
const SILENCE_MS = 3_000;
// An object's annotations may take 256 KiB.
const MAX_KEPT = 4000;

/**
 * The sessions that were signed out before they expired. A cookie cannot be revoked, so replicas share these in
 * the annotations of a Lease: each is a session's random id, with the time at which it would have ended anyway.
 */
export class SignOuts {
  private readonly ended = new Map<string, number>();
  private readonly reads: TtlCache<Promise<unknown>>;
  private readonly address: { namespace: string; name: string };

  constructor(
    private readonly cluster: Cluster,
    namespace: string,
  ) {
    this.address = { namespace, name: NAME };
    this.reads = new TtlCache(cluster.clock, REREAD_MS);
  }

  async has(id: string): Promise<boolean> {
    await this.reads.share(NAME, () => this.read().catch(() => undefined));
    return this.ended.has(id);
  }

  /** Never rejects: this replica remembers the sign-out even if it cannot be stored in the cluster. */
  async add(id: string, until: number): Promise<void> {
    this.ended.set(id, until);
    try {
      await this.store(id, until).catch((error: unknown) => {
        if (!isKubeError(error, 'conflict')) throw error;
        return this.store(id, until);
      });
    } catch (error) {
      this.cluster.logger.warn({ cause: messageOf(error) }, 'a sign-out holds only on this replica');
    }
  }

  private async store(id: string, until: number): Promise<void> {
    const { client, clock } = this.cluster;
    const stored = await this.read();
    const annotations = { [PREFIX + id]: String(until) };
    if (!stored) {
      const metadata = { ...this.address, annotations };
      return void (await client.create(LEASES, {
        apiVersion: 'coordination.k8s.io/v1',
        kind: 'Lease',
        metadata,
      }));
    }
    const dropped = stored
      .sort(([, a], [, b]) => b - a)
      .filter(([, end], index) => end <= clock.now() || index >= MAX_KEPT)
      .map(([old]) => [PREFIX + old, null]);
    await client.patch(LEASES, this.address, {
      metadata: { annotations: { ...Object.fromEntries(dropped), ...annotations } },
    });
  }

  private async read(): Promise<[id: string, until: number][] | undefined> {
    const { client, clock } = this.cluster;
    const path = resourcePath(LEASES, this.address);
    const lease = await unless(client.json<KubeObject>({ path, silenceMs: SILENCE_MS }), 'notFound');
    const stored = Object.entries(lease?.metadata.annotations ?? {})
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, until]): [string, number] => [key.slice(PREFIX.length), Number(until)]);
    for (const [id, until] of stored) this.ended.set(id, until);
    for (const [id, until] of this.ended) if (until <= clock.now()) this.ended.delete(id);
    return lease && stored;
  }
}
