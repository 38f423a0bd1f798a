import { execFile } from 'node:child_process';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { KUBERNETES_MINOR } from './envtest';

export const CONDA_CLIENTS = ['micromamba', 'mamba', 'conda'];

export const CONTROL_PLANE_PACKAGES = [
  'etcd',
  `kubernetes-server=${KUBERNETES_MINOR}`,
  `kubernetes-client=${KUBERNETES_MINOR}`,
];
const PROGRESS_MS = 10_000;

/** Returns the folder that holds the programs. */
export async function installFromConda(
  client: string,
  packages: string[],
  folder: string,
  env: Record<string, string | undefined>,
  progress: (message: string) => void,
): Promise<string> {
  const prefix = path.join(folder, 'env');
  const name = path.basename(client);
  const startedAt = Date.now();
  const ticker = setInterval(
    () => progress(`  ${name} is still at work (${Math.round((Date.now() - startedAt) / 1000)} s)`),
    PROGRESS_MS,
  );
  try {
    const args = [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--override-channels',
      '--channel',
      'conda-forge',
    ];
    await promisify(execFile)(client, [...args, ...packages], {
      // A package cache of its own, because two installations that share one can corrupt it.
      env: { ...(env as NodeJS.ProcessEnv), CONDA_PKGS_DIRS: path.join(folder, 'packages') },
    });
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    throw new Error(`${name} failed: ${stderr?.trim().split('\n').slice(-3).join(' ') || message}`);
  } finally {
    clearInterval(ticker);
  }
  await rm(path.join(folder, 'packages'), { recursive: true, force: true });
  return path.join(prefix, 'bin');
}
