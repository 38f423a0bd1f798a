import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { discover } from '@/lib/kube/discovery';
import { unless } from '@/lib/kube/errors';
import { SetupError } from '@/lib/model/common/setup-error';
import type { Backend, BackendContext, RealChoice } from '../backend';
import { JOBS } from '../kubernetes/types';
import { type Crd, installCrds } from '../support/crds';
import { ensureNamespace } from '../support/objects';
import { freePort, LOOPBACK } from '../support/ports';
import { type DeclaredHook, isForPods, readCrd, readHooks, registerHooks } from '../support/upstream';
import { WEBHOOK_CONFIGURATIONS } from '../support/webhooks';
import type { Program } from '../support/workspace';
import { SUSPENDED_BY_PARENT } from './labels';
import { job, KueueApi } from './objects';
import { GROUP, QUEUE_LABEL } from './types';

const PARTS = {
  program: 'bin/kueue',
  crds: 'config/components/crd/bases',
  crdPatches: 'config/components/crd/kustomization.yaml',
  webhooks: 'config/components/webhook/manifests.yaml',
};
const WEBHOOKS_NAME = 'kueue';
// Else an outage of Kueue would stop every pod, Volcano's too. A StatefulSet's pods start with the annotation alone.
const KUEUES_PODS = {
  name: 'managed-by-kueue',
  expression: `[object, oldObject].exists(pod, pod != null && (
    (has(pod.metadata.labels) && '${QUEUE_LABEL}' in pod.metadata.labels) ||
    (has(pod.metadata.annotations) && '${SUSPENDED_BY_PARENT}' in pod.metadata.annotations)))`,
};
const SPARK = 'sparkoperator.k8s.io/sparkapplication';
// With certificates of its own making switched off, Kueue reads this fixed folder, even if it serves no metrics.
const METRICS_CERTIFICATES = '/etc/kueue/metrics/certs';

/** The name, in Kueue's configuration, of the integration that a hook belongs to. */
function frameworkOf({ rules: [{ apiGroups, resources }] }: DeclaredHook): string | undefined {
  const [group] = apiGroups;
  const kind = resources[0].replace(/s$/, '');
  if (group === GROUP) return undefined;
  return group === '' || group === 'apps' ? kind : `${group}/${kind}`;
}

/** Kueue's own manager, from a release's tree. It serves its webhooks too, so they stop with it. */
export function realKueue(context: BackendContext, choice: RealChoice): Backend {
  const { real: tree, featureGates } = choice;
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
  let frameworks: string[] = [];
  let program: Program | undefined;

  const clientConfig = (route: string): { url: string; caBundle: string } => ({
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
      const crd = readCrd(path.join(part('crds'), file));
      const converted = new RegExp(`^- .*webhook_in_${crd.spec.names.plural}\\.yaml`, 'm').test(patches);
      return converted ? { ...crd, spec: { ...crd.spec, conversion } } : crd;
    });
  }

  /** The hooks for the kinds that the cluster serves. */
  async function servedHooks(): Promise<DeclaredHook[]> {
    const served: DeclaredHook[] = [];
    for (const hook of readHooks(part('webhooks'))) {
      const [{ apiGroups, apiVersions, resources }] = hook.rules;
      if (!(await discover(kube, { group: apiGroups[0], versions: apiVersions, plural: resources[0] })))
        continue;
      served.push(isForPods(hook) ? { ...hook, matchConditions: [KUEUES_PODS] } : hook);
    }
    return served;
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
      integrations: { frameworks },
      ...choice.config,
    };
    const gates = {
      // On by default from v0.15. Without it, a manager's Job is not handed to MultiKueue.
      ...(api.version === 'v1beta1' && { MultiKueueBatchJobWithManagedBy: true }),
      ...(frameworks.includes(SPARK) && { SparkApplicationIntegration: true }),
      ...featureGates,
      // Its server would listen on every address.
      VisibilityOnDemand: false,
    };
    const flags = [
      `--kubeconfig=${kubeconfig}`,
      `--config=${workspace.write('kueue.yaml', stringify(config))}`,
      `--feature-gates=${Object.entries(gates)
        .map(([gate, on]) => `${gate}=${on}`)
        .join(',')}`,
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
      const hooks = await servedHooks();
      frameworks = [...new Set(hooks.flatMap((hook) => frameworkOf(hook) ?? []))];
      await registerHooks(kube, WEBHOOKS_NAME, hooks, clientConfig(''));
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
