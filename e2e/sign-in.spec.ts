// A shared Sluice with exactly the shipped roles, on a cluster whose API server trusts a real identity provider.

import type { Page } from '@playwright/test';
import { NAMESPACES } from '@/lib/kube/types';
import { startSandbox } from '@/sandbox';
import { type Certificate, createCertificate } from '@/sandbox/control-plane/certificate';
import { freePort } from '@/sandbox/support/ports';
import { Workspace } from '@/sandbox/support/workspace';
import { CLIENT, type IdentityProvider, startIdentityProvider } from '@/test/support/identity-provider';
import { bind, bindServer, installRoles } from '@/test/support/rbac';
import { runSluice, startSluice } from '@/test/support/sluice';
import { Console } from './support/console';
import { expect, test as base } from './support/fixtures';

const SETUP = { scope: 'worker', timeout: 300_000 } as const;
const REFUSED = /status of 401/;

interface Identity {
  provider: IdentityProvider;
  certificate: Certificate;
  /** Where the provider expects Sluice. */
  port: number;
}

const test = base.extend<object, { identity: Identity }>({
  identity: [
    async ({}, provide) => {
      const workspace = new Workspace();
      const [certificate, port] = await Promise.all([createCertificate(workspace), freePort()]);
      const provider = await startIdentityProvider({
        sites: [`http://127.0.0.1:${port}`],
        people: { olga: { email: 'olga@example.com', email_verified: true, groups: ['platform'] } },
        tls: { cert: certificate.cert, key: certificate.key },
      });
      await provide({ provider, certificate, port });
      provider.stop();
      await workspace.close();
    },
    SETUP,
  ],
  sandbox: [
    async ({ identity: { provider, certificate } }, provide) => {
      const sandbox = await startSandbox({
        kueue: true,
        volcano: true,
        users: ['sluice', 'operator', 'viewer', 'tenant', 'stranger'].map((name) => ({ name })),
        apiServerFlags: [
          `--oidc-issuer-url=${provider.issuer}`,
          `--oidc-ca-file=${certificate.certFile}`,
          `--oidc-client-id=${CLIENT.id}`,
          '--oidc-username-claim=email',
          '--oidc-groups-claim=groups',
        ],
      });
      const { kube, kubeconfig } = sandbox;
      await Promise.all([installRoles(kube), runSluice(['install', '--kubeconfig', kubeconfig])]);
      await Promise.all([
        bindServer(kube, 'sluice', 'records', 'stops'),
        bind(kube, 'sluice-operator', 'operator'),
        bind(kube, 'sluice-operator', 'group:platform'),
        bind(kube, 'sluice-viewer', 'viewer'),
      ]);
      await provide(sandbox);
      await sandbox.stop();
    },
    SETUP,
  ],
  sluice: [
    async ({ sandbox }, provide) => {
      const { kubeconfig } = sandbox.user('sluice');
      const sluice = await startSluice({ kubeconfig, args: ['--auth=token'], pages: true });
      await provide(sluice);
      await sluice.stop();
    },
    SETUP,
  ],
});
test.use({ ignoreHTTPSErrors: true });
test.beforeEach(({ expectedErrors }) => void expectedErrors.push(REFUSED));

async function paste(page: Page, token: string) {
  await page.getByLabel('Kubernetes token').fill(token);
  await page.getByRole('button', { name: 'Sign in' }).click();
}

async function signOut(ui: Console) {
  await ui.button('Account and theme').click();
  await ui.menuItem('Sign out').click();
  await expect(ui.page.getByRole('heading', { name: 'Sign in to Sluice' })).toBeVisible();
}

/** Resolves to all that page script can read, and every address that was asked for. */
function watchExposure(page: Page) {
  const addresses: string[] = [];
  page.on('request', (request) => addresses.push(request.url()));
  return async () =>
    addresses.join() +
    (await page.evaluate(() =>
      JSON.stringify([document.cookie, localStorage, sessionStorage, document.documentElement.outerHTML]),
    ));
}

test('a token leads back to the first link, with the buttons of its rights', async ({
  ui,
  page,
  sandbox,
  sluice,
  team,
}) => {
  const { name } = await team.kueueQueue('a');
  const { token } = sandbox.user('viewer');
  const exposed = watchExposure(page);
  await ui.list(team.name);
  await paste(page, 'of-another-cluster');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('does not accept this token');
  await ui.expectAccessible();

  await paste(page, token);
  await expect(page).toHaveURL(`${sluice.url}/?q=${team.name}`);
  await expect(ui.button('Account and theme')).toHaveText('viewer');
  await ui.button(`Actions for ${name}`).click();
  await expect(ui.menuItem('Hold')).toBeDisabled();
  await expect(page.getByRole('menu')).toContainText('You lack patch on clusterqueues');
  await page.keyboard.press('Escape');
  expect(await exposed()).not.toMatch(new RegExp(`${token}|sluice-session`));

  await signOut(ui);
  await ui.visit('/');
  await paste(page, sandbox.user('stranger').token);
  await expect(page.getByText('You have no access to any queues or work')).toBeVisible();
});

test('a new tenant is not told that they have no access, and is told why their session ends', async ({
  ui,
  page,
  sandbox: { kube },
  team,
}) => {
  const accounts = { group: '', version: 'v1', plural: 'serviceaccounts' };
  const namespace = team.name;
  await kube.create(NAMESPACES, { metadata: { name: namespace } });
  const { metadata } = await kube.create(accounts, { metadata: { namespace, name: 'new' } });
  await bind(kube, 'sluice-tenant', `system:serviceaccount:${namespace}:new`, namespace);
  const { status } = await kube.json<{ status: { token: string } }>({
    method: 'POST',
    path: `/api/v1/namespaces/${namespace}/serviceaccounts/new/token`,
    body: { spec: {} },
  });
  await ui.visit('/tenant');
  await paste(page, status.token);
  await expect(page.getByRole('main')).toContainText(`In ${namespace}`);
  await expect(page.getByRole('main')).toContainText('No queues to show yet');

  await kube.delete(accounts, metadata);
  // The tenant's page has statuses of its own while it loads.
  await expect(page.getByRole('heading', { name: 'Sign in to Sluice' })).toBeVisible();
  await expect(page.getByRole('main').getByRole('status')).toContainText(
    'Your session has ended. The cluster no longer accepts your token.',
  );
  await ui.expectAccessible();
});

test("an operator's hold appears live on a tenant's page, with its reason and its end", async ({
  ui,
  page,
  browser,
  sandbox,
  sluice,
  team,
}) => {
  const { name, local } = await team.kueueQueue('a');
  await team.submitJobs(name, 3);
  await bind(sandbox.kube, 'sluice-tenant', 'tenant', team.name);
  await ui.visit('/');
  await paste(page, sandbox.user('tenant').token);
  await expect(page).toHaveURL(`${sluice.url}/tenant`);
  const card = page.getByRole('region', { name: `Queue ${local}` });
  const waiting = page.getByRole('region', { name: 'Waiting' });
  await expect(card).toContainText('Starting work');
  await expect(card).toContainText('1 waiting · 2 running');
  await expect(card).toContainText('2 / 2');
  await expect(waiting).toContainText('none is free');

  const operator = new Console(await browser.newPage(), sluice.url);
  await operator.list(team.name);
  await paste(operator.page, sandbox.user('operator').token);
  await operator.choose('Hold', name);
  await operator.dialog.getByLabel('Reason').fill('New GPU drivers');
  await operator.confirm('Hold queue');
  await expect(card).toContainText('Not starting work');
  await expect(card).toContainText('Taking submissions');
  await expect(card).toContainText(/“New GPU drivers”Stopped by operator .* ago, with no end set/);
  await expect(waiting).toContainText('is held');
  await operator.act('Open', name);
  await expect(card).not.toContainText('New GPU drivers');

  const api = sluice.api.with({ Authorization: `Bearer ${sandbox.user('operator').token}` });
  const inDays = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString();
  const [id, until] = [`clusterqueue:${name}`, inDays(1)];
  await api.act(id, { action: 'drain', reason: 'Power work', start: inDays(3), until: inDays(4) });
  await expect(card).toContainText(/Planned: Drain from .*, until .*“Power work”/);
  await expect(card).toContainText('Starting work');
  await api.act(id, { action: 'hold', reason: 'Network repair', until });
  await expect(card).toContainText(/“Network repair”Stopped by operator .* ago, until /);
  await expect(card.locator('time').nth(1)).toHaveAttribute('datetime', new RegExp(`^${until.slice(0, 16)}`));
  await expect(card.getByRole('list', { name: 'Stops' }).getByRole('listitem')).toHaveCount(1);
  await expect(page.getByRole('main').getByRole('button')).toHaveText(['Would it fit?']);
  await ui.expectAccessible();

  await operator.visit('/tenant');
  await operator.page.getByLabel('Namespace').selectOption(team.name);
  await expect(operator.page.getByRole('region', { name: `Queue ${local}` })).toContainText('Network repair');
  await operator.page.close();
});

test('OIDC signs in, acts with the ID token, refreshes it, and signs out', async ({
  identity: { provider, certificate, port },
  page,
  sandbox,
  team,
}) => {
  const { name } = await team.kueueQueue('a');
  const sluice = await startSluice({
    kubeconfig: sandbox.user('sluice').kubeconfig,
    args: [...provider.flags, `--port=${port}`],
    env: { SLUICE_OIDC_CLIENT_SECRET: CLIENT.secret, NODE_EXTRA_CA_CERTS: certificate.certFile },
    pages: true,
  });
  const ui = new Console(page, sluice.url);
  const exposed = watchExposure(page);
  const logIn = async (login: string) => {
    await ui.button('Continue with single sign-on').click();
    await page.getByLabel('Login').fill(login);
    await ui.button('Continue').click();
  };

  await ui.list(team.name);
  await logIn('unknown');
  await expect(page.getByRole('main').getByRole('alert')).toContainText('There is no such account');
  await ui.expectAccessible();
  provider.idTokenSeconds = 20;
  await logIn('olga');
  await expect(page).toHaveURL(`${sluice.url}/?q=${team.name}`);
  provider.idTokenSeconds = 3600;
  await expect(ui.button('Account and theme')).toHaveText('olga@example.com');
  expect(await exposed()).toContain('code_challenge_method=S256');

  // The page is left alone until the first ID token is due.
  await expect.poll(() => provider.granted).toContain('refresh_token');
  await ui.act('Hold', name);
  await ui.expectRow(name, { State: 'Held' });
  await ui.visit(`/queues/clusterqueue:${name}`);
  await expect(page.getByRole('main')).toContainText('olga@example.com');
  await expect(ui.connection).toHaveText('Live');
  const seen = (await exposed()) + sluice.output();
  expect(provider.tokens.length).toBeGreaterThanOrEqual(6);
  expect(provider.tokens.filter((token) => seen.includes(token))).toEqual([]);

  await signOut(ui);
  expect(provider.revocations).toBe(1);
  expect((await page.request.get(`${sluice.url}/api/v1/queues`)).status()).toBe(401);
  await page.close();
  await sluice.stop();
});
