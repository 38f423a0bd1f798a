import { SetupError } from '@/lib/model/common/setup-error';
import { listed } from '@/lib/model/common/words';
import { AUTH_DEFAULTS, type AuthSettings, passesIdToken } from './settings';
import { isLoopback } from './sign-in/loopback';

type Checked = AuthSettings & { host: string };

const SHORTEST_SECRET = 32;

/** The --auth modes that use each setting. Others refuse it, as an ignored setting would seem to protect. */
const MEANT_FOR: [RegExp, AuthSettings['auth'][]][] = [
  [/^oidc/, ['oidc']],
  [/^proxy/, ['proxy']],
  [/^(impersonate|identityCluster|allowedGroup|userPrefix|groupPrefix)$/, ['oidc', 'proxy']],
  [/^hideSharedQueues$/, ['token', 'oidc', 'proxy']],
];

function flagOf(setting: string): string {
  return `--${setting.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function refuseIf(condition: unknown, cause: string, nextStep: string): void {
  if (condition) throw new SetupError(cause, nextStep);
}

function isSet(settings: AuthSettings, name: string): boolean {
  const key = name as keyof AuthSettings;
  return String(settings[key]) !== String(AUTH_DEFAULTS[key]);
}

function webAddress(
  settings: AuthSettings,
  name: 'publicUrl' | 'oidcIssuer' | 'signOutUrl',
): URL | undefined {
  const text = settings[name];
  if (text === undefined) return undefined;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const extra = url && (url.username || (name !== 'signOutUrl' && (url.search || url.hash)));
  refuseIf(
    !url || !/^https?:$/.test(url.protocol) || extra,
    `${flagOf(name)} is not a plain web address.`,
    'Write it in full, such as https://example.com/path.',
  );
  return url;
}

function isPlainOverNetwork(url: URL | undefined): boolean {
  return url?.protocol === 'http:' && !isLoopback(url.hostname);
}

function checkOidc(settings: Checked): void {
  const { oidcIssuer, oidcClientId, publicUrl, host } = settings;
  refuseIf(
    !oidcIssuer || !oidcClientId,
    '--auth oidc needs a provider.',
    'Give --oidc-issuer and --oidc-client-id.',
  );
  refuseIf(
    isPlainOverNetwork(webAddress(settings, 'oidcIssuer')),
    'Over plain HTTP, anyone on the network could pose as the identity provider.',
    'Give --oidc-issuer an https address.',
  );
  refuseIf(
    !publicUrl && !isLoopback(host),
    'The identity provider needs to know where to send people back.',
    'Give --public-url, the address at which browsers reach Sluice.',
  );
  refuseIf(
    settings.oidcAuthMethod && !settings.oidcClientSecret,
    '--oidc-auth-method says how to send a client secret, and there is none.',
    'Set SLUICE_OIDC_CLIENT_SECRET, or leave it out for a public client.',
  );
  const ofClaims = ['oidcUserClaim', 'oidcGroupsClaim', 'userPrefix', 'groupPrefix', 'allowedGroup'];
  const idle = passesIdToken(settings) ? ofClaims.filter((name) => isSet(settings, name)) : [];
  refuseIf(
    idle.length > 0,
    `${listed(idle.map(flagOf), 5)} would have no effect: the API server reads the ID token, by its own claims and prefixes.`,
    'Set them on the API server, or add --impersonate or --read-only.',
  );
}

function checkProxy({ proxySecret, proxyOnLoopback, host, impersonate, readOnly }: Checked): void {
  refuseIf(
    !proxySecret && !proxyOnLoopback,
    'With --auth proxy, anyone who can reach Sluice could name any user in a header.',
    'Share SLUICE_PROXY_SECRET with the proxy, or run it as a sidecar and pass --proxy-on-loopback.',
  );
  refuseIf(
    proxyOnLoopback && !isLoopback(host),
    `--proxy-on-loopback believes every caller, and on ${host} others than the proxy can call.`,
    'Use --host 127.0.0.1, or share SLUICE_PROXY_SECRET with the proxy instead.',
  );
  refuseIf(
    !impersonate && !readOnly,
    "A proxy gives Sluice no token with which to write in a user's name.",
    'Pass --impersonate or --read-only. If the proxy sends a token that the cluster accepts, use --auth token.',
  );
}

function checkLocal({ host }: Checked, publicUrl: URL | undefined): void {
  const exposed = [host, publicUrl?.hostname].find((name) => name !== undefined && !isLoopback(name));
  refuseIf(
    exposed !== undefined,
    `Without sign-in, listening on ${exposed} would give the kubeconfig's rights to anyone who can reach it.`,
    'Use --host 127.0.0.1, or choose a way to sign in with --auth.',
  );
}

/** Throws for a way of signing in that would be unsafe, or that cannot work. */
export function checkAuthSettings(settings: Checked): void {
  const { auth } = settings;
  for (const name of Object.keys(settings)) {
    const modes = MEANT_FOR.find(([pattern]) => pattern.test(name))?.[1];
    refuseIf(
      modes && !modes.includes(auth) && isSet(settings, name),
      `${flagOf(name)} has no effect with --auth ${auth}.`,
      `Leave it out, or use --auth ${modes?.join(' or ')}.`,
    );
  }
  const publicUrl = webAddress(settings, 'publicUrl');
  webAddress(settings, 'signOutUrl');
  if (auth === 'local') return checkLocal(settings, publicUrl);
  for (const name of ['sessionSecret', 'previousSessionSecret', 'proxySecret'] as const)
    refuseIf(
      (settings[name]?.length ?? Infinity) < SHORTEST_SECRET,
      `${flagOf(name)} has fewer than ${SHORTEST_SECRET} characters, so it could be guessed.`,
      'Make one with "openssl rand -hex 32".',
    );
  refuseIf(
    isPlainOverNetwork(publicUrl) && !settings.allowPlainHttp,
    `At ${publicUrl?.origin}, tokens and sessions would cross the network unencrypted.`,
    'Give --public-url an https address, or pass --allow-plain-http.',
  );
  refuseIf(
    settings.impersonate && settings.readOnly,
    "The right to impersonate is an administrator's, and a read-only Sluice does not need it.",
    'Leave out --impersonate.',
  );
  if (auth === 'oidc') checkOidc(settings);
  if (auth === 'proxy') checkProxy(settings);
}

/** One user name can be two people in two clusters, so with several, --identity-cluster is required. */
export function checkIdentityClusters({ auth, identityCluster }: AuthSettings, clusters: string[]): void {
  const unknown = identityCluster.find((name) => !clusters.includes(name));
  const nextStep = `Give --identity-cluster for each cluster that knows these users: ${clusters.join(', ')}.`;
  refuseIf(unknown, `--identity-cluster names ${unknown}, which Sluice does not show.`, nextStep);
  refuseIf(
    (auth === 'oidc' || auth === 'proxy') && clusters.length > 1 && identityCluster.length === 0,
    `With several clusters, Sluice must be told in which of them an identity from --auth ${auth} holds.`,
    nextStep,
  );
}
