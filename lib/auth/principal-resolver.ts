import { createHash } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError } from '@/lib/kube/errors';
import { toProblem } from '@/lib/kube/problem';
import { Problem } from '@/lib/model/common/problem';
import { sentence } from '@/lib/model/common/words';
import { Authorizer, type AuthorizerOptions } from './rbac/authorizer';
import { DENIAL_MS } from './rbac/grants';
import { RateLimiter } from './rbac/rate-limiter';
import { reviewedReads } from './rbac/reviewed-reads';
import { reviewToken, type Subject } from './rbac/reviews';
import type { Person } from './sign-in/person';
import { hasExpired } from './sign-in/token';
import type { Principal } from './signed-in';
import { TtlCache } from './ttl-cache';

// The API server caches a token's review for another 10 s, and a stream checks every 10 s.
const TOKEN_MS = 20_000;
const MAX_WAITING_TOKENS = 200;

/** Turns tokens and people into principals of one cluster. */
export class PrincipalResolver {
  private readonly authorizer: Authorizer;
  /** Separate from the access reviews' limiter, so that a flood of unknown tokens cannot delay those. */
  private readonly limiter: RateLimiter;
  private readonly verdicts: TtlCache<Promise<Subject | undefined>>;
  private readonly accepted: TtlCache<true>;

  constructor(
    readonly cluster: Cluster,
    options: AuthorizerOptions,
  ) {
    this.authorizer = new Authorizer(cluster, options);
    this.limiter = new RateLimiter(options.reviewsPerSecond);
    this.verdicts = new TtlCache(cluster.clock, TOKEN_MS);
    this.accepted = new TtlCache(cluster.clock, DENIAL_MS);
  }

  async byToken(token: string): Promise<Principal> {
    const { cluster, authorizer } = this;
    const key = createHash('sha256').update(token).digest('base64');
    const subject = await this.verdicts.share(key, () => this.review(key, token));
    if (!subject)
      throw new Problem(
        'unauthenticated',
        hasExpired(token, cluster.clock.now())
          ? 'This token has expired.'
          : `The cluster ${cluster.name} does not accept this token. It may have expired, or be for another cluster.`,
      );
    this.accepted.set(key, true);
    return { subject, authorizer, client: cluster.client.as({ token }) };
  }

  /** For a user named by an identity provider or an authenticating proxy. */
  byName(person: Person, impersonate: boolean): Principal {
    const { cluster, authorizer } = this;
    // The API server adds this group to everyone it impersonates.
    const subject = { user: person.user, groups: [...person.groups, 'system:authenticated'] };
    const client = impersonate
      ? cluster.client.as({ impersonate: person })
      : reviewedReads(cluster.client, (right) => authorizer.allows(subject, right));
    return { subject, authorizer, client };
  }

  private async review(key: string, token: string): Promise<Subject | undefined> {
    const lane = this.accepted.get(key) ? 'urgent' : 'background';
    if (lane === 'background' && this.limiter.waiting(lane) >= MAX_WAITING_TOKENS)
      throw new Problem('tooMany', 'Too many new tokens are waiting to be checked. Try again in a moment.');
    try {
      return await this.limiter.run(lane, () => reviewToken(this.cluster.client, token));
    } catch (error) {
      if (!isKubeError(error)) throw error;
      throw new Problem(toProblem(error).code, `Your sign-in cannot be checked. ${sentence(error.message)}`);
    }
  }
}
