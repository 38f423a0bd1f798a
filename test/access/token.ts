import { expect, it } from 'vitest';
import { reviewToken } from '@/lib/auth/rbac/reviews';
import { HOUR_MS, MINUTE_MS } from '@/lib/model/common/clock';
import type { SignIn } from '@/lib/model/session';
import { waitFor } from '@/sandbox/support/wait';
import type { Api } from '../support/api';
import { CookieJar } from '../support/cookie-jar';
import { trySluice } from '../support/sluice';
import { startReplica } from './replica';
import type { World } from './world';

const SIGN_IN = '/api/v1/sign-in';

const statusOf = async (api: Api) => (await api.get('/api/v1/session')).status;

export function tokenCases(world: () => World) {
  async function signedIn(user: string) {
    const { sandbox, sluice } = world();
    const jar = new CookieJar();
    const response = await jar.post(sluice.api, SIGN_IN, {
      token: ` "Bearer ${sandbox.user(user).token}"\n`,
    });
    expect(await response.json()).toEqual({ user: { name: user } });
    return jar;
  }
  const replica = (...secrets: string[]) =>
    startReplica(world().sandbox.user('sluice').kubeconfig, ['--auth=token', '--read-only', ...secrets]);

  it('gives an encrypted cookie that page script cannot read', async () => {
    const { sandbox, sluice } = world();
    const jar = await signedIn('viewer');
    expect(jar.received).toEqual([expect.stringMatching(/; HttpOnly; SameSite=Lax$/)]);
    const decoded = jar.header.Cookie.split(/[.~]/).map((part) => Buffer.from(part, 'base64url'));
    expect(jar.header.Cookie + decoded.join()).not.toContain(sandbox.user('viewer').token);
    expect(await statusOf(jar.on(sluice.api))).toBe(200);
    const altered = jar.header.Cookie.replace(/.(?=.{40}$)/, (letter) => (letter === 'A' ? 'B' : 'A'));
    expect(await statusOf(sluice.api.with({ Cookie: altered }))).toBe(401);
  });

  it('holds on each replica that has the secret, also while that is being changed', async () => {
    const { sessionSecret } = world();
    const jar = await signedIn('viewer');
    const fresh = `--session-secret=${'n'.repeat(32)}`;
    const replicas = await Promise.all([
      replica(`--session-secret=${sessionSecret}`),
      replica(fresh, `--previous-session-secret=${sessionSecret}`),
      replica(fresh),
    ]);
    expect(await Promise.all(replicas.map(({ api }) => statusOf(jar.on(api))))).toEqual([200, 200, 401]);
  });

  it("marks the cookie Secure behind TLS, and takes no request from another site's page", async () => {
    const { sandbox } = world();
    const { api } = await replica('--public-url=https://sluice.test');
    const { token } = sandbox.user('viewer');
    const jar = new CookieJar();
    expect((await jar.post(api, SIGN_IN, { token }, { Origin: 'https://other.test' })).status).toBe(403);
    await jar.post(api, SIGN_IN, { token }, { Origin: 'https://sluice.test' });
    expect(jar.received).toEqual([expect.stringMatching(/; Secure$/)]);
  });

  it('says why a token is refused, and logs none', async () => {
    const { sandbox, sluice } = world();
    const refused = await sluice.api.post(SIGN_IN, { token: 'of-another-cluster' });
    expect(refused.body.detail).toContain('does not accept this token');
    expect((await sluice.api.post(SIGN_IN, { token: ' ' })).body.detail).toContain('not a token');
    expect(sluice.output()).toContain('"user":"operator"');
    for (const token of [
      'of-another-cluster',
      ...['operator', 'alpha'].map((user) => sandbox.user(user).token),
    ])
      expect(sluice.output()).not.toContain(token);
  });

  it('says why a session has ended, and nothing to a newcomer or while it lasts', async () => {
    const { sandbox, sessionSecret } = world();
    const accounts = { group: '', version: 'v1', plural: 'serviceaccounts' };
    const { metadata } = await sandbox.kube.create(accounts, {
      metadata: { namespace: 'default', name: 'brief' },
    });
    const { status } = await sandbox.kube.json<{ status: { token: string } }>({
      method: 'POST',
      path: '/api/v1/namespaces/default/serviceaccounts/brief/token',
      body: { spec: { expirationSeconds: 600 } },
    });
    const [{ api, clock }, stranger] = await Promise.all([
      replica(`--session-secret=${sessionSecret}`, '--session-hours=1'),
      replica(),
    ]);
    const jar = new CookieJar();
    const reason = async (server = api) => (await jar.on(server).get<SignIn>(SIGN_IN)).body.ended;
    expect(await reason()).toBeUndefined();
    await jar.post(api, SIGN_IN, { token: status.token });
    expect(await reason()).toBeUndefined();
    expect(await reason(stranger.api)).toContain('session secret has changed');

    await sandbox.kube.delete(accounts, metadata);
    await waitFor('the cluster to refuse it', async () => !(await reviewToken(sandbox.kube, status.token)));
    clock.advance(MINUTE_MS);
    expect(await reason()).toContain('no longer accepts your token');
    clock.advance(15 * MINUTE_MS);
    expect(await reason()).toBe('Your token has expired.');
    expect((await api.post(SIGN_IN, { token: status.token })).body.detail).toBe('This token has expired.');
    clock.advance(HOUR_MS);
    expect(await reason()).toBe('A session lasts at most 1 hour.');
    // Or the browser would have dropped the cookie by now.
    expect(Number(/Max-Age=(\d+)/.exec(jar.received[0]!)![1]) * 1000).toBeGreaterThan(2 * HOUR_MS);
  });

  it('does not start with a setting that is unsafe', async () => {
    const { kubeconfig } = world().sandbox.user('sluice');
    const flags = ['serve', `--kubeconfig=${kubeconfig}`, '--port=0', '--api-only', '--auth=token'];
    const { code, stdout, stderr } = await trySluice(flags, { SLUICE_SESSION_SECRET: 'short' });
    expect(code).not.toBe(0);
    expect(stdout).toBe('');
    expect(stderr).toContain('--session-secret has fewer than 32 characters');
  });
}
