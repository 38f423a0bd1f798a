import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import type { Sandbox } from '@/sandbox';
import { ROOT } from '@/scripts/steps.js';
import { codeBlocksOf } from '../support/markdown';
import { makeShell } from '../support/shell';

export const DEPLOYMENT = codeBlocksOf('docs/operate/deployment.md');

const NEEDS_CONTAINERS = /^(docker|kubectl .* (rollout status|port-forward)) .*$/gm;

/** An administrator at a terminal, who follows docs/operate/deployment.md. */
export async function openManual(sandbox: Sandbox, helm: string, database: string) {
  const shell = await makeShell(sandbox.workspace.dir, {
    KUBECONFIG: sandbox.kubeconfig,
    IMAGE: 'registry.example.com/sluice',
    DATABASE_URL: database,
    ISSUER: sandbox.apiServer.url,
    CLIENT_SECRET: crypto.randomUUID(),
  });
  symlinkSync(path.join(ROOT, 'deploy'), path.join(shell.folder, 'deploy'));

  /** Resolves to all that the commands printed. */
  async function run(commands: string) {
    const script = `PATH="$PATH:${path.dirname(helm)}"; exec 2>&1; ${commands}`;
    const { code, stdout } = await shell.run('bash', ['-o', 'pipefail', '-ec', script]);
    expect(code, stdout).toBe(0);
    return stdout;
  }

  return {
    run,
    follow(heading: string) {
      const blocks = DEPLOYMENT.get(heading)!;
      const codeIn = (wanted: string) => blocks.find(({ language }) => language === wanted)?.code;
      const values = codeIn('yaml');
      if (values) writeFileSync(path.join(shell.folder, 'team.yaml'), values);
      return run(codeIn('sh')!.replace(NEEDS_CONTAINERS, ''));
    },
  };
}

export type Manual = Awaited<ReturnType<typeof openManual>>;
