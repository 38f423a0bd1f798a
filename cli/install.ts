import type { Command } from 'commander';
import { addOns, awaitRemoved, install, nameOf, uninstall } from '@/lib/install/install';
import { abandonStops, stillStopped } from '@/lib/install/leftovers';
import { KubeClient } from '@/lib/kube/client';
import { isKubeError } from '@/lib/kube/errors';
import { loadConnections } from '@/lib/kube/kubeconfig';
import { yamlDocuments } from '@/lib/kube/manifest';
import { SetupError } from '@/lib/model/common/setup-error';
import { plural } from '@/lib/model/common/words';
import { type ClusterFlags, withClusterOptions } from './options';

async function inEachCluster(
  { kubeconfig, context }: ClusterFlags,
  work: (client: KubeClient) => Promise<void>,
): Promise<void> {
  const connections = loadConnections({ kubeconfig, contexts: context });
  if (connections.length === 0)
    throw new SetupError('There is no kubeconfig.', 'Name one with --kubeconfig.');
  for (const connection of connections) {
    const client = KubeClient.connect(connection);
    console.log(`In ${connection.name}:`);
    await work(client).finally(() => client.close());
  }
}

async function print({ kubeconfig, context }: ClusterFlags): Promise<void> {
  const [connection] = loadConnections({ kubeconfig, contexts: context });
  const client = connection && KubeClient.connect(connection);
  const objects = await addOns(client).catch((error: unknown) => {
    if (!isKubeError(error)) throw error;
    console.error(`Printing for the schedulers' current versions, because ${error.message}.`);
    return addOns(undefined);
  });
  client?.close();
  process.stdout.write(yamlDocuments(objects.map(({ object }) => object)));
}

async function installAll(client: KubeClient): Promise<void> {
  for (const addOn of await addOns(client)) {
    console.log(
      (await install(client, addOn))
        ? `  installed ${nameOf(addOn)}`
        : `  skipped ${nameOf(addOn)}: this Kubernetes is too old for it`,
    );
  }
}

async function uninstallAll(client: KubeClient): Promise<void> {
  const stops = await abandonStops(client);
  if (stops > 0) console.log(`  let go of ${plural(stops, 'QueueStop')}`);
  const all = (await addOns(undefined)).toReversed();
  for (const addOn of all) {
    console.log(`  ${(await uninstall(client, addOn)) ? 'removed' : 'did not find'} ${nameOf(addOn)}`);
  }
  // A stop may have been made since the first look.
  await abandonStops(client);
  for (const addOn of all) await awaitRemoved(client, addOn);
  console.log('Kueue queues that were closed accept work again.');
  const { queues, gaps } = await stillStopped(client);
  for (const gap of gaps) console.log(`Some queues could not be checked, and may still be stopped. ${gap}`);
  if (queues.length === 0)
    return console.log(
      gaps.length > 0 ? 'None of the queues that could be checked is stopped.' : 'No queue remains stopped.',
    );
  console.log('These remain stopped until someone opens them, and aborted jobs stay aborted:');
  for (const { id, state } of queues) console.log(`  ${id} (${state})`);
}

export function registerInstall(program: Command): void {
  withClusterOptions(program.command('install'))
    .description('add what Close on Kueue, timed stops, schedules and the record of actions need')
    .option('--print', 'print the manifests, and change nothing')
    .action((flags: ClusterFlags & { print?: boolean }) =>
      flags.print ? print(flags) : inEachCluster(flags, installAll),
    );
  withClusterOptions(program.command('uninstall'))
    .description('remove all that install added, the record of actions too')
    .action((flags: ClusterFlags) => inEachCluster(flags, uninstallAll));
}
