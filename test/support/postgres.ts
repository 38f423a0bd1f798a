import { execFile } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { findTool } from '@/sandbox/binaries';
import { freePort, LOOPBACK } from '@/sandbox/support/ports';
import { waitFor } from '@/sandbox/support/wait';
import { type Program, Workspace } from '@/sandbox/support/workspace';

// Debian keeps the server's programs off PATH.
const DEBIAN = '/usr/lib/postgresql';
const NOBODY = { uid: 65_534, gid: 65_534 };

async function findPrograms() {
  const debian = existsSync(DEBIAN)
    ? readdirSync(DEBIAN).map((version) => `${DEBIAN}/${version}/bin/initdb`)
    : [];
  const initdb = debian.findLast(existsSync) ?? (await findTool('initdb', 'postgresql'));
  if (!initdb) throw new Error('This test needs PostgreSQL. Put its initdb, or micromamba, on PATH.');
  return path.dirname(realpathSync(initdb));
}

/** A real PostgreSQL on loopback, with its data in a temporary folder. */
export async function startPostgres(settings = ['fsync=off']) {
  const workspace = new Workspace();
  let bin = await findPrograms();
  // It refuses to run as root, and nobody else can reach root's cache.
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) chmodSync(workspace.dir, 0o777);
  if (user && !bin.startsWith('/usr/')) {
    cpSync(path.dirname(bin), path.join(workspace.dir, 'programs'), {
      recursive: true,
      verbatimSymlinks: true,
    });
    bin = path.join(workspace.dir, 'programs', 'bin');
  }
  const [data, port] = [path.join(workspace.dir, 'data'), await freePort()];
  const flags = [
    '-D',
    data,
    '--username=sluice',
    '--auth=trust',
    '--no-sync',
    '--encoding=UTF8',
    '--locale=C',
  ];
  await promisify(execFile)(path.join(bin, 'initdb'), flags, { ...user, cwd: workspace.dir });

  const urlOf = (name: string) => `postgres://sluice:not-to-be-shown@${LOOPBACK}:${port}/${name}`;
  async function query(url: string, text: string) {
    const client = new pg.Client(url);
    await client.connect();
    return client.query(text).finally(() => client.end());
  }
  let program: Program;
  let databases = 0;
  const server = {
    bin,
    query,
    async start() {
      const all = [`listen_addresses=${LOOPBACK}`, `port=${port}`, 'unix_socket_directories=', ...settings];
      const args = ['-D', data, ...all.flatMap((setting) => ['-c', setting])];
      program = await workspace.run('postgres', path.join(bin, 'postgres'), args, { LC_ALL: 'C' }, user);
      await program.waitUntil('PostgreSQL to answer', () => query(urlOf('postgres'), 'select 1'));
    },
    /** Every process quits at once, and the next start recovers from the write-ahead log. */
    async crash() {
      process.kill(program.pid, 'SIGQUIT');
      await waitFor('PostgreSQL to quit', () => !existsSync(path.join(data, 'postmaster.pid')));
    },
    async newDatabase() {
      const name = `ledger_${databases++}`;
      await query(urlOf('postgres'), `create database ${name}`);
      return urlOf(name);
    },
    async stop() {
      if (existsSync(path.join(data, 'postmaster.pid'))) await server.crash();
      await workspace.close();
    },
  };
  await server.start();
  return server;
}

export type Postgres = Awaited<ReturnType<typeof startPostgres>>;
