// e2e/sign-in.spec.ts has the browser, and an API server that trusts the issuer. Here Sluice reads the claims itself.

import { expect, it, onTestFinished } from 'vitest';
import type { Session, SignIn } from '@/lib/model/session';
import { freePort } from '@/sandbox/support/ports';
import { CookieJar } from '../support/cookie-jar';
import { CLIENT, startIdentityProvider } from '../support/identity-provider';
import { ManualClock } from '../support/manual-clock';
import { bind } from '../support/rbac';
import { startReplica } from './replica';
import { manyGroups, type World } from './world';

const SESSION = '/api/v1/session';
const MINUTE_MS = 60_000;

export function oidcCases(world: () => World) {
  /** A provider, and two replicas on one clock. Browsers come back to the first. */
  async function start(flags: string[] = [], authMethods?: string[]) {
    const { sandbox, sessionSecret } = world();
    const people: Record<string, object> = {
      ada: { email: 'ada@example.com', groups: [...manyGroups(), 'alpha-team'] },
      nick: { nickname: 'nick', realm: { roles: ['watchers'] } },
      unverified: { email: 'operator', email_verified: false },
      master: { email: 'master@example.com', groups: ['system:masters'] },
    };
    const port = await freePort();
    const site = `http://127.0.0.1:${port}`;
    const provider = await startIdentityProvider({ sites: [site], people, authMethods });
    onTestFinished(provider.stop);
    const clock = new ManualClock();
    const shared = [
      ...provider.flags,
      `--oidc-client-secret=${CLIENT.secret}`,
      `--session-secret=${sessionSecret}`,
      `--public-url=${site}`,
      '--read-only',
      ...flags,
    ];
    const { kubeconfig } = sandbox.user('reader');
    const [first, second] = await Promise.all([
      startReplica(kubeconfig, [...shared, `--port=${port}`], clock),
      startReplica(kubeconfig, shared, clock),
    ]);

    /** Goes to the provider and back. `landing` is the page that Sluice then sends the browser to. */
    async function signIn(login: string, next = '/') {
      const jar = new CookieJar();
      let address = `${site}/api/v1/oidc/start?${new URLSearchParams({ next })}`;
      while (address.startsWith(provider.issuer) || address.startsWith(`${site}/api/`)) {
        const response = await jar.fetch(
          address + (address.includes('/interaction/') ? `?login=${login}` : ''),
        );
        expect(response.status, await response.text()).toBe(303);
        address = new URL(response.headers.get('location')!, address).href;
      }
      return { jar, landing: address.replace(site, '') };
    }
    return { provider, people, clock, first, second, signIn };
  }

  it('keeps 200 groups in cookies that a browser takes, and that any replica reads', async () => {
    const { second, signIn } = await start();
    const { jar, landing } = await signIn('ada', '/workloads?q=a+b');
    expect(landing).toBe('/workloads?q=a+b');
    const parts = jar.received.filter((line) => line.startsWith('sluice-session'));
    expect(parts.length).toBeGreaterThan(1);
    expect(parts.filter((line) => line.length > 4096 || !line.includes('HttpOnly; SameSite=Lax'))).toEqual(
      [],
    );
    expect((await jar.on(second.api).get('/api/v1/tenant')).body.namespaces).toEqual(['alpha-ns']);
    expect((await world().as('viewer', second.api).get(SESSION)).status).toBe(200);
    expect((await signIn('ada', '//elsewhere.test/')).landing).toBe('/');
  });

  it('takes the claims and prefixes that it is given', async () => {
    const claims = ['--oidc-user-claim=nickname', '--oidc-groups-claim=realm.roles'];
    const { first, signIn } = await start([...claims, '--user-prefix=sso:', '--group-prefix=sso:']);
    await bind(world().sandbox.kube, 'sluice-viewer', 'group:sso:watchers');
    const { body } = await (await signIn('nick')).jar.on(first.api).get<Session>(SESSION);
    expect(body).toMatchObject({ user: { name: 'sso:nick' }, tenant: false });
  });

  it('says why a sign-in failed, and starts no session', async () => {
    const { first, signIn } = await start();
    const causes = {
      nick: 'has no email claim',
      unverified: 'has not verified your email address',
      master: 'begins with "system:"',
      unknown: 'The identity provider refused: There is no such account.',
    };
    for (const [login, cause] of Object.entries(causes)) {
      const { jar, landing } = await signIn(login, '/quota');
      expect(landing).toBe('/sign-in?next=%2Fquota');
      expect((await jar.on(first.api).get<SignIn>('/api/v1/sign-in')).body.failure).toContain(cause);
      expect((await jar.on(first.api).get(SESSION)).status).toBe(401);
    }
  });

  it('refreshes once for requests that come together, takes the new claims, and ends with the account', async () => {
    const { provider, people, clock, first, second, signIn } = await start();
    const { jar } = await signIn('ada');
    const namespaces = async ({ url }: { url: string }) =>
      (await (await jar.fetch(`${url}/api/v1/tenant`)).json()).namespaces;
    people.ada = { email: 'ada@example.com', groups: ['bravo-team'] };

    clock.advance(57 * MINUTE_MS);
    expect(await namespaces(first)).toEqual(['alpha-ns']);
    clock.advance(2 * MINUTE_MS);
    expect(await Promise.all([second, second].map(namespaces))).toEqual([['bravo-ns'], ['bravo-ns']]);
    expect(await namespaces(first)).toEqual(['bravo-ns']);
    expect(provider.granted).toEqual(['authorization_code', 'refresh_token']);

    delete people.ada;
    clock.advance(61 * MINUTE_MS);
    expect((await jar.on(first.api).get(SESSION)).status).toBe(401);
    expect((await jar.on(second.api).get<SignIn>('/api/v1/sign-in')).body.ended).toContain(
      'The identity provider refused',
    );
  });

  it.each([
    ['has yet to expire', 59, 200],
    ['has expired', 61, 503],
  ])('lets one replica spend a refresh token, when the ID token %s', async (_, minutes, meanwhile) => {
    const { provider, clock, first, second, signIn } = await start();
    const { jar } = await signIn('ada');
    const ask = async ({ url }: { url: string }) => (await jar.fetch(url + SESSION)).status;
    clock.advance(minutes * MINUTE_MS);

    // Whichever replica gets to the provider is kept there, until the other has answered.
    let release = () => {};
    let arrived = 0;
    const released = new Promise<void>((resolve) => (release = resolve));
    provider.beforeToken = async () => (++arrived === 1 ? released : undefined);
    const old = jar.header;
    const answers = [first, second].map(ask);
    const other = await Promise.race(answers);
    release();
    expect([other, ...(await Promise.all(answers)).sort()]).toEqual([meanwhile, 200, meanwhile]);
    // Requests that left the browser before the new cookie came.
    await Promise.all([first, second].map(({ api }) => api.with(old).get(SESSION)));
    expect([arrived, provider.revocations]).toEqual([1, 0]);

    for (const replica of [first, second]) {
      clock.advance(61 * MINUTE_MS);
      expect(await ask(replica)).toBe(200);
    }
  });

  it.each([
    [['client_secret_post', 'client_secret_basic'], [], 'header'],
    [['client_secret_post'], [], 'client_secret'],
    [['client_secret_jwt'], [], 'client_assertion'],
    [
      ['client_secret_post', 'client_secret_basic'],
      ['--oidc-auth-method=client_secret_post'],
      'client_secret',
    ],
  ])('authenticates to a provider that offers %j, with the flags %j, by %s', async (offered, flags, way) => {
    const { provider, signIn } = await start(flags, offered);
    expect((await signIn('ada')).landing).toBe('/');
    expect(provider.authenticatedBy).toEqual([way]);
  });

  it('names the settings when the provider does not accept the client', async () => {
    const { first, signIn } = await start(['--oidc-client-secret=mistyped']);
    const { body } = await (await signIn('ada')).jar.on(first.api).get<SignIn>('/api/v1/sign-in');
    expect(body.failure).toMatch(/does not accept Sluice's client.*--oidc-auth-method/);
  });
}
