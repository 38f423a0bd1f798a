import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Certificate } from '../control-plane/certificate';
import type { Cache } from '../support/cache';
import { LOOPBACK } from '../support/ports';
import { hasEnded, type Pod } from './types';

export interface LogServer {
  port: number;
  stop(): void;
}

function linesOf(pod: Pod, container: string): string[] {
  const { spec, status } = pod;
  if (!status?.startTime) return [];
  return [
    `${status.startTime} The sandbox runs no containers, so its node writes this log.`,
    `${status.startTime} Started ${container} of ${pod.metadata.name} on ${spec.nodeName}.`,
    ...(hasEnded(pod) ? [`The pod has ended: ${status.phase}.`] : []),
  ];
}

/** Plays the kubelet's side of a request for a log, which the API server passes on. */
export async function serveLogs({ cert, key }: Certificate, pods: Cache<Pod>): Promise<LogServer> {
  const server = createServer({ cert, key }, (request, response) => {
    const [path = '', query] = (request.url ?? '').split('?');
    const [, route, namespace, name = '', container = ''] = path.split('/');
    const pod = route === 'containerLogs' ? pods.get(name, namespace) : undefined;
    if (!pod) return void response.writeHead(404).end();
    const tail = linesOf(pod, container).slice(-Number(new URLSearchParams(query).get('tailLines')));
    response.end(tail.map((line) => `${line}\n`).join(''));
  });
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
