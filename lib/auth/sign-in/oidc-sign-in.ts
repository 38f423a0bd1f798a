import { z } from 'zod';
import { toProblem } from '@/lib/kube/problem';
import type { Clock } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import { ownLink } from '@/lib/model/common/own-link';
import { Problem } from '@/lib/model/common/problem';
import { paths } from '@/lib/paths';
import type { AuthSettings } from '../settings';
import { attemptSchema, Provider, type ProviderGrant } from './oidc';
import type { Refreshes } from './refreshes';
import { type Exchange, SealedCookie } from './sealed-cookie';
import type { Sessions, StoredSession } from './sessions';
import type { Site } from './site';

export const CALLBACK_PATH = '/api/v1/oidc/callback';

const ATTEMPT_MS = 15 * 60_000;
// Several tabs can be signing in at once.
const MAX_ATTEMPTS = 4;
const FAILURE_MS = 60_000;

const attemptsSchema = z.array(attemptSchema.extend({ next: z.string(), endsAt: z.number() }));

interface Options {
  settings: AuthSettings;
  secrets: string[];
  site: Site;
  sessions: Sessions;
  refreshes: Refreshes;
  clock: Clock;
  logger: Logger;
  /** Rejects when no cluster accepts the identity. */
  admit(proof: ProviderGrant['proof']): Promise<unknown>;
}

/** Redirects the browser to the identity provider, handles the callback, and renews the session. */
export class OidcSignIn {
  private readonly provider: Provider;
  private readonly attempts: SealedCookie<z.infer<typeof attemptsSchema>>;
  /** Kept in a cookie: a message in the URL would let anyone put text on the sign-in page. */
  private readonly failure: SealedCookie<string>;

  constructor(private readonly options: Options) {
    const { settings, secrets, site, clock } = options;
    this.provider = new Provider(settings, clock);
    this.attempts = new SealedCookie('sluice-sign-in', attemptsSchema, secrets, site);
    this.failure = new SealedCookie('sluice-sign-in-failure', z.string(), secrets, site);
  }

  /** Resolves to where the browser goes next, as `finish` does. */
  async begin(exchange: Exchange, wanted: string | undefined): Promise<string> {
    const { site, clock } = this.options;
    const next = ownLink(wanted);
    try {
      const { address, attempt } = await this.provider.begin(site.addressOf(CALLBACK_PATH));
      const earlier = (await this.attempts.read(exchange.request)) ?? [];
      const attempts = [...earlier, { ...attempt, next, endsAt: clock.now() + ATTEMPT_MS }];
      await this.attempts.write(exchange, attempts.slice(-MAX_ATTEMPTS), ATTEMPT_MS);
      return address;
    } catch (error) {
      return this.fail(exchange, error, next);
    }
  }

  async finish(exchange: Exchange, { search, searchParams }: URL): Promise<string> {
    const { site, clock, sessions } = this.options;
    const attempts = (await this.attempts.read(exchange.request)) ?? [];
    const attempt = attempts.find(
      ({ state, endsAt }) => state === searchParams.get('state') && endsAt > clock.now(),
    );
    try {
      if (!attempt)
        throw new Problem(
          'unauthenticated',
          `This sign-in took too long, or was not begun in this browser at ${site.addressOf('')}.`,
        );
      const others = attempts.filter((other) => other !== attempt);
      if (others.length > 0) await this.attempts.write(exchange, others, ATTEMPT_MS);
      else this.attempts.clear(exchange);
      const grant = await this.provider.finish(new URL(site.addressOf(CALLBACK_PATH) + search), attempt);
      await this.options.admit(grant.proof).catch(explainDistrust);
      await sessions.save(exchange, { ...sessions.begin(), provider: grant });
      this.failure.clear(exchange);
      return site.addressOf(attempt.next);
    } catch (error) {
      return this.fail(exchange, error, attempt?.next);
    }
  }

  lastFailure({ request }: Exchange): Promise<string | undefined> {
    return this.failure.read(request);
  }

  /** Renews the grant when that is due. An open stream cannot take a new cookie, so it ends with its grant. */
  async proofOf(session: StoredSession, exchange: Exchange): Promise<ProviderGrant['proof']> {
    const { clock, sessions, refreshes } = this.options;
    const grant = session.provider;
    const refreshToken = grant?.refreshToken;
    const isValid = grant && clock.now() < grant.validUntil;
    if (grant && refreshToken && clock.now() >= grant.renewAt && !exchange.answered) {
      try {
        const renewed = await refreshes.once(grant, () => this.provider.refresh(refreshToken));
        await sessions.save(exchange, { ...session, provider: renewed });
        return renewed.proof;
      } catch (error) {
        // The provider may be back, or another replica's cookie have come, before the grant ends.
        if (!isValid) throw error;
      }
    }
    if (!isValid)
      throw new Problem(
        'unauthenticated',
        'Your ID token has expired, and the identity provider gave no way to renew it.',
      );
    return grant.proof;
  }

  async revoke({ provider: grant }: StoredSession): Promise<void> {
    if (!grant?.refreshToken) return;
    await this.provider
      .revoke(grant.refreshToken)
      .catch((error: Problem) =>
        this.options.logger.warn({ cause: error.message }, 'a refresh token was not revoked'),
      );
  }

  private async fail(exchange: Exchange, error: unknown, next: string | undefined): Promise<string> {
    const { message } = toProblem(error);
    this.options.logger.warn({ cause: message }, 'a sign-in failed');
    await this.failure.write(exchange, message.slice(0, 1000), FAILURE_MS);
    return this.options.site.addressOf(paths.signIn({ next }));
  }
}

function explainDistrust(error: Problem): never {
  if (error.code !== 'unauthenticated') throw error;
  throw new Problem(
    'forbidden',
    "The cluster does not accept the provider's ID token. Its API server must trust this issuer and client, or Sluice must run with --impersonate or --read-only.",
  );
}
