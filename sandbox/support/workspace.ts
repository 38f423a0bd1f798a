import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { waitFor } from './wait';

/** A child process of the sandbox. */
export interface Program {
  pid: number;
  /** Polls `ready`. Fails with the end of the program's log if it exits or takes too long. */
  waitUntil(what: string, ready: () => Promise<unknown>): Promise<void>;
  stop(): Promise<void>;
}

// Each line lists the live children. The pipe closes however we end, SIGKILL included.
const REAPER = `
trap '' INT TERM HUP
while read -r line; do pids=$line; done
[ -z "$pids" ] || kill -9 $pids 2>/dev/null
rm -rf "$1" 2>/dev/null || { sleep 1; rm -rf "$1"; }
`;
const LOG_TAIL_LINES = 15;

/** A temporary folder and the programs that run in it. Neither outlives this process. */
export class Workspace {
  readonly dir = mkdtempSync(path.join(tmpdir(), 'sluice-sandbox-'));
  private readonly programs = new Map<number, Program>();
  private readonly reaper: ChildProcess = spawn('/bin/sh', ['-c', REAPER, 'sluice-reaper', this.dir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  private readonly reaped = once(this.reaper, 'exit');
  private closed = false;

  /** Returns the file's path. */
  write(name: string, content: string): string {
    const file = path.join(this.dir, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: 0o600 });
    return file;
  }

  /** Its output goes to `NAME.log` in the folder. */
  async run(
    name: string,
    command: string,
    args: string[],
    env: Record<string, string> = {},
    user: { uid?: number; gid?: number } = {},
  ): Promise<Program> {
    if (this.closed) throw new Error(`Cannot start ${name}: the sandbox has stopped`);
    const logFile = path.join(this.dir, `${name}.log`);
    const log = openSync(logFile, 'a');
    // Detached, so that Ctrl-C reaches us alone. A bare environment keeps the user's kubeconfig out of reach.
    const child = spawn(command, args, {
      ...user,
      cwd: this.dir,
      detached: true,
      env: {
        PATH: process.env.PATH,
        NODE_ENV: process.env.NODE_ENV,
        HOME: this.dir,
        TMPDIR: this.dir,
        ...env,
      },
      stdio: ['ignore', log, log],
    });
    closeSync(log);
    const { pid } = child;
    if (pid === undefined) {
      const [error] = (await once(child, 'error')) as [Error];
      throw new Error(`Cannot start ${name}: ${error.message}`);
    }
    const exited = once(child, 'exit').then(() => {
      this.programs.delete(pid);
      this.tellReaper();
    });
    const program: Program = {
      pid,
      waitUntil: async (what, ready) => {
        const gone = (): boolean => !this.programs.has(pid);
        const timedOut = await waitFor(what, async () => gone() || ready()).then(
          () => undefined,
          (error: Error) => error.message,
        );
        if (!timedOut && !gone()) return;
        const tail = readFileSync(logFile, 'utf8').trimEnd().split('\n').slice(-LOG_TAIL_LINES).join('\n');
        throw new Error(`${timedOut ?? `${name} exited`}. The end of its log:\n${tail}`);
      },
      // Nothing here is worth a graceful stop, and an API server's waits for open watches.
      stop: async () => {
        child.kill('SIGKILL');
        await exited;
      },
    };
    this.programs.set(pid, program);
    this.tellReaper();
    return program;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.programs.values()].map((program) => program.stop()));
    this.reaper.stdin?.end();
    await this.reaped;
  }

  private tellReaper(): void {
    this.reaper.stdin?.write(`${[...this.programs.keys()].join(' ')}\n`);
  }
}
