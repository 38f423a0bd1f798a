import { execFile } from 'node:child_process';
import { mkdtempSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { findBinaries, findTool } from '@/sandbox/binaries';
import { COMMAND } from './sluice';

async function required(name: string, condaPackage: string, found?: string) {
  const program = found ?? (await findTool(name, condaPackage));
  if (!program) throw new Error(`This test needs ${name}. Put it, or micromamba, on PATH.`);
  return program;
}

/** A user's shell in an empty folder under `parent`, with sluice, kubectl, curl and Python on its PATH. */
export async function makeShell(parent: string, variables: Record<string, string>) {
  const [bin, home] = ['bin-', 'home-'].map((prefix) => mkdtempSync(path.join(parent, prefix))) as [
    string,
    string,
  ];
  const programs = {
    sluice: COMMAND,
    'kubectl-sluice': COMMAND,
    node: process.execPath,
    kubectl: await required('kubectl', 'kubernetes-client', (await findBinaries()).kubectl),
  };
  for (const [name, target] of Object.entries(programs)) symlinkSync(target, path.join(bin, name));
  const tools = [await required('curl', 'curl'), await required('python3', 'python')];
  const PATH = [bin, process.env.PATH, ...tools.map((tool) => path.dirname(tool))].join(path.delimiter);
  // HOME stays, for programs that a version manager starts. Proxies and Sluice's own variables do not.
  const env = {
    PATH,
    HOME: process.env.HOME,
    KUBECACHEDIR: path.join(bin, 'cache'),
    TERM: 'xterm',
    ...variables,
  };

  return {
    folder: home,
    run(program: string, args: string[], more: Record<string, string> = {}) {
      return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
        const options = { cwd: home, env: { ...env, ...more } as unknown as NodeJS.ProcessEnv };
        execFile(program, args, options, (error, stdout, stderr) =>
          resolve({ code: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
        ).stdin?.end();
      });
    },
  };
}

export type Shell = Awaited<ReturnType<typeof makeShell>>;

const ON_A_TERMINAL = `
import os, pty, sys
prompt, reply, *command = sys.argv[1:]
pid, terminal = pty.fork()
if pid == 0:
    os.execvp(command[0], command)
seen = b''
try:
    while chunk := os.read(terminal, 4096):
        seen += chunk
        if reply and prompt.encode() in seen:
            os.write(terminal, reply.encode())
            reply = ''
except OSError:
    pass
sys.stdout.buffer.write(seen)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
`;

/** Runs a command on a terminal, and types `reply` once it has shown `prompt`. `stdout` is all that it showed. */
export function onTerminal(shell: Shell, command: string[], prompt: string, reply: string) {
  return shell.run('python3', ['-c', ON_A_TERMINAL, prompt, reply, ...command]);
}
