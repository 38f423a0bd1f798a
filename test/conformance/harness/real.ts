import { spawnSync } from 'node:child_process';
import { Command } from 'commander';
import { messageOf } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/common/setup-error';
import { planRun, PROJECT } from './plan-run';
import { REAL_RUN_VARIABLE } from './targets';

const options = new Command('npm run test:real --')
  .description('Runs the conformance suite and the main browser flows on the real schedulers.')
  .option('--record', 'write the recordings of the cases that run')
  .option('--kubeconfig <file>', 'run on this throw-away cluster instead of the sandbox')
  .option('-t, --case <pattern>', 'only the cases whose name matches, and no browser flows')
  .option('--no-browser', 'leave out the browser flows')
  .parse()
  .opts<{ record?: boolean; kubeconfig?: string; case?: string; browser: boolean }>();

const run = await planRun(options, process.env).catch((error: unknown) => {
  console.error([messageOf(error), ...(error instanceof SetupError ? [error.nextStep] : [])].join('\n'));
  process.exit(2);
});

function step(command: string, ...args: string[]): void {
  const env = { ...process.env, [REAL_RUN_VARIABLE]: JSON.stringify(run) };
  const { status } = spawnSync(command, args, { cwd: PROJECT, env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const suites = ['kueue', 'volcano'].map((scheduler) => `test/conformance/${scheduler}`);
// The verbose reporter names each case that cannot run.
const flags = ['--project=cluster', '--reporter=verbose', '--no-file-parallelism'];
step('npx', 'vitest', 'run', ...flags, ...suites, ...(options.case ? ['-t', options.case] : []));

if (options.record) console.log('A new or changed recording counts once a second real run has matched it.');
if (run.cluster) console.log('The browser flows cannot run here: they start a sandbox of their own.');
else if (options.browser && !options.case) step('npm', 'run', 'test:e2e', '--', '--grep', '@main');
