import type { Cluster } from '@/lib/cluster/cluster';
import { messageOf } from '@/lib/kube/errors';
import { TtlCache } from '../ttl-cache';
import { SharedKeys } from './shared-keys';

const REREAD_MS = 15_000;
const MAX_KEPT = 4000;

/**
 * The sessions that were signed out before they expired. A cookie cannot be revoked, so replicas share these:
 * each is a session's random id, with the time at which it would have ended anyway.
 */
export class SignOuts {
  private readonly ended = new Map<string, number>();
  private readonly reads: TtlCache<Promise<unknown>>;
  private readonly shared: SharedKeys;

  constructor(
    private readonly cluster: Cluster,
    namespace: string,
  ) {
    this.shared = new SharedKeys(cluster.client, namespace, 'ended.sluice.dev/', MAX_KEPT);
    this.reads = new TtlCache(cluster.clock, REREAD_MS);
  }

  async has(id: string): Promise<boolean> {
    await this.reads.share('', () => this.read().catch(() => undefined));
    return this.ended.has(id);
  }

  /** Never rejects: this replica remembers the sign-out even if it cannot be stored in the cluster. */
  async add(id: string, until: number): Promise<void> {
    this.ended.set(id, until);
    try {
      await this.shared.add(id, until);
    } catch (error) {
      this.cluster.logger.warn({ cause: messageOf(error) }, 'a sign-out holds only on this replica');
    }
  }

  private async read(): Promise<void> {
    for (const [id, until] of (await this.shared.read())?.keys ?? []) this.ended.set(id, until);
    for (const [id, until] of this.ended) if (until <= this.cluster.clock.now()) this.ended.delete(id);
  }
}
