import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { environment } from '../support/sluice';

export const commandOf = (root: string) => path.join(root, 'dist', 'cli.js');

/** Starts the command that was built in the checkout `root`, which may be a release's. */
export function launch(root: string, args: string[]) {
  const child = spawn(process.execPath, [commandOf(root), ...args], {
    env: environment(),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].on('data', (chunk) => (output[name] += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code: code as number | null, ...output }));
  return { child, ended };
}
