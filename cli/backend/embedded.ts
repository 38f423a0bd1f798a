// With no server, the command runs one of its own, so both ways go through the same routes and the same checks.

import { once } from 'node:events';
import { Command } from 'commander';
import type { Cluster } from '@/lib/cluster/cluster';
import { loadConnections } from '@/lib/kube/kubeconfig';
import { toProblem } from '@/lib/kube/problem';
import { MAX_RETENTION_DAYS } from '@/lib/ledger/settings';
import { type Logger, SILENT } from '@/lib/model/common/logger';
import { SetupError } from '@/lib/model/common/setup-error';
import { type RunningServer, serve } from '@/lib/server/serve';
import type { Settings } from '@/lib/server/settings';
import { LEDGER_SCRIPT } from '../built';
import { Failure, failureOf } from '../failure';
import { note, progress } from '../output/terminal';
import { withServerOptions } from '../server-options';
import type { Backend, BackendRequest } from './backend';
import type { ConnectionFlags } from './flags';

// A source that fails gets this long to recover. After that, the command goes on with the others and says so.
const TIMEOUT_MS = 5_000;
const LOOK_MS = 250;

/** Warnings are not logged, because the API's responses already report them. */
const LOGGER: Logger = {
  ...SILENT,
  error: (fields, message) => note(`warning: ${message}: ${Object.values(fields).map(String).join(', ')}`),
};

/**
 * An in-process call, since a port would lend the kubeconfig's rights to every user of the machine. As with `fetch`,
 * an abort rejects it, or ends the body that it gave.
 */
async function fetchFrom(server: RunningServer, path: string, init: BackendRequest): Promise<Response> {
  const { signal } = init;
  signal.throwIfAborted();
  const aborted = once(signal, 'abort').then(() => Promise.reject(signal.reason));
  const response = await Promise.race([server.fetch(new Request(server.url + path, init)), aborted]);
  return new Response(response.body?.pipeThrough(new TransformStream(), { signal }), response);
}

/** Until its pods have been read, a drained queue would look as if it were still draining. */
function awaitsPods({ sources }: Cluster): boolean {
  return sources.some((source) =>
    [...source.store.queues()].some(
      (queue) =>
        source.queueStatus(queue).own.stop === 'drain' &&
        source.schedulerState.pods(queue).status === 'loading',
    ),
  );
}

async function firstLook(cluster: Cluster, signal: AbortSignal): Promise<void> {
  let deadline = Date.now() + TIMEOUT_MS;
  while (!(await cluster.until(() => cluster.ready && !awaitsPods(cluster), LOOK_MS, signal))) {
    signal.throwIfAborted();
    progress(`Reading ${cluster.name}…`);
    if (cluster.sources.some(({ watches }) => watches.listing)) deadline = Date.now() + TIMEOUT_MS;
    else if (Date.now() > deadline) break;
  }
  progress();
}

export async function connectToCluster(flags: ConnectionFlags, signal: AbortSignal): Promise<Backend> {
  const { kubeconfig, context, namespace, commandNamespace, commandTimeout, database, prices } = flags;
  const [connection] = loadConnections({ kubeconfig, contexts: context ? [context] : [] });
  if (!connection)
    throw new SetupError('There is no kubeconfig.', 'Name one with --kubeconfig, or a Sluice with --server.');
  const settings: Settings = {
    ...withServerOptions(new Command()).opts<Settings>(),
    context: [],
    namespace: namespace ? [namespace] : [],
    apiOnly: true,
    database,
    prices,
    // The server that records it decides what is kept.
    retentionDays: MAX_RETENTION_DAYS,
    ...(commandNamespace && { commandNamespace }),
    ...(commandTimeout && { commandTimeout }),
  };
  const running = await serve({
    settings,
    connections: [connection],
    logger: LOGGER,
    ledgerScript: LEDGER_SCRIPT,
    embedded: true,
  });
  const cluster = running.runtime.clusters[0] as Cluster;
  try {
    // The watches would retry for ever. A cluster that is down, or a bad credential, should fail at once.
    await cluster.client.text({ path: '/version', signal }).catch((error: unknown) => {
      const problem = toProblem(error).toDocument();
      if (problem.code === 'unauthenticated')
        throw new Failure(
          'forbidden',
          `${connection.name} does not accept your credentials: ${problem.detail}`,
        );
      if (problem.status >= 500) throw failureOf(problem);
    });
    await firstLook(cluster, signal);
  } catch (error) {
    await running.stop();
    throw error;
  }
  return {
    address: connection.name,
    fetch: (path, request) => fetchFrom(running, path, request),
    standalone: { cluster, namespace: connection.namespace, startController: running.startControllers },
    close: running.stop,
  };
}
