import { expect, it, onTestFinished, type TestContext } from 'vitest';
import { findTool } from '@/sandbox/binaries';
import { freePort } from '@/sandbox/support/ports';
import { Api } from '../support/api';
import { CookieJar } from '../support/cookie-jar';
import { CLIENT, startIdentityProvider } from '../support/identity-provider';
import { codeBlocksOf } from '../support/markdown';
import { bind } from '../support/rbac';
import { startReplica } from './replica';
import { manyGroups, type World } from './world';

const SECRET = 'what oauth2-proxy and Sluice both know';
const SESSION = '/api/v1/session';
const DOCUMENTED = codeBlocksOf('docs/operate/sign-in.md').get('With oauth2-proxy')![0]!.code;

const people = {
  ada: { email: 'ada@example.com', email_verified: true, groups: [...manyGroups().slice(100), 'alpha-team'] },
  olga: { email: 'olga@example.com', email_verified: true, groups: ['équipe'] },
  solo: { email: 'solo@example.com', email_verified: true },
};

export function oauth2ProxyCases(world: () => World) {
  /** The documented command, between a real provider and Sluice. */
  async function start({ skip }: TestContext) {
    const binary = await findTool('oauth2-proxy', 'oauth2-proxy');
    if (!binary) return skip('It needs oauth2-proxy on PATH, or micromamba, mamba or conda to install it.');
    const { sandbox } = world();
    const host = `127.0.0.1:${await freePort()}`;
    const site = `http://${host}`;
    const provider = await startIdentityProvider({ sites: [site], people });
    onTestFinished(provider.stop);
    const sluice = await startReplica(sandbox.user('impersonator').kubeconfig, [
      '--auth=proxy',
      '--impersonate',
      `--proxy-secret=${SECRET}`,
      `--sign-out-url=${site}/oauth2/sign_out`,
    ]);
    const flags = DOCUMENTED.replace('http://127.0.0.1:3000', sluice.url)
      .replace('https://id.example.com', provider.issuer)
      .replace('https://example.com', site)
      .match(/--[\w-]+(=('[^']*'|\S+))?/g)!
      .map((flag) => flag.replaceAll("'", ''));
    const proxy = await sandbox.workspace.run('oauth2-proxy', binary, [...flags, `--http-address=${host}`], {
      OAUTH2_PROXY_BASIC_AUTH_PASSWORD: SECRET,
      OAUTH2_PROXY_CLIENT_SECRET: CLIENT.secret,
      OAUTH2_PROXY_COOKIE_SECRET: 'c'.repeat(32),
    });
    onTestFinished(proxy.stop);
    await proxy.waitUntil('oauth2-proxy to answer', () => fetch(`${site}/ping`));

    async function signIn(login: string) {
      const jar = new CookieJar();
      for (let address = `${site}/oauth2/start`; address !== `${site}/`;) {
        const response = await jar.fetch(
          address + (address.includes('/interaction/') ? `?login=${login}` : ''),
        );
        expect([302, 303], await response.text()).toContain(response.status);
        address = new URL(response.headers.get('location')!, address).href;
      }
      return jar;
    }
    return { api: new Api(site), signIn };
  }

  it("names the user and their groups, and passes on no visitor's own headers", async (context) => {
    const { api, signIn } = await start(context);
    const claimed = { 'X-Forwarded-User': 'operator', 'X-Forwarded-Groups': 'bravo-team' };
    expect((await api.with(claimed).get(SESSION)).status).toBe(401);

    const ada = (await signIn('ada')).on(api).with(claimed);
    expect((await ada.get(SESSION)).body).toMatchObject({ user: { name: 'ada@example.com' }, tenant: true });
    expect((await ada.get('/api/v1/tenant')).body.namespaces).toEqual(['alpha-ns']);
    const solo = (await signIn('solo')).on(api).with(claimed);
    expect((await solo.get('/api/v1/tenant')).body.namespaces).toEqual([]);
  });

  it("carries an action in the user's name and its change on a stream, and signs out", async (context) => {
    const { api, signIn } = await start(context);
    await bind(world().sandbox.kube, 'sluice-operator', 'group:équipe');
    const jar = await signIn('olga');
    const olga = jar.on(api).with({ Origin: api.url });
    const stream = await olga.stream('queues');
    const act = (action: 'hold' | 'open') => olga.act('clusterqueue:bravo-cq', { action, waitSeconds: 60 });
    const { body } = await act('hold');
    expect(body.queue?.stoppedBy, body.detail).toMatchObject({ by: 'olga@example.com' });
    await expect.poll(() => JSON.stringify(stream.events)).toContain('"by":"olga@example.com"');
    expect((await act('open')).body.outcome).toBe('done');
    stream.close();

    await jar.fetch((await olga.post<{ next: string }>('/api/v1/sign-out', {})).body.next);
    expect((await jar.on(api).get(SESSION)).status).toBe(401);
  });
}
