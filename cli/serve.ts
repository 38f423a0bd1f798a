import type { Command } from 'commander';
import { loadConnections } from '@/lib/kube/kubeconfig';
import type { Settings } from '@/lib/server/settings';
import { withClusterOptions } from './options';
import { runServer } from './run-server';
import { withServerOptions } from './server-options';

async function serveCluster(settings: Settings): Promise<void> {
  const connections = loadConnections({ kubeconfig: settings.kubeconfig, contexts: settings.context });
  if (connections.length > 0) return runServer(settings, connections);
  console.log('There is no kubeconfig, and Sluice is not running in a cluster, so it starts the demo.');
  return (await import('./demo')).runDemo(settings);
}

export function registerServe(program: Command): void {
  withServerOptions(
    withClusterOptions(program.command('serve').description('serve the console and its API')),
  ).action(serveCluster);
}
