import { setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ActionRunner } from '@/lib/actions/runner';
import { sendProblem } from '@/lib/api/http';
import { dispatch, isApiPath } from '@/lib/api/router';
import type { Runtime } from '@/lib/api/runtime';
import { UserLimits } from '@/lib/api/user-limits';
import { checkIdentityClusters } from '@/lib/auth/check-settings';
import { Gate } from '@/lib/auth/gate';
import { localViewer } from '@/lib/auth/local';
import { MOST_HEADER_BYTES } from '@/lib/auth/sealed-cookie';
import { AUTH_DEFAULTS } from '@/lib/auth/settings';
import { Site } from '@/lib/auth/site';
import { Cluster } from '@/lib/cluster/cluster';
import { Copies } from '@/lib/cluster/copies';
import { Controller } from '@/lib/controller/controller';
import { KubeClient } from '@/lib/kube/client';
import { messageOf } from '@/lib/kube/errors';
import type { Connection } from '@/lib/kube/kubeconfig';
import { toProblem } from '@/lib/kube/problem';
import { type Clock, systemClock } from '@/lib/model/clock';
import type { Logger } from '@/lib/model/logger';
import { Problem } from '@/lib/model/problem';
import { SetupError } from '@/lib/model/setup-error';
import { urlPrefix, withoutPrefix } from '@/lib/model/url-prefix';
import { Hub } from '@/lib/views/hub';
import { checkHostAndOrigin } from './guard';
import { loadPages, type PageHandler } from './pages';
import { checkSettings, type Settings } from './settings';
import { sendToSignIn } from './sign-in-redirect';

export interface ServeOptions {
  settings: Settings;
  connections: Connection[];
  logger: Logger;
  /** Where the built pages lie. */
  pagesFolder: string;
  clock?: Clock;
  /** For a command with no server: it listens on no port, and starts its controllers only when asked. */
  embedded?: boolean;
}

export interface RunningServer {
  url: string;
  runtime: Runtime;
  server: Server;
  startControllers(): void;
  stop(): Promise<void>;
}

const SECURITY_HEADERS = new Map([
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
  ['Referrer-Policy', 'same-origin'],
]);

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

async function answer(
  runtime: Runtime,
  settings: Settings,
  pages: PageHandler | undefined,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeaders(SECURITY_HEADERS);
  request.url = withoutPrefix(request.url ?? '', runtime.prefix);
  try {
    checkHostAndOrigin(request, settings);
    const address = `http://sluice${request.url}`;
    if (!request.url.startsWith('/') || !URL.canParse(address))
      throw new Problem('badRequest', 'The request has no valid path.');
    const url = new URL(address);
    if (!pages || isApiPath(url.pathname)) await dispatch(runtime, url, request, response);
    else if (!(await sendToSignIn(runtime, url, request, response))) await pages(request, response);
  } catch (error) {
    const problem = toProblem(error);
    if (problem.code === 'internal')
      runtime.logger.error(
        { err: error, method: request.method, path: request.url.split('?')[0] },
        'a request failed',
      );
    if (problem.code === 'unauthenticated' && runtime.gate && !response.headersSent)
      response.setHeader('WWW-Authenticate', 'Bearer');
    sendProblem(request, response, problem);
  }
}

/**
 * One HTTP server for everything. It answers the API itself, because streams need the socket: for back-pressure,
 * for compressing once for all viewers, and for ending promptly. Next.js renders the pages.
 */
export async function serve({
  settings,
  connections,
  logger,
  pagesFolder,
  clock = systemClock,
  embedded = false,
}: ServeOptions): Promise<RunningServer> {
  checkSettings(settings);
  const { commandNamespace, readOnly } = settings;
  const leaseNamespaceOf = (connection: Connection | undefined): string =>
    settings.leaseNamespace ??
    (connection?.name === 'in-cluster' ? connection.namespace : undefined) ??
    'default';
  const runner = new ActionRunner(settings.commandTimeout * 1000);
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
      namespaces:
        settings.namespace.length > 0
          ? [...new Set(settings.namespace)]
          : [connection.namespace ?? []].flat(),
    });
    if (!readOnly) controllers.push(new Controller(cluster, leaseNamespaceOf(connection), runner));
    return cluster;
  });
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const auth = { ...AUTH_DEFAULTS, ...settings };
  checkIdentityClusters(
    auth,
    clusters.map(({ name }) => name),
  );
  const [home, ...others] = clusters;
  const gate =
    home && auth.auth !== 'local'
      ? new Gate({
          settings: auth,
          clusters: [home, ...others],
          leaseNamespace: leaseNamespaceOf(connections[0]),
          site: new Site(auth, () => url),
        })
      : undefined;
  const viewer = localViewer();
  const runtime: Runtime = {
    clusters,
    runner,
    hub: new Hub(clusters),
    userLimits: new UserLimits(),
    clock,
    logger,
    auth: settings.auth,
    readOnly,
    demo: settings.demo ?? false,
    prefix: urlPrefix(settings.publicUrl),
    closing: closing.signal,
    gate,
    authenticate: async (request, response) => (gate ? gate.authenticate({ request, response }) : viewer),
  };

  const pages = settings.apiOnly ? undefined : await loadPages(pagesFolder, runtime.prefix);
  // Over the 60 s for which common proxies keep an idle connection, so that they close it first.
  const server = createServer(
    { keepAliveTimeout: 65_000, maxHeaderSize: MOST_HEADER_BYTES },
    (request, response) => void answer(runtime, settings, pages, request, response),
  );
  const url: string = embedded ? 'http://localhost' : await listen(server, settings);
  const startControllers = (): void => controllers.forEach((controller) => controller.start());
  for (const cluster of clusters) cluster.start();
  if (!embedded) startControllers();

  async function stop(): Promise<void> {
    server.close();
    closing.abort();
    await Promise.all([runtime.runner.stop(), ...controllers.map((controller) => controller.stop())]);
    for (const cluster of clusters) cluster.stop();
    server.closeAllConnections();
  }
  return { url, runtime, server, startControllers, stop };
}
