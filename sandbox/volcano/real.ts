import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { unless } from '@/lib/kube/errors';
import type { Resource } from '@/lib/kube/types';
import { SetupError } from '@/lib/model/common/setup-error';
import type { Backend, BackendContext } from '../backend';
import { STAND_IN_WRITE } from '../support/cache';
import { type Crd, installCrds } from '../support/crds';
import { freePort, LOOPBACK } from '../support/ports';
import { WEBHOOK_CONFIGURATIONS } from '../support/webhooks';
import type { Program } from '../support/workspace';
import { CONFIG_MAPS, configure, currentConfiguration } from './configuration';
import { DOMAIN, QUEUES } from './kinds';
import { volcanoQueue } from './objects';
import { hasReconciledDefault } from './readiness';
import { MAX_RETRIES } from './releases';

const PROGRAMS = ['vc-controller-manager', 'vc-webhook-manager', 'vc-scheduler'] as const;
const STOCK_INSTALL = 'installer/volcano-development.yaml';
const SCHEDULER_CONF = 'installer/helm/chart/volcano/config/volcano-scheduler.conf';
// The first is where old releases keep them.
const CRD_FOLDERS = ['config/crd/bases', 'config/crd/volcano/bases', 'config/crd/jobflow/bases'];

interface HookConfiguration {
  kind: string;
  metadata: { name: string };
  webhooks: { clientConfig: { service: { path: string } } }[];
}

/** Throws unless `tree` is a Volcano release with its programs built. */
function checkVolcanoTree(tree: string): void {
  const needed = [...PROGRAMS.map((name) => `bin/${name}`), STOCK_INSTALL, SCHEDULER_CONF];
  const missing = needed.filter((file) => !existsSync(path.join(tree, file)));
  if (missing.length === 0) return;
  throw new SetupError(
    `${tree} lacks ${missing.join(', ')}.`,
    "Point SLUICE_TEST_VOLCANO at a Volcano release's own tree, named after its tag, with its programs in bin/.",
  );
}

function readCrds(tree: string): Crd[] {
  return CRD_FOLDERS.map((folder) => path.join(tree, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((file) => readFileSync(path.join(folder, file), 'utf8')))
    .map((text) => {
      // Old ones carry an empty status and a null creation time, which server-side apply refuses.
      const { apiVersion, kind, metadata, spec } = parse(text) as Crd;
      return { apiVersion, kind, metadata: { name: metadata.name }, spec };
    });
}

function readHookConfigurations(tree: string): HookConfiguration[] {
  // Parsing the CRDs in the same file would take seconds.
  return readFileSync(path.join(tree, STOCK_INSTALL), 'utf8')
    .split(/^---$/m)
    .filter((text) => /^kind: \w+WebhookConfiguration$/m.test(text))
    .flatMap((text) => parseAllDocuments(text).map((document) => document.toJS() as HookConfiguration));
}

function resourceOf({ kind }: HookConfiguration): Resource {
  return WEBHOOK_CONFIGURATIONS[kind.startsWith('Mutating') ? 'Mutating' : 'Validating'];
}

/** Volcano's own programs, as its stock install configures them, but on loopback. */
export function realVolcano(context: BackendContext, tree: string): Backend {
  checkVolcanoTree(tree);
  const { kube, kubeconfig, caches, workspace, certificate } = context;
  const configurations = readHookConfigurations(tree);
  const programs = new Map<string, Program>();
  let unmount: (() => void) | undefined;

  async function run(name: (typeof PROGRAMS)[number], flags: string[]): Promise<Program> {
    // Newer releases open a debugging socket, by default in a fixed folder under /tmp.
    const env = { DEBUG_SOCKET_DIR: workspace.dir };
    const program = await workspace.run(
      name,
      path.join(tree, 'bin', name),
      [`--kubeconfig=${kubeconfig}`, ...flags],
      env,
    );
    programs.set(name, program);
    return program;
  }

  async function startWebhooks(): Promise<void> {
    const port = await freePort();
    const url = `https://${LOOPBACK}:${port}`;
    for (const configuration of configurations) {
      const webhooks = configuration.webhooks.map((hook) => ({
        ...hook,
        clientConfig: { url: url + hook.clientConfig.service.path, caBundle: certificate.caBundle },
      }));
      await kube.create(resourceOf(configuration), { ...configuration, webhooks }, STAND_IN_WRITE);
    }
    const paths = configurations.flatMap(({ webhooks }) =>
      webhooks.map((hook) => hook.clientConfig.service.path),
    );
    const program = await run('vc-webhook-manager', [
      `--listen-address=${LOOPBACK}`,
      `--port=${port}`,
      `--webhook-url=${url}`,
      `--tls-cert-file=${certificate.certFile}`,
      `--tls-private-key-file=${certificate.keyFile}`,
      `--ca-cert-file=${certificate.certFile}`,
      `--enabled-admission=${paths.join(',')}`,
    ]);
    await program.waitUntil("Volcano's webhooks", async () => {
      const probe = await kube.create<{ spec?: object }>(QUEUES, volcanoQueue('probe'), { dryRun: true });
      return probe.spec && 'reclaimable' in probe.spec;
    });
  }

  /** Plays the kubelet, which keeps the scheduler's file up with its ConfigMap. The scheduler reloads it. */
  async function mountConfiguration(): Promise<string> {
    const file = path.join(workspace.dir, 'volcano-configuration', 'scheduler.conf');
    let mounted = readFileSync(path.join(tree, SCHEDULER_CONF), 'utf8');
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, mounted);
    await configure(kube, mounted);
    unmount = caches.of(CONFIG_MAPS).onChange(() => {
      const wanted = currentConfiguration(caches) ?? mounted;
      if (wanted === mounted) return;
      // At once, since the scheduler would take a file that is still empty for one without plugins.
      const draft = path.join(workspace.dir, 'scheduler.conf');
      writeFileSync(draft, wanted);
      renameSync(draft, file);
      mounted = wanted;
    });
    return file;
  }

  async function stopProgram(name: string): Promise<void> {
    await programs.get(name)?.stop();
    programs.delete(name);
  }

  return {
    release: path.basename(tree),
    domain: DOMAIN,
    async install() {
      const [configuration] = await Promise.all([mountConfiguration(), installCrds(kube, readCrds(tree))]);
      await startWebhooks();
      const program = await run('vc-scheduler', [
        '--leader-elect=false',
        '--enable-healthz=false',
        '--enable-metrics=false',
        `--listen-address=${LOOPBACK}:${await freePort()}`,
        `--scheduler-conf=${configuration}`,
        '--schedule-period=300ms',
      ]);
      await program.waitUntil("Volcano's scheduler", () => kube.get(QUEUES, { name: 'default' }));
    },
    async startController() {
      if (programs.has('vc-controller-manager')) return;
      const program = await run('vc-controller-manager', [
        '--leader-elect=false',
        '--enable-healthz=false',
        `--max-requeue-num=${MAX_RETRIES}`,
      ]);
      await program.waitUntil("Volcano's controller", () => hasReconciledDefault(kube));
    },
    stopController: () => stopProgram('vc-controller-manager'),
    async stop() {
      unmount?.();
      await Promise.all(PROGRAMS.map(stopProgram));
      for (const configuration of configurations) {
        await unless(
          kube.delete(resourceOf(configuration), configuration.metadata),
          'notFound',
          'unreachable',
        );
      }
    },
  };
}
