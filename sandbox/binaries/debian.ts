import { execFile } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** Needs no root, and starts none of the package's services. Returns the folder that holds the programs. */
export async function unpackFromDebian(name: string, folder: string): Promise<string> {
  await run('apt-get', ['download', name], { cwd: folder });
  for (const archive of readdirSync(folder)) {
    await run('dpkg-deb', ['--extract', archive, '.'], { cwd: folder });
    rmSync(path.join(folder, archive));
  }
  return path.join(folder, 'usr', 'bin');
}
