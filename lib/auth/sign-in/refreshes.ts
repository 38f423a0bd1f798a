import { createHash } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import { messageOf } from '@/lib/kube/errors';
import { Problem } from '@/lib/model/common/problem';
import { TtlCache } from '../ttl-cache';
import type { ProviderGrant } from './oidc';
import { SharedKeys } from './shared-keys';

// Requests that are already in flight still carry the old cookie.
const SHARE_MS = 30_000;
const MAX_KEPT = 500;

type Refresh = () => Promise<ProviderGrant>;

/**
 * Spends each refresh token once. A provider that rotates them takes a second use for theft, and ends the session:
 * https://www.rfc-editor.org/rfc/rfc9700#section-4.14.2
 */
export class Refreshes {
  private readonly own: TtlCache<Promise<ProviderGrant>>;
  private readonly claims: SharedKeys;
  private hasWarned = false;

  constructor(
    private readonly cluster: Cluster,
    namespace: string,
  ) {
    this.own = new TtlCache(cluster.clock, SHARE_MS);
    this.claims = new SharedKeys(cluster.client, namespace, 'refresh.sluice.dev/', MAX_KEPT);
  }

  /** Rejects with `sessionRenewing` when another replica has the grant. No token goes through the cluster. */
  once({ refreshToken, renewAt }: ProviderGrant, refresh: Refresh): Promise<ProviderGrant> {
    // With the time, because a token that is not rotated serves one grant after another.
    const key = createHash('sha256').update(`${renewAt} ${refreshToken}`).digest('hex').slice(0, 24);
    return this.own.share(key, () => this.claiming(key, refresh));
  }

  private async claiming(key: string, refresh: Refresh): Promise<ProviderGrant> {
    const { clock, logger } = this.cluster;
    const claimed = await this.claims.claim(key, clock.now() + SHARE_MS).catch((error: unknown) => {
      // Not refreshing would end the session for certain.
      if (!this.hasWarned)
        logger.warn({ cause: messageOf(error) }, 'replicas cannot agree who refreshes a session');
      this.hasWarned = true;
    });
    if (claimed === false)
      throw new Problem(
        'sessionRenewing',
        'Another request is renewing your session. Try again in a moment.',
      );
    try {
      return await refresh();
    } catch (error) {
      if (claimed) await this.claims.remove(key).catch(() => undefined);
      throw error;
    }
  }
}
