import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { waitFor } from '@/sandbox/support/wait';
import { Api } from './api';

export const COMMAND = path.join(import.meta.dirname, '..', '..', 'dist', 'cli.js');

/** Without anything that could lead the command to the person's own cluster or settings. */
export function environment(extra: Record<string, string> = {}) {
  const kept = Object.entries(process.env).filter(([name]) => !/^(SLUICE_|KUBERNETES_)/.test(name));
  return {
    ...Object.fromEntries(kept),
    KUBECONFIG: '/nonexistent/kubeconfig',
    SLUICE_DATABASE: 'none',
    ...extra,
  } as unknown as NodeJS.ProcessEnv;
}

/** Runs the built command to its end, whatever its exit code. */
export function trySluice(args: string[], env?: Record<string, string>) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      [COMMAND, ...args],
      { env: environment(env), maxBuffer: 1 << 26 },
      (error, stdout, stderr) => resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    );
  });
}

export async function runSluice(args: string[], env?: Record<string, string>) {
  const result = await trySluice(args, env);
  if (result.code !== 0)
    throw new Error(`sluice ${args.join(' ')} exited with ${result.code}: ${result.stderr}`);
  return result;
}

export interface SluiceOptions {
  /** Undefined runs the demo, with its own cluster and generated past. */
  kubeconfig: string | undefined;
  args?: string[] | undefined;
  env?: Record<string, string>;
  nodeFlags?: string[];
  /** A copy of the built command. */
  command?: string;
  pages?: boolean;
  /** False returns once it listens, without waiting for its first list. */
  ready?: boolean;
}

/** The production server in a process of its own, on a free port. */
export async function startSluice({
  kubeconfig,
  args = [],
  env,
  nodeFlags = [],
  command = COMMAND,
  pages = false,
  ready = true,
}: SluiceOptions) {
  const verb = kubeconfig ? ['serve', '--kubeconfig', kubeconfig] : ['demo'];
  const flags = ['--port', '0', ...(pages ? [] : ['--api-only']), ...args];
  const child = spawn(process.execPath, [...nodeFlags, command, ...verb, ...flags], {
    env: environment({ SLUICE_DATABASE: `${kubeconfig ?? 'demo'}.ledger.db`, ...env }),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(child, 'close');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  void exited.then(() => process.off('exit', kill));
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const address = /is serving .* at (http\S+)\n/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    void exited.then(() => reject(new Error(`Sluice did not start:\n${output}`)));
  });
  if (ready) await waitFor('Sluice to be ready', async () => (await fetch(`${url}/readyz`)).ok);

  return {
    url,
    api: new Api(url),
    pid: child.pid!,
    /** All that it has printed and logged. */
    output: () => output,
    /** Resolves to its exit code. */
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0] as number | null;
    },
  };
}

export type Sluice = Awaited<ReturnType<typeof startSluice>>;
