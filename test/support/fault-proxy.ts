import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import type { ControlPlane } from '@/sandbox/control-plane';

/** Passes the request on. With `instead`, an answer of success is thrown away, and that is called. */
type Forward = (instead?: () => void) => void;

/** Gives true when it has taken the request over. */
export type Fault = (
  url: URL,
  response: http.ServerResponse,
  request: http.IncomingMessage,
  forward: Forward,
) => boolean;

export function refuse(response: http.ServerResponse, code: number, more: object = {}) {
  response.writeHead(code, { 'Content-Type': 'application/json' });
  response.end(JSON.stringify({ kind: 'Status', code, message: `injected ${code}`, ...more }));
  return true;
}

/** Stands between a client and the real API server, under a path as some gateways do, and breaks what it is told to. */
export async function startFaultProxy({ apiServer, certificate, workspace }: ControlPlane) {
  const agent = new https.Agent({ ca: readFileSync(certificate.certFile), keepAlive: true });
  const watches = new Set<{ url: URL; response: http.ServerResponse }>();
  const proxy = {
    fault: undefined as Fault | undefined,
    requests: [] as URL[],
    get port() {
      return (server.address() as AddressInfo).port;
    },
    /** The watches that are open now. */
    watches: (plural = '') =>
      [...watches].filter(({ url }) => url.pathname.endsWith(plural)).map(({ response }) => response),
    kubeconfig: (name: string, user: object) =>
      workspace.write(
        `${name}.kubeconfig`,
        JSON.stringify({
          'current-context': name,
          contexts: [{ name, context: { cluster: name, user: name } }],
          clusters: [
            {
              name,
              cluster: { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}/gateway/` },
            },
          ],
          users: [{ name, user }],
        }),
      ),
    stop() {
      server.close();
      server.closeAllConnections();
      agent.destroy();
    },
  };
  const server = http.createServer((request, response) => {
    if (!request.url?.startsWith('/gateway/')) return void refuse(response, 404);
    const url = new URL(request.url.slice('/gateway'.length), apiServer.url);
    proxy.requests.push(url);
    const forward: Forward = (instead) => {
      const { host, ...headers } = request.headers;
      const upstream = https.request(url, { method: request.method, headers, agent }, (answer) => {
        if (instead && answer.statusCode! < 300) return void answer.resume().on('end', instead);
        response.writeHead(answer.statusCode!, answer.headers).flushHeaders();
        if (url.searchParams.has('watch') && !response.destroyed) watches.add(watch);
        answer.on('data', (chunk) => response.writableEnded || response.write(chunk));
        answer.on('end', () => response.end()).on('error', () => response.destroy());
      });
      const watch = { url, response };
      response.on('close', () => watches.delete(watch) && upstream.destroy());
      request.pipe(upstream.on('error', () => response.destroy()));
    };
    if (!proxy.fault?.(url, response, request, forward)) forward();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return proxy;
}

export type FaultProxy = Awaited<ReturnType<typeof startFaultProxy>>;
