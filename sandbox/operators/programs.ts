import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { stringify } from 'yaml';
import type { BackendContext } from '../backend';
import { KINDS, type OwnerManifest } from '../owners';
import { jobSet, leaderWorkerSet } from '../owners/sets';
import { freePort, LOOPBACK } from '../support/ports';
import { isForPods, readHooks, registerHooks } from '../support/upstream';
import { havingLabel } from '../support/webhooks';

export interface Launch {
  context: BackendContext;
  tree: string;
  program: string;
  /** Whether the real Volcano is there to schedule its gangs. */
  volcano: boolean;
}

const PROBE = { namespace: 'default', name: 'probe' };

/** JobSet's and LeaderWorkerSet's managers, which are configured alike. */
async function runManager(
  { context: { kube, kubeconfig, certificate, workspace }, tree, program }: Launch,
  manager: {
    name: string;
    hooks: string;
    /** The label by which a stock install limits its pod hooks to its own pods. */
    podLabel: string;
    config?: object;
    /** An object, and a field of its spec that the mutating hook fills in. */
    probe: [OwnerManifest, string];
  },
): Promise<void> {
  const { name, podLabel } = manager;
  const port = await freePort();
  const certDir = path.dirname(certificate.certFile);
  const hooks = readHooks(path.join(tree, manager.hooks)).map((hook) =>
    isForPods(hook) ? { ...hook, objectSelector: havingLabel(podLabel) } : hook,
  );
  await registerHooks(kube, name, hooks, {
    url: `https://${LOOPBACK}:${port}`,
    caBundle: certificate.caBundle,
  });
  const config = {
    apiVersion: `config.${name}.x-k8s.io/v1alpha1`,
    kind: 'Configuration',
    webhook: { host: LOOPBACK, port, certDir },
    health: { healthProbeBindAddress: '0' },
    metrics: { bindAddress: '0' },
    internalCertManagement: { enable: false },
    leaderElection: { leaderElect: false },
    ...manager.config,
  };
  const running = await workspace.run(name, program, [
    `--kubeconfig=${kubeconfig}`,
    `--config=${workspace.write(`${name}.yaml`, stringify(config))}`,
    '--zap-log-level=info',
  ]);
  const [probe, field] = manager.probe;
  await running.waitUntil(`the webhooks of ${name} to answer`, async () => {
    const { spec } = await kube.create<OwnerManifest>(KINDS[probe.kind].resource, probe, { dryRun: true });
    return field in spec;
  });
}

export function runJobSet(launch: Launch): Promise<void> {
  return runManager(launch, {
    name: 'jobset',
    hooks: 'config/components/webhook/manifests.yaml',
    podLabel: 'jobset.sigs.k8s.io/jobset-name',
    probe: [jobSet(PROBE), 'successPolicy'],
  });
}

export function runLeaderWorkerSet(launch: Launch): Promise<void> {
  return runManager(launch, {
    name: 'lws',
    hooks: 'config/webhook/manifests.yaml',
    podLabel: 'leaderworkerset.sigs.k8s.io/name',
    config: launch.volcano ? { gangSchedulingManagement: { schedulerProvider: 'volcano' } } : {},
    probe: [leaderWorkerSet(PROBE), 'networkConfig'],
  });
}

/** Its webhooks stay off, as in a stock install: their server cannot be told to listen on loopback. */
export async function runKubeRay({ context, program, volcano }: Launch): Promise<void> {
  // It calls Ray's dashboard and Serve proxy at addresses that do not exist here. As its HTTP proxy, this ends
  // each such call on loopback. Go never sends calls to loopback, the API server's included, through a proxy.
  const proxy = createServer((_, response) => response.writeHead(503).end('No Ray runs in the sandbox.'));
  await once(proxy.listen(0, LOOPBACK).unref(), 'listening');
  const proxyUrl = `http://${LOOPBACK}:${(proxy.address() as AddressInfo).port}`;
  const health = `${LOOPBACK}:${await freePort()}`;
  const flags = [
    `--kubeconfig=${context.kubeconfig}`,
    '--metrics-addr=0',
    `--health-probe-bind-address=${health}`,
    '--enable-leader-election=false',
    ...(volcano ? ['--batch-scheduler=volcano'] : []),
  ];
  const env = { HTTP_PROXY: proxyUrl, HTTPS_PROXY: proxyUrl, ENABLE_WEBHOOKS: 'false' };
  const running = await context.workspace.run('kuberay', program, flags, env);
  await running.waitUntil('KubeRay to start', async () => (await fetch(`http://${health}/readyz`)).ok);
}
