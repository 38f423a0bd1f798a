// The files of the container image, as a deployment runs them: read-only, signed-in, behind nginx, under a prefix.

import { mkdtempSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { freePort } from '@/sandbox/support/ports';
import { CLIENT, startIdentityProvider } from '@/test/support/identity-provider';
import { codeBlocksOf } from '@/test/support/markdown';
import { bind } from '@/test/support/rbac';
import { startSluice } from '@/test/support/sluice';
import { Console } from './support/console';
import { expect, test as base } from './support/fixtures';
import { unpackImage } from './support/image';
import { startNginx } from '@/test/support/nginx';

const PREFIX = '/tools/batch.queues';
const NO_NGINX = 'It needs nginx on PATH, or micromamba, mamba or conda to install it.';
const DOCUMENTED = codeBlocksOf('docs/operate/deployment.md')
  .get('Behind a proxy')![0]!
  .code.replace('/sluice', PREFIX)
  .replace('127.0.0.1:3000', 'sluice');
const PROXIES = {
  'passes the prefix on': DOCUMENTED,
  'cuts the prefix off': `location ${PREFIX}/ { proxy_pass http://sluice/; }`,
};

const test = base.extend<object, { image: ReturnType<typeof unpackImage> }>({
  image: [
    async ({}, provide) => {
      const image = unpackImage();
      await provide(image);
      image.remove();
    },
    { scope: 'worker' },
  ],
});

test('at the root, the image serves its pages with nowhere to write', async ({ image, sandbox, request }) => {
  const start = (...args: string[]) =>
    startSluice({
      kubeconfig: sandbox.kubeconfig,
      command: image.command,
      args: [...image.args, '--host=127.0.0.1', ...args],
      env: { TMPDIR: '/nonexistent' },
      pages: true,
    });
  const sluice = await start();
  const html = await (await request.get(sluice.url)).text();
  const script = await request.get(sluice.url + /<script src="(\/_next\/[^"]+)"/.exec(html)![1]);
  expect(script.status()).toBe(200);
  expect((await request.get(`${sluice.url}/api/v1/queues`)).status()).toBe(401);
  expect(await sluice.stop()).toBe(0);
  expect(image.written()).toEqual([]);

  await expect(start('--public-url=https://example.com/sluice')).rejects.toThrow('name another in TMPDIR');
});

for (const [habit, location] of Object.entries(PROXIES)) {
  test(`works behind a proxy that ${habit}`, async ({
    image,
    sandbox,
    team,
    page,
    context,
    expectedErrors,
  }) => {
    expectedErrors.push(/status of 401/);
    const port = await freePort();
    const nginx = await startNginx(sandbox.workspace, [`http://127.0.0.1:${port}`], location);
    test.skip(!nginx, NO_NGINX);
    const site = nginx!.url + PREFIX;
    const temporary = mkdtempSync(path.join(sandbox.workspace.dir, 'tmp-'));
    const sluice = await startSluice({
      kubeconfig: sandbox.kubeconfig,
      command: image.command,
      args: [...image.args, '--host=127.0.0.1', `--port=${port}`, `--public-url=${site}`],
      env: { TMPDIR: temporary },
      pages: true,
    });
    const requested: string[] = [];
    page.on('request', (request) => requested.push(request.url()));
    const ui = new Console(page, site);
    const { name } = await team.kueueQueue('a');

    await ui.list(team.name);
    await expect(page).toHaveURL(`${site}/sign-in?${new URLSearchParams({ next: `/?q=${team.name}` })}`);
    await page.getByLabel('Kubernetes token').fill(sandbox.user('admin').token);
    await ui.button('Sign in').click();
    await expect(page).toHaveURL(`${site}/?q=${team.name}`);
    expect(await context.cookies()).toMatchObject([{ path: PREFIX, httpOnly: true }]);
    await ui.expectRow(name, { State: 'Open', Admitted: 0 });
    await team.submitJobs(name, 1);
    await ui.expectRow(name, { Admitted: 1 });
    await ui.act('Hold', name);
    await ui.expectRow(name, { State: 'Held' });

    await ui.row(name).getByRole('link', { name, exact: true }).click();
    await expect(page).toHaveURL(`${site}/queues/clusterqueue:${name}`);
    await page.reload();
    await expect(page.getByRole('heading', { level: 1 })).toContainText(name);
    const sections = await page.getByRole('navigation', { name: 'Main' }).getByRole('link').all();
    expect(sections.length).toBeGreaterThan(1);
    for (const section of sections.toReversed()) {
      await section.click();
      await expect(section).toHaveAttribute('aria-current', 'page');
      await expect(ui.connection).toHaveText('Live');
    }
    const document = await (await page.request.get(`${site}/api/v1/openapi.json`)).json();
    expect(document.servers).toEqual([{ url: PREFIX }]);

    await ui.button('Account and theme').click();
    await ui.menuItem('Sign out').click();
    await expect(page).toHaveURL(`${site}/sign-in`);
    expect(await context.cookies()).toEqual([]);
    expect(
      requested.filter((url) => !url.startsWith(site)),
      'requests that left the prefix',
    ).toEqual([]);

    await page.close();
    await nginx!.stop();
    expect(await sluice.stop()).toBe(0);
    expect([...image.written(), ...readdirSync(temporary)]).toEqual([]);
  });
}

test('single sign-on comes back to the page that was asked for, under the prefix', async ({
  image,
  sandbox,
  team,
  page,
}) => {
  const port = await freePort();
  const nginx = await startNginx(sandbox.workspace, [`http://127.0.0.1:${port}`], DOCUMENTED);
  test.skip(!nginx, NO_NGINX);
  const site = nginx!.url + PREFIX;
  // Enough groups for a session that nginx's default buffers refuse.
  const groups = [team.name, ...Array.from({ length: 200 }, () => crypto.randomUUID())];
  const olga = { email: 'olga@example.com', email_verified: true, groups };
  const provider = await startIdentityProvider({ sites: [site], people: { olga } });
  await bind(sandbox.kube, 'cluster-admin', `group:${team.name}`);
  const sluice = await startSluice({
    kubeconfig: sandbox.kubeconfig,
    command: image.command,
    args: [...provider.flags, '--read-only', `--port=${port}`, `--public-url=${site}`],
    env: { SLUICE_OIDC_CLIENT_SECRET: CLIENT.secret },
    pages: true,
  });
  const ui = new Console(page, site);
  const { name } = await team.kueueQueue('a');

  await ui.list(team.name);
  await ui.button('Continue with single sign-on').click();
  await page.getByLabel('Login').fill('olga');
  await ui.button('Continue').click();
  await expect(page).toHaveURL(`${site}/?q=${team.name}`);
  await team.submitJobs(name, 1);
  await ui.expectRow(name, { Admitted: 1 });

  await page.close();
  provider.stop();
  await nginx!.stop();
  await sluice.stop();
});
