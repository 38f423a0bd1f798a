import { randomBytes } from 'node:crypto';
import { expect, test as base } from '@playwright/test';
import { type Sandbox, type SchedulerChoice, type SchedulerName, startSandbox } from '@/sandbox';
import { REAL_RUN_VARIABLE, TREE_VARIABLES } from '@/test/conformance/harness/targets';
import { runSluice, startSluice } from '@/test/support/sluice';
import { Console } from './console';
import { Team } from './team';

export { expect };

function choice(scheduler: SchedulerName): SchedulerChoice {
  const tree = process.env[REAL_RUN_VARIABLE] && process.env[TREE_VARIABLES[scheduler]];
  return tree ? { real: tree } : true;
}

type Server = Awaited<ReturnType<typeof startSluice>>;
type ServerOptions = { kubeconfig?: string; args?: string[] };

interface TestFixtures {
  team: Team;
  ui: Console;
  /** A further server, for this test alone. */
  serve: (options?: ServerOptions) => Promise<Server>;
  /** What the browser may log. The browser itself logs each request that fails. */
  expectedErrors: RegExp[];
}

const SETUP = { scope: 'worker', timeout: 300_000 } as const;

export const test = base.extend<TestFixtures, { sandbox: Sandbox; sluice: Server }>({
  sandbox: [
    async ({}, provide) => {
      const sandbox = await startSandbox({
        kueue: choice('kueue'),
        volcano: choice('volcano'),
        users: [{ name: 'nobody' }],
      });
      await provide(sandbox);
      await sandbox.stop();
    },
    SETUP,
  ],
  sluice: [
    async ({ sandbox: { kubeconfig } }, provide) => {
      await runSluice(['install', '--kubeconfig', kubeconfig]);
      const sluice = await startSluice({ kubeconfig, pages: true });
      await provide(sluice);
      await sluice.stop();
    },
    SETUP,
  ],
  serve: async ({ sandbox, page }, provide) => {
    const servers: Server[] = [];
    await provide(async ({ kubeconfig = sandbox.kubeconfig, args } = {}) => {
      const server = await startSluice({ kubeconfig, args, pages: true });
      servers.push(server);
      return server;
    });
    await page.close();
    for (const server of servers) await server.stop();
  },
  team: ({ sandbox }, provide) => provide(new Team(sandbox, `t${randomBytes(3).toString('hex')}`)),
  ui: ({ page, sluice }, provide) => provide(new Console(page, sluice.url)),
  expectedErrors: [
    async ({ context }, provide) => {
      const expected: RegExp[] = [];
      const logged: string[] = [];
      context.on('console', (message) => logged.push(message.text()));
      context.on('weberror', (error) => logged.push(String(error.error())));
      await provide(expected);
      expect(
        logged.filter((text) => !expected.some((pattern) => pattern.test(text))),
        'the browser console',
      ).toEqual([]);
    },
    { auto: true },
  ],
});
