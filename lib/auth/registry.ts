import { createHash } from 'node:crypto';
import type { Cluster } from '@/lib/cluster/cluster';
import { isKubeError } from '@/lib/kube/errors';
import { toProblem } from '@/lib/kube/problem';
import { Problem } from '@/lib/model/problem';
import { sentence } from '@/lib/model/words';
import { Authorizer, type AuthorizerOptions } from './authorizer';
import { DENIAL_MS } from './grants';
import { Pace } from './pace';
import type { Person } from './person';
import { Recent } from './recent';
import { reviewedReads } from './reviewed-reads';
import { reviewToken, type Subject } from './reviews';
import type { Principal } from './signed-in';

// The API server keeps its own verdict for 10 s more, and a stream asks every 10 s.
const TOKEN_MS = 20_000;
const MOST_WAITING_TOKENS = 200;

/** Turns tokens and people into principals of one cluster. */
export class Registry {
  private readonly authorizer: Authorizer;
  /** Apart from the access reviews, so that strangers' tokens cannot crowd those out. */
  private readonly pace: Pace;
  private readonly verdicts: Recent<Promise<Subject | undefined>>;
  private readonly accepted: Recent<true>;

  constructor(
    readonly cluster: Cluster,
    options: AuthorizerOptions,
  ) {
    this.authorizer = new Authorizer(cluster, options);
    this.pace = new Pace(options.reviewsPerSecond);
    this.verdicts = new Recent(cluster.clock, TOKEN_MS);
    this.accepted = new Recent(cluster.clock, DENIAL_MS);
  }

  async byToken(token: string): Promise<Principal> {
    const { cluster, authorizer } = this;
    const key = createHash('sha256').update(token).digest('base64');
    const subject = await this.verdicts.share(key, () => this.review(key, token));
    if (!subject)
      throw new Problem(
        'unauthenticated',
        `The cluster ${cluster.name} does not accept this token. It may have expired, or be for another cluster.`,
      );
    this.accepted.set(key, true);
    return { subject, authorizer, client: cluster.client.as({ token }) };
  }

  /** For someone whom a provider or a proxy vouches for. */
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
    if (lane === 'background' && this.pace.waiting(lane) >= MOST_WAITING_TOKENS)
      throw new Problem('tooMany', 'Too many new tokens are waiting to be checked. Try again in a moment.');
    try {
      return await this.pace.run(lane, () => reviewToken(this.cluster.client, token));
    } catch (error) {
      if (!isKubeError(error)) throw error;
      throw new Problem(toProblem(error).code, `Your sign-in cannot be checked. ${sentence(error.message)}`);
    }
  }
}
