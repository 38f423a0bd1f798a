import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

export const CLIENT = { id: 'sluice', secret: 'what the provider knows Sluice by' };

interface Options {
  /** The addresses of the Sluices that may use it. */
  sites: string[];
  /** Each person's claims, by what they type to sign in. */
  people: Record<string, object>;
  /** An API server trusts only an issuer with TLS. */
  tls?: { cert: string; key: string };
  /** How clients may authenticate, as its metadata says. Sluice is registered with the first. */
  authMethods?: string[];
}

interface GrantContext {
  oidc: { params: { grant_type: string } & Record<string, string> };
  headers: http.IncomingHttpHeaders;
  body: Record<string, string>;
}

// The package's own pages fetch a font from the internet.
const LOGIN_PAGE = `<!doctype html><html lang="en"><title>Provider</title><link rel="icon" href="data:,">
<form><label>Login <input name="login"></label><button>Continue</button></form></html>`;

/** A real OpenID Connect provider on loopback. It demands PKCE, and each refresh token is good once. */
export async function startIdentityProvider({ sites, people, tls, authMethods }: Options) {
  const server = tls
    ? https.createServer({ ...tls, maxHeaderSize: 1 << 17 })
    : http.createServer({ maxHeaderSize: 1 << 17 });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const issuer = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const state = {
    issuer,
    idTokenSeconds: 3600,
    /** The `grant_type` of each token request that it has granted. */
    granted: [] as string[],
    /** How the client authenticated in each of those. */
    authenticatedBy: [] as string[],
    /** Token requests wait for this. */
    beforeToken: async () => {},
    /** Every ID, access and refresh token that it has given out. */
    tokens: [] as string[],
    revocations: 0,
    flags: [
      '--auth=oidc',
      `--oidc-issuer=${issuer}`,
      `--oidc-client-id=${CLIENT.id}`,
      '--oidc-prompt=consent',
    ],
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };

  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: CLIENT.id,
        client_secret: CLIENT.secret,
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: sites.flatMap((site) => [`${site}/api/v1/oidc/callback`, `${site}/oauth2/callback`]),
        token_endpoint_auth_method: authMethods?.[0] ?? 'client_secret_basic',
      },
    ],
    ...(authMethods && { clientAuthMethods: authMethods }),
    jwks: {
      keys: [generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ format: 'jwk' })],
    },
    cookies: { keys: ['signs the cookies of the provider'] },
    claims: { email: ['email', 'email_verified'], profile: ['nickname', 'realm'], groups: ['groups'] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false }, revocation: { enabled: true } },
    pkce: { required: () => true },
    rotateRefreshToken: true,
    ttl: {
      ...Object.fromEntries(
        ['AccessToken', 'RefreshToken', 'Grant', 'Interaction', 'Session'].map((kind) => [kind, 86_400]),
      ),
      IdToken: () => state.idTokenSeconds,
    },
    findAccount: (_: unknown, accountId: string) =>
      people[accountId] && { accountId, claims: () => ({ sub: accountId, ...people[accountId] }) },
    renderError: (context: { body: unknown }, error: object) => void (context.body = error),
  });
  provider.on('grant.revoked', () => state.revocations++);
  provider.on('grant.success', ({ oidc, body, headers }: GrantContext) => {
    state.granted.push(oidc.params.grant_type);
    const inBody = ['client_secret', 'client_assertion'].find((name) => oidc.params[name]);
    state.authenticatedBy.push(headers.authorization ? 'header' : (inBody ?? 'nothing'));
    state.tokens.push(...['id_token', 'access_token', 'refresh_token'].flatMap((kind) => body[kind] ?? []));
  });

  async function interact(request: http.IncomingMessage, response: http.ServerResponse) {
    const accountId = new URL(request.url!, issuer).searchParams.get('login');
    if (!accountId) return response.writeHead(200, { 'Content-Type': 'text/html' }).end(LOGIN_PAGE);
    if (!people[accountId])
      return provider.interactionFinished(request, response, {
        error: 'access_denied',
        error_description: 'There is no such account.',
      });
    const grant = new provider.Grant({ accountId, clientId: CLIENT.id });
    grant.addOIDCScope((await provider.interactionDetails(request, response)).params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const handle = provider.callback();
  server.on('request', async (request: http.IncomingMessage, response: http.ServerResponse) => {
    if (request.url === '/token') await state.beforeToken();
    await (request.url!.startsWith('/interaction/') ? interact : handle)(request, response);
  });
  return state;
}

export type IdentityProvider = Awaited<ReturnType<typeof startIdentityProvider>>;
