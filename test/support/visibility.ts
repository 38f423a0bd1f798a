import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import type { Sandbox } from '@/sandbox';
import { LOOPBACK } from '@/sandbox/support/ports';
import { waitFor } from '@/sandbox/support/wait';

const [GROUP, VERSION] = ['visibility.kueue.x-k8s.io', 'v1beta2'];
const ROOT = `/apis/${GROUP}/${VERSION}`;
const SERVICES = { group: '', version: 'v1', plural: 'services' };
const API_SERVICES = { group: 'apiregistration.k8s.io', version: 'v1', plural: 'apiservices' };

type LineOf = (clusterQueue: string) => Promise<{ name: string; namespace?: string }[]>;

/** Plays Kueue's visibility server, behind the real API server's aggregation. Resolves to what takes it down. */
export async function serveVisibility({ kube, certificate: { cert, key } }: Sandbox, lineOf: LineOf) {
  const discovery = { kind: 'APIResourceList', groupVersion: `${GROUP}/${VERSION}`, resources: [] };
  const server = createServer({ cert, key }, async ({ url = '' }, response) => {
    const queue = /\/clusterqueues\/([^/]+)\/pendingworkloads/.exec(url)?.[1];
    if (!queue && !url.endsWith(ROOT)) return void response.writeHead(404).end();
    const line = queue ? await lineOf(queue) : undefined;
    const items = line?.map(({ name, namespace }, positionInClusterQueue) => ({
      metadata: { name, namespace },
      positionInClusterQueue,
    }));
    response.setHeader('Content-Type', 'application/json').end(JSON.stringify(items ? { items } : discovery));
  });
  await once(server.listen(0, LOOPBACK).unref(), 'listening');
  const { port } = server.address() as AddressInfo;
  const metadata = { namespace: 'default', name: 'visibility' };
  await kube.create(SERVICES, { metadata, spec: { type: 'ExternalName', externalName: LOOPBACK } });
  await kube.create(API_SERVICES, {
    metadata: { name: `${VERSION}.${GROUP}` },
    spec: {
      group: GROUP,
      version: VERSION,
      service: { ...metadata, port },
      insecureSkipTLSVerify: true,
      groupPriorityMinimum: 100,
      versionPriority: 100,
    },
  });
  await waitFor('the visibility API', () => kube.json({ path: ROOT }).catch(() => false));
  return () => {
    server.closeAllConnections();
    server.close();
  };
}
