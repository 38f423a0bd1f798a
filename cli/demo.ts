import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { addOns, install } from '@/lib/install/install';
import { loadConnections } from '@/lib/kube/kubeconfig';
import { SetupError } from '@/lib/model/common/setup-error';
import type { NextApp } from '@/lib/server/next';
import { checkSettings, type Settings } from '@/lib/server/settings';
import type { SandboxOptions } from '@/sandbox';
import { runServer } from './run-server';
import { withServerOptions } from './server-options';

function realSchedulers(): SandboxOptions {
  const { SLUICE_TEST_KUEUE: kueue, SLUICE_TEST_VOLCANO: volcano } = process.env;
  if (kueue || volcano)
    return { kueue: kueue ? { real: kueue } : false, volcano: volcano ? { real: volcano } : false };
  throw new SetupError(
    '--real needs the schedulers, which Sluice neither downloads nor builds.',
    "Set SLUICE_TEST_KUEUE or SLUICE_TEST_VOLCANO to a release's tree, as docs/develop/testing.md describes.",
  );
}

type DemoFlags = Omit<Settings, 'context'> & { real?: boolean };

export async function runDemo(flags: DemoFlags, nextApp?: NextApp): Promise<void> {
  const settings = { ...flags, context: [], demo: true };
  checkSettings(settings);
  // The stand-ins are much code that runs briefly. Compiling it with inlining costs more than that saves.
  setFlagsFromString('--no-turbo-inlining');
  const schedulers = flags.real ? realSchedulers() : {};
  const { generatePast, startDemo } = await import('@/sandbox/demo');
  const { planMaintenance } = await import('@/sandbox/demo/maintenance');
  const { writePricesAndBudgets } = await import('@/sandbox/demo/budgets');
  const sandbox = await startDemo({ ...schedulers, progress: (message) => console.log(`==> ${message}`) });
  try {
    for (const addOn of await addOns(sandbox.kube)) await install(sandbox.kube, addOn);
    if (schedulers.kueue !== false) await planMaintenance(sandbox.kube);
    console.log(`To use kubectl beside the demo:\n  export KUBECONFIG=${sandbox.kubeconfig}`);
    // Never the user's own ledger, whatever --database says: this one holds a made-up past, and goes with the cluster.
    const database =
      settings.database === 'none' ? 'none' : path.join(path.dirname(sandbox.kubeconfig), 'demo-ledger.db');
    const files = settings.prices || settings.budgets ? {} : writePricesAndBudgets(sandbox.workspace);
    await runServer(
      { ...settings, ...files, database },
      loadConnections({ kubeconfig: sandbox.kubeconfig }),
      {
        cleanUp: () => sandbox.stop(),
        nextApp,
        generatePast,
      },
    );
  } catch (error) {
    await sandbox.stop();
    throw error;
  }
}

export function registerDemo(program: Command, nextApp?: NextApp): void {
  withServerOptions(
    program.command('demo').description('serve a demo cluster, with a real API server on this machine'),
  )
    .option('--real', 'run the real schedulers that SLUICE_TEST_KUEUE and SLUICE_TEST_VOLCANO name')
    .action((flags: DemoFlags) => runDemo(flags, nextApp));
}
