import { expect, it } from 'vitest';
import { checkAuthSettings } from './check-settings';
import { AUTH_DEFAULTS, type AuthSettings } from './settings';

type Given = Partial<AuthSettings> & { host?: string };

const check = (given: Given) => () => checkAuthSettings({ ...AUTH_DEFAULTS, host: '127.0.0.1', ...given });

const SECRET = 's'.repeat(32);
const OIDC: Given = { auth: 'oidc', oidcIssuer: 'https://id.example.com', oidcClientId: 'sluice' };
const PROXY: Given = { auth: 'proxy', proxySecret: SECRET, readOnly: true };
const EXPOSED: Given = { host: '0.0.0.0', publicUrl: 'https://example.com/sluice' };

it.each<[Given, string]>([
  [{ host: '0.0.0.0' }, 'Without sign-in, listening on 0.0.0.0'],
  [{ host: '127.0.0.1.example.com' }, 'Without sign-in'],
  [{ publicUrl: 'https://example.com' }, 'Without sign-in, listening on example.com'],
  [{ oidcIssuer: 'https://id.example.com' }, '--oidc-issuer has no effect with --auth local'],
  [{ auth: 'token', impersonate: true }, '--impersonate has no effect with --auth token'],
  [{ auth: 'token', sessionSecret: 'short' }, '--session-secret has fewer than 32 characters'],
  [{ auth: 'token', publicUrl: 'http://example.com' }, 'would cross the network unencrypted'],
  [{ auth: 'token', publicUrl: 'example.com' }, '--public-url is not a plain web address'],
  [{ auth: 'token', signOutUrl: 'javascript:void(0)' }, '--sign-out-url is not a plain web address'],
  [{ auth: 'oidc' }, 'needs a provider'],
  [{ ...OIDC, oidcIssuer: 'http://id.example.com' }, 'could pose as the identity provider'],
  [{ ...OIDC, oidcAuthMethod: 'client_secret_post' }, 'a client secret, and there is none'],
  [{ ...OIDC, host: '0.0.0.0' }, 'where to send people back'],
  [{ ...OIDC, allowedGroup: ['staff'] }, '--allowed-group would have no effect'],
  [{ ...OIDC, impersonate: true, readOnly: true }, 'a read-only Sluice does not need it'],
  [{ ...PROXY, proxySecret: undefined }, 'could name any user in a header'],
  [{ ...PROXY, proxySecret: 'short' }, '--proxy-secret has fewer than 32 characters'],
  [{ ...PROXY, proxyOnLoopback: true, host: '::' }, 'others than the proxy can call'],
  [{ ...PROXY, readOnly: false }, "no token with which to write in a user's name"],
])('refuses %j', (given, cause) => expect(check(given)).toThrow(cause));

it.each<Given>([
  {},
  { host: '::1' },
  { auth: 'token', ...EXPOSED, sessionSecret: SECRET },
  { auth: 'token', publicUrl: 'http://example.com', allowPlainHttp: true },
  { ...OIDC, ...EXPOSED },
  { ...OIDC, impersonate: true, allowedGroup: ['staff'] },
  { ...PROXY, ...EXPOSED },
  { auth: 'proxy', proxyOnLoopback: true, impersonate: true },
])('allows %j', (given) => expect(check(given)).not.toThrow());
