import { Command } from 'commander';
import { pino } from 'pino';
import { LEDGER_SCRIPT } from '@/cli/built';
import { withClusterOptions } from '@/cli/options';
import { withServerOptions } from '@/cli/server-options';
import { loadConnections } from '@/lib/kube/kubeconfig';
import type { Clock } from '@/lib/model/common/clock';
import { serve, type ServeOptions } from '@/lib/server/serve';
import type { Settings } from '@/lib/server/settings';
import { waitFor } from '@/sandbox/support/wait';
import { Api } from './api';

interface Options {
  args?: string[];
  clock?: Clock;
  ready?: boolean;
  /** Otherwise it has none. `args` must then name a `--database`. */
  ledger?: Pick<ServeOptions, 'generatePast'>;
  /** Called while waiting for it to be ready, to move a manual clock. */
  meanwhile?: () => void;
}

/** The server in the test's own process, for an injected clock or a look at its insides. */
export async function serveInProcess(
  kubeconfig: string,
  { args = [], clock, ledger, ready = true, meanwhile }: Options = {},
) {
  const command = withServerOptions(withClusterOptions(new Command()));
  const settings = command.parse(['--port', '0', '--api-only', ...args], { from: 'user' }).opts() as Settings;
  const connections = loadConnections({ kubeconfig, contexts: settings.context });
  const server = await serve({
    settings,
    connections,
    clock,
    ...(ledger && { ...ledger, ledgerScript: LEDGER_SCRIPT }),
    logger: pino({ level: 'silent' }),
  });
  if (ready)
    await waitFor(
      'Sluice to be ready',
      () => (meanwhile?.(), server.runtime.clusters.every((cluster) => cluster.ready)),
    );
  return { ...server, api: new Api(server.url) };
}
