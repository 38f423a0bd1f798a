import * as client from 'openid-client';
import { z } from 'zod';
import { messageOf } from '@/lib/kube/errors';
import { type Clock, HOUR_MS } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import { type AuthSettings, OIDC_AUTH_METHODS, type OidcAuthMethod, passesIdToken } from '../settings';
import { TtlCache } from '../ttl-cache';
import { type Person, personFrom, personSchema } from './person';

/** What a session keeps from the provider: the ID token if the cluster verifies it, else user and groups. */
export const providerGrantSchema = z.object({
  proof: z.union([z.object({ idToken: z.string() }), z.object({ person: personSchema })]),
  refreshToken: z.string().optional(),
  renewAt: z.number(),
  validUntil: z.number(),
});
export type ProviderGrant = z.infer<typeof providerGrantSchema>;

/** The secrets of one sign-in attempt. */
export const attemptSchema = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
export type Attempt = z.infer<typeof attemptSchema>;

type Tokens = Pick<client.TokenEndpointResponse, 'id_token' | 'refresh_token'> &
  Pick<client.TokenEndpointResponseHelpers, 'claims'>;

const TIMEOUT_SECONDS = 10;
const REDISCOVER_MS = HOUR_MS;
const RENEW_AHEAD_MS = 120_000;

const CLIENT_AUTH: Record<OidcAuthMethod, (secret: string) => client.ClientAuth> = {
  client_secret_basic: client.ClientSecretBasic,
  client_secret_post: client.ClientSecretPost,
  client_secret_jwt: client.ClientSecretJwt,
};

/** Metadata tells what the provider takes, but not which of that a client is registered with. Hence the setting. */
function clientAuthOf({ oidcClientSecret: secret, oidcAuthMethod }: AuthSettings): client.ClientAuth {
  if (!secret) return client.None();
  return (server, ...rest) => {
    // The default of https://openid.net/specs/openid-connect-discovery-1_0.html#ProviderMetadata
    const offered = server.token_endpoint_auth_methods_supported ?? ['client_secret_basic'];
    const method = oidcAuthMethod ?? OIDC_AUTH_METHODS.find((one) => offered.includes(one));
    return CLIENT_AUTH[method ?? 'client_secret_post'](secret)(server, ...rest);
  };
}

/** A claim by its whole name, or else by a path with dots, such as `realm_access.roles`. */
function claimOf(claims: Record<string, unknown>, name: string): unknown {
  const step = (value: unknown, key: string): unknown =>
    (value as Record<string, unknown> | undefined)?.[key];
  return claims[name] ?? name.split('.').reduce(step, claims);
}

function personFromClaims(claims: Record<string, unknown>, settings: AuthSettings): Person {
  const { oidcUserClaim, oidcGroupsClaim } = settings;
  const name = claimOf(claims, oidcUserClaim);
  if (typeof name !== 'string')
    throw new Problem(
      'forbidden',
      `The ID token has no ${oidcUserClaim} claim. Check --oidc-user-claim and --oidc-scope.`,
    );
  if (oidcUserClaim === 'email' && String(claims.email_verified ?? true) !== 'true')
    throw new Problem('forbidden', 'The provider has not verified your email address.');
  const groups = [claimOf(claims, oidcGroupsClaim)].flat().filter((group) => typeof group === 'string');
  return personFrom(name, groups, settings);
}

/** The library's errors can hold the provider's whole response, tokens included, so only the text is kept. */
function problemFrom(error: unknown): Problem {
  if (error instanceof Problem) return error;
  const refusal =
    error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError;
  if (error instanceof client.WWWAuthenticateChallengeError || (refusal && error.error === 'invalid_client'))
    return new Problem(
      'providerFailed',
      "The identity provider does not accept Sluice's client. Check --oidc-client-id, its secret and --oidc-auth-method.",
    );
  if (refusal && !['server_error', 'temporarily_unavailable'].includes(error.error))
    return new Problem(
      'unauthenticated',
      `The identity provider refused: ${error.error_description ?? error.error}`,
    );
  const cause = error instanceof Error && error.cause instanceof Error ? ` (${error.cause.message})` : '';
  return new Problem(
    'providerFailed',
    `Sluice cannot use the identity provider: ${messageOf(error)}${cause}.`,
  );
}

/** An OpenID Connect provider. Every failure is a Problem. */
export class Provider {
  private readonly discoveries: TtlCache<Promise<client.Configuration>>;

  constructor(
    private readonly settings: AuthSettings,
    private readonly clock: Clock,
  ) {
    this.discoveries = new TtlCache(clock, REDISCOVER_MS);
  }

  begin(redirectUri: string): Promise<{ address: string; attempt: Attempt }> {
    return this.use(async (config) => {
      const attempt = {
        state: client.randomState(),
        nonce: client.randomNonce(),
        verifier: client.randomPKCECodeVerifier(),
      };
      const scope = this.scopesFor(config);
      const address = client.buildAuthorizationUrl(config, {
        redirect_uri: redirectUri,
        scope: scope.join(' '),
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(attempt.verifier),
        code_challenge_method: 'S256',
        ...(this.settings.oidcPrompt && { prompt: this.settings.oidcPrompt }),
      });
      return { address: address.href, attempt };
    });
  }

  finish(callback: URL, { state, nonce, verifier }: Attempt): Promise<ProviderGrant> {
    const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
    return this.use(async (config) =>
      this.grantFrom(await client.authorizationCodeGrant(config, callback, checks)),
    );
  }

  refresh(refreshToken: string): Promise<ProviderGrant> {
    return this.use(async (config) =>
      this.grantFrom(await client.refreshTokenGrant(config, refreshToken), refreshToken),
    );
  }

  revoke(refreshToken: string): Promise<void> {
    return this.use(async (config) => {
      if (config.serverMetadata().revocation_endpoint) await client.tokenRevocation(config, refreshToken);
    });
  }

  /** Providers refuse a scope that they do not know, so the usual ones are asked for only where offered. */
  private scopesFor(config: client.Configuration): string[] {
    const offered = config.serverMetadata().scopes_supported ?? ['email', 'profile'];
    const usual = ['email', 'profile', 'groups', 'offline_access'].filter((scope) => offered.includes(scope));
    const chosen = this.settings.oidcScope.flatMap((list) => list.split(/\s+/));
    return [...new Set(['openid', ...(chosen.length > 0 ? chosen : usual)])];
  }

  private grantFrom(tokens: Tokens, earlierRefreshToken?: string): ProviderGrant {
    const claims = tokens.claims();
    if (!claims || !tokens.id_token)
      throw new Problem('unauthenticated', 'The identity provider sent no ID token.');
    // Uses the token's lifetime and our own clock, which may differ from the provider's.
    const lifeMs = (claims.exp - claims.iat) * 1000;
    const validUntil = this.clock.now() + lifeMs;
    return {
      proof: passesIdToken(this.settings)
        ? { idToken: tokens.id_token }
        : { person: personFromClaims(claims, this.settings) },
      refreshToken: tokens.refresh_token ?? earlierRefreshToken,
      renewAt: validUntil - Math.min(RENEW_AHEAD_MS, lifeMs / 2),
      validUntil,
    };
  }

  /** Discovery runs on first use, so that a provider that is down does not block scripts. */
  private async use<T>(work: (config: client.Configuration) => Promise<T>): Promise<T> {
    try {
      return await work(await this.discoveries.share('', () => this.discover()));
    } catch (error) {
      throw problemFrom(error);
    }
  }

  private async discover(): Promise<client.Configuration> {
    const { oidcIssuer = '', oidcClientId = '' } = this.settings;
    const issuer = new URL(oidcIssuer);
    return client.discovery(issuer, oidcClientId, undefined, clientAuthOf(this.settings), {
      timeout: TIMEOUT_SECONDS,
      // The start-up checks allow plain HTTP on loopback only.
      execute: [
        client.enableNonRepudiationChecks,
        ...(issuer.protocol === 'http:' ? [client.allowInsecureRequests] : []),
      ],
    });
  }
}
