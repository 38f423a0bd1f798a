// Installs Sluice as docs/operate/install.md says, and uses it far from the checkout.

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { VERSION } from '@/lib/model/common/version';
import { waitFor } from '@/sandbox/support/wait';

const ROOT = path.join(import.meta.dirname, '..');
// It only ends a hang: installing from git fetches every build tool, and builds the pages.
const LIMIT_MS = 1_800_000;
const outside = mkdtempSync(path.join(tmpdir(), 'sluice-package-'));

afterAll(() => rmSync(outside, { recursive: true, force: true }));

// Whatever would compile finds these first, fails, and leaves a trace.
const compilers = path.join(outside, 'compilers');
const compiled = path.join(outside, 'compiled');
mkdirSync(compilers);
for (const name of 'cc c++ gcc g++ clang clang++ make cmake cargo rustc python python3'.split(' '))
  writeFileSync(path.join(compilers, name), `#!/bin/sh\necho "$0" >>'${compiled}'\nexit 127\n`, {
    mode: 0o755,
  });

/** With nothing that leads back to the checkout, or to the person's own cluster. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(SLUICE_|KUBERNETES_|GIT_|NODE_(ENV|PATH)$|INIT_CWD$|npm_(package|lifecycle|config_local))/.test(
          name,
        ),
    ),
  ),
  PATH: [compilers, ...process.env.PATH!.split(path.delimiter)]
    .filter((folder) => !folder.startsWith(ROOT))
    .join(path.delimiter),
  KUBECONFIG: '/nonexistent/kubeconfig',
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
} as unknown as NodeJS.ProcessEnv;

async function run(cwd: string, program: string, args: string[], more: object = {}) {
  return (await promisify(execFile)(program, args, { cwd, env: { ...env, ...more }, maxBuffer: 1 << 26 }))
    .stdout;
}

async function startServer(sluice: string, args: string[], more: object = {}) {
  const child = spawn(sluice, [...args, '--port', '0'], { cwd: outside, env: { ...env, ...more } });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const address = () => /is serving .* at (http\S+)\n/.exec(output)?.[1];
  await waitFor(`sluice ${args[0]} to start or end`, () => address() ?? child.exitCode !== null);
  expect(address(), output).toBeDefined();
  await waitFor('it to be ready', async () => (await fetch(`${address()}/readyz`)).ok);
  return { url: address()!, output };
}

async function expectItToWork(bin: string) {
  const sluice = path.join(bin, 'sluice');
  expect(await run(outside, sluice, ['--version'])).toBe(`${VERSION}\n`);
  const demo = await startServer(sluice, ['demo']);
  const kubeconfig = /export KUBECONFIG=(.*)/.exec(demo.output)![1]!;
  const home = mkdtempSync(path.join(outside, 'home-'));
  const asUser = { HOME: home, XDG_DATA_HOME: home, KUBECONFIG: kubeconfig };
  const { url } = await startServer(sluice, ['serve', '--read-only'], asUser);

  for (const page of ['/', '/queues/volcano:default']) {
    const response = await fetch(url + page);
    const html = await response.text();
    expect([response.status, html]).toEqual([200, expect.stringContaining('Sluice</title>')]);
    const assets = [...html.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css|svg))"/g)].map(([, asset]) => asset!);
    expect(assets.length).toBeGreaterThan(2);
    for (const asset of assets) expect((await fetch(url + asset)).status, asset).toBe(200);
  }
  const direct = await run(outside, sluice, ['list', '-o', 'name'], { KUBECONFIG: kubeconfig });
  expect(direct).toMatch(/^clusterqueue\/[^]*^volcano\//m);
  expect(
    await run(outside, path.join(bin, 'kubectl-sluice'), ['list', '-o', 'name', '--server', demo.url]),
  ).toBe(direct);

  // With no flag, the server records into the user's own file, which the command then reads by itself.
  const recorded = async () => (await (await fetch(`${url}/api/v1/usage`)).json()).total?.hours;
  await expect.poll(recorded).toBeGreaterThan(0);
  const own = JSON.parse(await run(outside, sluice, ['usage', '-o', 'json'], asUser));
  expect(own.total.jobs).toBeGreaterThan(0);
  expect(own.generatedUntil).toBeUndefined();
  const ofDemo = JSON.parse(await run(outside, sluice, ['usage', '-o', 'json', '--server', demo.url]));
  expect(ofDemo).toMatchObject({ generatedUntil: expect.any(String), currency: 'USD' });
  expect(existsSync(compiled) && readFileSync(compiled, 'utf8')).toBe(false);
}

it('builds nothing on npm ci, and does not repeat that install', async () => {
  // The real scripts, with an empty folder for all the dependencies.
  const checkout = path.join(outside, 'checkout');
  for (const part of ['scripts', 'lib/server/page-templates.js'])
    cpSync(path.join(ROOT, part), path.join(checkout, part), { recursive: true });
  const { scripts } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const manifest = { type: 'module', scripts, devDependencies: { esbuild: 'file:empty' } };
  writeFileSync(path.join(checkout, 'package.json'), JSON.stringify(manifest));
  mkdirSync(path.join(checkout, 'empty'));
  writeFileSync(path.join(checkout, 'empty', 'package.json'), '{ "name": "esbuild", "version": "0.0.0" }');

  for (const command of ['install', 'ci']) await run(checkout, 'npm', [command, '--offline']);
  expect(existsSync(path.join(checkout, 'dist'))).toBe(false);

  const marker = path.join(checkout, 'node_modules', 'marker');
  writeFileSync(marker, '');
  const setUp = "await (await import('./scripts/steps.js')).installDependencies()";
  await run(checkout, process.execPath, ['--input-type=module', '--eval', setUp]);
  expect(existsSync(marker)).toBe(true);
});

it(
  'works from the tarball of npm pack, installed globally with no script run',
  { timeout: LIMIT_MS },
  async () => {
    // The dependencies that this test is running on must stay where they are.
    const name = await run(ROOT, 'npm', ['pack', '--silent', '--pack-destination', outside], {
      SLUICE_SKIP_INSTALL: '1',
    });
    expect(name).toBe(`sluice-${VERSION}.tgz\n`);
    const prefix = path.join(outside, 'global');
    await run(outside, 'npm', [
      'install',
      '--global',
      '--prefix',
      prefix,
      '--ignore-scripts',
      `./${name.trim()}`,
    ]);
    const installed = path.join(prefix, 'lib', 'node_modules', 'sluice', 'package.json');
    expect(Object.keys(JSON.parse(readFileSync(installed, 'utf8')).dependencies)).toEqual(['libsql']);
    await expectItToWork(path.join(prefix, 'bin'));
  },
);

it('works from a local git URL, installed globally', { timeout: LIMIT_MS }, async () => {
  // A repository of the files as they are now, committed or not.
  const repository = path.join(outside, 'repository');
  const ignored = ['.git', ...readFileSync(path.join(ROOT, '.gitignore'), 'utf8').split('\n')];
  cpSync(ROOT, repository, {
    recursive: true,
    filter: (file) => file === ROOT || !ignored.includes(path.relative(ROOT, file)),
  });
  const git = (...args: string[]) => run(repository, 'git', args, { GIT_CONFIG_GLOBAL: '/dev/null' });
  await git('init');
  await git('add', '--all');
  await git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--message', 'All of it');

  const prefix = path.join(outside, 'from-git');
  await run(outside, 'npm', ['install', '--global', '--prefix', prefix, `git+file://${repository}`]);
  rmSync(repository, { recursive: true });
  await expectItToWork(path.join(prefix, 'bin'));
});
