import { setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { app } from '@/app/api/app';
import { publishApi } from '@/lib/api/published';
import type { Runtime } from '@/lib/api/runtime';
import { UserLimits } from '@/lib/api/user-limits';
import { checkIdentityClusters } from '@/lib/auth/check-settings';
import { localViewer } from '@/lib/auth/local';
import { AUTH_DEFAULTS } from '@/lib/auth/settings';
import { Authenticator } from '@/lib/auth/sign-in/authenticator';
import { MAX_HEADER_BYTES } from '@/lib/auth/sign-in/sealed-cookie';
import { Site } from '@/lib/auth/sign-in/site';
import { Cluster } from '@/lib/cluster/cluster';
import { Copies } from '@/lib/cluster/copies';
import { Controller } from '@/lib/controller/controller';
import { Forecaster } from '@/lib/forecaster';
import { keepScore } from '@/lib/forecaster/sample';
import { KubeClient } from '@/lib/kube/client';
import { messageOf } from '@/lib/kube/errors';
import type { Connection } from '@/lib/kube/kubeconfig';
import type { GeneratePast } from '@/lib/ledger/entries';
import { BudgetWatch } from '@/lib/ledger/budgets/watch';
import { Ledger } from '@/lib/ledger/ledger';
import { locationOf } from '@/lib/ledger/location';
import { LEDGER_DEFAULTS } from '@/lib/ledger/settings';
import { readSheets } from '@/lib/ledger/sheets';
import { type Clock, systemClock } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import { SetupError } from '@/lib/model/common/setup-error';
import { urlPrefix } from '@/lib/model/common/url-prefix';
import { Engine } from '@/lib/operations/engine';
import { Broadcaster } from '@/lib/views/live/broadcaster';
import { readWebhooks } from '@/lib/webhooks/settings';
import { createListener } from './listener';
import { type NextApp, startNext } from './next';
import { checkSettings, type Settings } from './settings';

export interface ServeOptions {
  settings: Settings;
  connections: Connection[];
  logger: Logger;
  nextApp?: NextApp | undefined;
  /** The built thread of the ledger's database. Without it there is no ledger. */
  ledgerScript?: string;
  generatePast?: GeneratePast | undefined;
  clock?: Clock;
  /** For a command with no server: it listens on no port, only reads the ledger, and starts its controllers only when asked. */
  embedded?: boolean;
}

export interface RunningServer {
  url: string;
  runtime: Runtime;
  /** Calls app/api within this process. */
  fetch(request: Request): Promise<Response>;
  startControllers(): void;
  stop(): Promise<void>;
}

function listen(server: Server, { host, port }: Settings): Promise<string> {
  return new Promise((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EADDRINUSE') {
        reject(
          new SetupError(
            `Port ${port} on ${host} is already in use.`,
            'Stop what listens there, or choose another port with --port.',
          ),
        );
      } else
        reject(
          new SetupError(
            `Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`,
            'Choose another --host or --port.',
          ),
        );
    });
    server.listen(port, host, () =>
      resolve(`http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`),
    );
  });
}

/** Watches the clusters once for the whole process, and serves the pages and app/api from that. */
export async function serve({
  settings,
  connections,
  logger,
  nextApp,
  ledgerScript = '',
  generatePast,
  clock = systemClock,
  embedded = false,
}: ServeOptions): Promise<RunningServer> {
  checkSettings(settings);
  const { commandNamespace, readOnly } = settings;
  const leaseNamespaceOf = (connection: Connection | undefined): string =>
    settings.leaseNamespace ??
    (connection?.name === 'in-cluster' ? connection.namespace : undefined) ??
    'default';
  const engine = new Engine(settings.commandTimeout * 1000);
  const { database, retentionDays, userKey, ledgerLabel, budgetTimeZone } = {
    ...LEDGER_DEFAULTS,
    ...settings,
  };
  const location = ledgerScript ? locationOf(database, connections[0]?.name === 'in-cluster') : undefined;
  const webhooks = readWebhooks(settings);
  const notifying = {
    webhooks,
    publicUrl: settings.publicUrl,
    hideSharedQueues: settings.hideSharedQueues ?? false,
  };
  const controllers: Controller[] = [];
  const copies = new Copies();
  const clusters = connections.map((connection) => {
    const client = KubeClient.connect(connection, clock);
    const cluster = new Cluster({
      name: settings.clusterName ?? connection.name,
      client,
      logger,
      commandNamespace,
      copies,
      userKeys: userKey,
      recordsPast:
        (location !== undefined && !embedded) || webhooks.some(({ events }) => events.includes('preemption')),
      namespaces:
        settings.namespace.length > 0
          ? [...new Set(settings.namespace)]
          : [connection.namespace ?? []].flat(),
    });
    if (!readOnly) controllers.push(new Controller(cluster, leaseNamespaceOf(connection), engine, notifying));
    return cluster;
  });
  const ledger = new Ledger({
    clusters: new Map(clusters.map((cluster, index) => [cluster, connections[index] as Connection])),
    location,
    script: ledgerScript,
    retentionDays,
    labelKeys: ledgerLabel,
    clock,
    logger,
  });
  const names = clusters.map(({ name }) => name);
  const { prices, rules } = readSheets(settings, names, logger);
  ledger.prices = prices;
  const budgets = new BudgetWatch({ rules, timeZone: budgetTimeZone, ledger, clusters, clock });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  for (const cluster of clusters) {
    for (const source of cluster.sources) {
      const forecaster = new Forecaster(cluster, source, ledger);
      source.forecasts = forecaster;
      if (ledger.enabled && !embedded) keepScore(cluster, source, forecaster, closing.signal);
    }
  }
  const auth = { ...AUTH_DEFAULTS, ...settings };
  checkIdentityClusters(auth, names);
  const [home, ...others] = clusters;
  const authenticator =
    home && auth.auth !== 'local'
      ? new Authenticator({
          settings: auth,
          clusters: [home, ...others],
          leaseNamespace: leaseNamespaceOf(connections[0]),
          site: new Site(auth, () => url),
        })
      : undefined;
  const viewer = localViewer();
  const runtime: Runtime = {
    clusters,
    engine,
    ledger,
    budgets,
    notifiers: controllers.flatMap(({ notifier }) => notifier ?? []),
    broadcaster: new Broadcaster(clusters),
    userLimits: new UserLimits(),
    clock,
    logger,
    auth: settings.auth,
    readOnly,
    demo: settings.demo ?? false,
    prefix: urlPrefix(settings.publicUrl),
    closing: closing.signal,
    authenticator,
    authenticate: async (exchange) => (authenticator ? authenticator.authenticate(exchange) : viewer),
  };

  publishApi({ app, runtime });
  const next = settings.apiOnly || !nextApp ? undefined : await startNext(nextApp, runtime.prefix);
  // Over the 60 s for which common proxies keep an idle connection, so that they close it first.
  const server = createServer(
    { keepAliveTimeout: 65_000, maxHeaderSize: MAX_HEADER_BYTES },
    createListener(runtime, auth, next),
  );
  const url: string = embedded ? 'http://localhost' : await listen(server, settings);
  const startControllers = (): void => controllers.forEach((controller) => controller.start());
  if (!embedded) ledger.start(generatePast);
  for (const cluster of clusters) cluster.start();
  if (!embedded) startControllers();
  if (!embedded) void budgets.run(closing.signal);

  async function stop(): Promise<void> {
    server.close();
    closing.abort();
    await Promise.all([
      runtime.engine.stop(),
      ledger.stop(),
      ...controllers.map((controller) => controller.stop()),
    ]);
    for (const cluster of clusters) cluster.stop();
    server.closeAllConnections();
  }
  const fetch = async (request: Request): Promise<Response> => app.fetch(request, { runtime });
  return { url, runtime, fetch, startControllers, stop };
}
