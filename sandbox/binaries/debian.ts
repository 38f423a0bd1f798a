import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '@/lib/kube/errors';

const run = promisify(execFile);

/** Needs no root, and starts none of the package's services. Returns the folder that holds the programs. */
export async function unpackFromDebian(name: string, folder: string): Promise<string> {
  // Package lists of its own: a new machine has none, an old one's name versions that are gone, and only root may
  // update those.
  const state = path.join(folder, 'apt');
  mkdirSync(path.join(state, 'lists', 'partial'), { recursive: true });
  const options = ['-o', `Dir::State::Lists=${state}/lists`, '-o', `Dir::Cache=${state}`];
  // One unreachable source fails the update, and the package may be in another.
  await run('apt-get', [...options, 'update']).catch((error: unknown) => console.error(messageOf(error)));
  await run('apt-get', [...options, 'download', name], { cwd: state });
  for (const archive of readdirSync(state).filter((file) => file.endsWith('.deb')))
    await run('dpkg-deb', ['--extract', path.join(state, archive), folder]);
  rmSync(state, { recursive: true });
  return path.join(folder, 'usr', 'bin');
}
