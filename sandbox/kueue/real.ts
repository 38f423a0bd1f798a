import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { unless } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/setup-error';
import type { Backend, BackendContext } from '../backend';
import { JOBS } from '../kubernetes/types';
import { STAND_IN_WRITE } from '../support/cache';
import { type Crd, installCrds } from '../support/crds';
import { ensureNamespace } from '../support/objects';
import { freePort, LOOPBACK } from '../support/ports';
import { havingLabel, WEBHOOK_CONFIGURATIONS } from '../support/webhooks';
import type { Program } from '../support/workspace';
import { job, KueueApi } from './objects';
import { GROUP, QUEUE_LABEL } from './types';

const PARTS = {
  program: 'bin/kueue',
  crds: 'config/components/crd/bases',
  crdPatches: 'config/components/crd/kustomization.yaml',
  webhooks: 'config/components/webhook/manifests.yaml',
};
const WEBHOOKS_NAME = 'kueue';
const POD_HOOKS = ['mpod.kb.io', 'vpod.kb.io'];
// With certificates of its own making switched off, Kueue reads this fixed folder, even if it serves no metrics.
const METRICS_CERTIFICATES = '/etc/kueue/metrics/certs';

interface WebhookConfiguration {
  kind: string;
  webhooks: { name: string; clientConfig: { service: { path: string } }; rules: { apiGroups: string[] }[] }[];
}

/** Kueue's own manager, from a release's tree. It serves its webhooks too, so they stop with it. */
export function realKueue(context: BackendContext, tree: string): Backend {
  const { kube, kubeconfig, certificate, workspace } = context;
  const part = (name: keyof typeof PARTS): string => path.resolve(tree, PARTS[name]);
  const missing = Object.values(PARTS).find((file) => !existsSync(path.resolve(tree, file)));
  if (missing) {
    throw new SetupError(
      `${tree} has no ${missing}.`,
      'SLUICE_TEST_KUEUE must name the tree of a Kueue release, with its manager built as bin/kueue.',
    );
  }
  const release = path.basename(path.resolve(tree));
  const api = KueueApi.of(release);
  let webhookPort = 0;
  let program: Program | undefined;

  const clientConfig = (route: string): object => ({
    url: `https://${LOOPBACK}:${webhookPort}${route}`,
    caBundle: certificate.caBundle,
  });

  function crds(): Crd[] {
    const patches = readFileSync(part('crdPatches'), 'utf8');
    const conversion = {
      strategy: 'Webhook',
      webhook: { clientConfig: clientConfig('/convert'), conversionReviewVersions: ['v1'] },
    };
    return readdirSync(part('crds')).map((file) => {
      const crd = parse(readFileSync(path.join(part('crds'), file), 'utf8')) as Crd;
      const converted = new RegExp(`^- .*webhook_in_${crd.spec.names.plural}\\.yaml`, 'm').test(patches);
      return converted ? { ...crd, spec: { ...crd.spec, conversion } } : crd;
    });
  }

  async function registerWebhooks(): Promise<void> {
    for (const document of parseAllDocuments(readFileSync(part('webhooks'), 'utf8'))) {
      const configuration = document.toJS() as WebhookConfiguration;
      const webhooks = configuration.webhooks
        .filter(
          ({ name, rules }) =>
            POD_HOOKS.includes(name) ||
            rules.some(({ apiGroups }) => apiGroups.includes(GROUP) || apiGroups.includes(JOBS.group)),
        )
        .map((hook) => ({
          ...hook,
          clientConfig: clientConfig(hook.clientConfig.service.path),
          // Else an outage of Kueue would stop every pod, Volcano's too.
          ...(POD_HOOKS.includes(hook.name) && { objectSelector: havingLabel(QUEUE_LABEL) }),
        }));
      const resource =
        WEBHOOK_CONFIGURATIONS[configuration.kind.startsWith('Mutating') ? 'Mutating' : 'Validating'];
      await kube.create(
        resource,
        { ...configuration, metadata: { name: WEBHOOKS_NAME }, webhooks },
        STAND_IN_WRITE,
      );
    }
  }

  function launch(): Promise<Program> {
    const config = {
      apiVersion: `config.${api.apiVersion}`,
      kind: 'Configuration',
      webhook: { host: LOOPBACK, port: webhookPort, certDir: path.dirname(certificate.certFile) },
      health: { healthProbeBindAddress: '0' },
      metrics: { bindAddress: '0' },
      internalCertManagement: { enable: false },
      leaderElection: { leaderElect: false },
      clientConnection: { qps: 300, burst: 500 },
      integrations: { frameworks: ['batch/job', 'pod'] },
    };
    const gates = [
      // Its server would listen on every address.
      'VisibilityOnDemand=false',
      // On by default from v0.15. Without it, a manager's Job is not handed to MultiKueue.
      ...(api.version === 'v1beta1' ? ['MultiKueueBatchJobWithManagedBy=true'] : []),
    ];
    const flags = [
      `--kubeconfig=${kubeconfig}`,
      `--config=${workspace.write('kueue.yaml', stringify(config))}`,
      `--feature-gates=${gates.join(',')}`,
    ];
    if (existsSync(METRICS_CERTIFICATES)) return workspace.run('kueue', part('program'), flags);
    // A private mount namespace gives it an /etc of its own, so that it needs no root and changes no machine.
    workspace.write(`${METRICS_CERTIFICATES}/tls.crt`, certificate.cert);
    workspace.write(`${METRICS_CERTIFICATES}/tls.key`, certificate.key);
    const script = ['/bin/sh', '-c', 'mount --bind etc /etc && exec "$@"', 'sh'];
    return workspace.run('kueue', 'unshare', [
      '--map-root-user',
      '--mount',
      ...script,
      part('program'),
      ...flags,
    ]);
  }

  async function stopController(): Promise<void> {
    await program?.stop();
    program = undefined;
  }

  return {
    release,
    domain: GROUP,
    async install() {
      webhookPort = await freePort();
      await ensureNamespace(kube, 'kueue-system');
      await installCrds(kube, crds());
      await registerWebhooks();
    },
    async startController() {
      program ??= await launch();
      await program.waitUntil("Kueue's webhooks to answer", async () => {
        const probe = job('kueue-system', 'probe', { queue: 'probe' });
        return (await kube.create<{ spec: { suspend: boolean } }>(JOBS, probe, { dryRun: true })).spec
          .suspend;
      });
    },
    stopController,
    async stop() {
      await stopController();
      for (const resource of Object.values(WEBHOOK_CONFIGURATIONS)) {
        await unless(kube.delete(resource, { name: WEBHOOKS_NAME }), 'notFound', 'unreachable');
      }
    },
  };
}
