// What the built command shows of its interface.

import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import path from 'node:path';
import type { Sandbox } from '@/sandbox';
import { commandOf, launch } from '../build';
import { NO_RIGHTS } from '../stored/scene';
import { readHelp, subcommandsOf } from './help';
import type { Listing } from './listing';

/** Commands, arguments, flags and variables. `root` is a checkout that has been built. */
export async function listCommands(root: string): Promise<Listing> {
  const listing: Listing = {};
  const print = async (...args: string[]) => (await launch(root, args).ended).stdout;
  let helps = '';
  async function visit(words: string[]) {
    const help = await print(...words, '--help');
    helps += help;
    listing[['sluice', ...words].join(' ')] = readHelp(help);
    await Promise.all(subcommandsOf(help).map((name) => visit([...words, name])));
  }
  await visit([]);

  // Shells and kubectl call `__complete`, which is also the only place that lists the shells.
  const shells = (await print('__complete', 'completion', '')).split('\n').filter((word) => /^\w/.test(word));
  const { bin } = JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8')) as { bin: object };
  const dist = path.dirname(commandOf(root));
  const scripts = readdirSync(dist).filter((name) => name.endsWith('.js'));
  const code = scripts.map((name) => readFileSync(path.join(dist, name), 'utf8')).join('\n');
  // The bundler numbers a name that two modules share.
  const readDirectly = code.match(/(?<=env\d*\.)SLUICE_\w+/g) ?? [];
  const named = (names: string[]) => Object.fromEntries(names.map((name) => [name, {}]));
  return {
    ...listing,
    programs: named(Object.keys(bin)),
    'shells with completion': named(shells),
    variables: named([...(helps.match(/SLUICE_\w+/g) ?? []), ...readDirectly]),
  };
}

/** Runs `sluice list` against a server that does not answer, and does `then` once the request has arrived. */
async function unanswered(root: string, then: (command: ChildProcess, socket: Socket) => void) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const { child, ended } = launch(root, ['list', '--server', `http://127.0.0.1:${port}`]);
  server.on('request', ({ socket }) => then(child, socket));
  return ended.finally(() => server.close());
}

/** Brings about each documented ending. The cluster holds the stored scene, and `server` serves it. */
export async function listExitCodes(root: string, sandbox: Sandbox, server: string): Promise<Listing> {
  const run = (...args: string[]) => launch(root, args).ended;
  const endings = {
    done: run('list', '--server', server),
    'unusable-kubeconfig': run('list', '--kubeconfig', sandbox.workspace.write('unusable.kubeconfig', '{')),
    'unknown-flag': run('list', '--no-such-flag'),
    'needs-yes': run('delete', 'cq/held', '--server', server),
    'no-such-queue': run('get', 'cq/none', '--server', server),
    'not-allowed': run('list', '--kubeconfig', sandbox.user(NO_RIGHTS).kubeconfig),
    refused: run('hold', 'vq/aborted', '--yes', '--server', server),
    'no-answer': unanswered(root, (_, socket) => socket.destroy()),
    // Its backlog never starts, so it never finishes closing.
    'timed-out': run('close', 'cq/retired', '--yes', '--timeout', '1s', '--server', server),
    interrupted: unanswered(root, (command) => command.kill('SIGINT')),
  };
  const codes = await Promise.all(
    Object.entries(endings).map(async ([name, ended]) => [name, { code: [String((await ended).code)] }]),
  );
  return { 'exit codes': Object.fromEntries(codes) };
}
