import type { Command } from 'commander';
import { addOns, install, nameOf, uninstall } from '@/lib/install/install';
import { KubeClient } from '@/lib/kube/client';
import { isKubeError } from '@/lib/kube/errors';
import { loadConnections } from '@/lib/kube/kubeconfig';
import { yamlDocuments } from '@/lib/kube/manifest';
import { SetupError } from '@/lib/model/setup-error';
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
  for (const addOn of (await addOns(undefined)).toReversed()) {
    console.log(`  ${(await uninstall(client, addOn)) ? 'removed' : 'did not find'} ${nameOf(addOn)}`);
  }
  console.log('Kueue queues that were closed accept work again. All other stops stay as they are.');
}

export function registerInstall(program: Command): void {
  withClusterOptions(program.command('install'))
    .description('add what Close on Kueue and the record of actions need')
    .option('--print', 'print the manifests, and change nothing')
    .action((flags: ClusterFlags & { print?: boolean }) =>
      flags.print ? print(flags) : inEachCluster(flags, installAll),
    );
  withClusterOptions(program.command('uninstall'))
    .description('remove all that install added, the record of actions too')
    .action((flags: ClusterFlags) => inEachCluster(flags, uninstallAll));
}
