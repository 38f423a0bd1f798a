// `npm run pin -- CHECKOUT` builds the release in that checkout, and writes what it offers and what it stores
// to test/released/pins/COMMIT.

import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { startSluice } from '../support/sluice';
import { commandOf, launch } from './build';
import { listChart } from './interface/chart';
import { listCommands, listExitCodes } from './interface/command';
import { listHttp } from './interface/http';
import { writePin } from './pins';
import { playScene, startCluster } from './stored/scene';
import { saveObjects } from './stored/snapshot';

const root = path.resolve(process.env.INIT_CWD ?? '', process.argv[2] ?? '.');
const git = (...args: string[]) => execFileSync('git', args, { cwd: root, encoding: 'utf8' }).trim();
if (git('status', '--porcelain', '--untracked-files=no'))
  throw new Error(`${root} has changes that are not committed. Pin a clean checkout of the release.`);
const commit = git('rev-parse', '--short=7', 'HEAD');

async function succeed(...args: string[]) {
  const { code, stdout, stderr } = await launch(root, args).ended;
  if (code !== 0) throw new Error(`sluice ${args.join(' ')} exited with ${code}: ${stderr}`);
  return stdout;
}

// The release's own launcher installs and builds what its command needs.
execFileSync('npm', ['run', '--silent', 'sluice', '--', '--version'], { cwd: root, stdio: 'inherit' });

const sandbox = await startCluster();
try {
  const { kubeconfig } = sandbox;
  await succeed('install', '--kubeconfig', kubeconfig);
  const addOns = await succeed('install', '--print', '--kubeconfig', kubeconfig);
  const sluice = await startSluice({ kubeconfig, command: commandOf(root) });
  try {
    await playScene(sandbox, sluice.api);
    const objects = await saveObjects(sandbox);
    const { listing: http, gaps } = await listHttp(sluice.api);
    if (gaps.length > 0) throw new Error(`${gaps.join(' ')} Extend interface/http.ts or stored/scene.ts.`);
    const listings = {
      http,
      commands: await listCommands(root),
      'exit-codes': await listExitCodes(root, sandbox, sluice.url),
      chart: listChart(root),
    };
    console.log(`Wrote ${writePin(commit, { listings, addOns, objects })}`);
  } finally {
    await sluice.stop();
  }
} finally {
  await sandbox.stop();
}
