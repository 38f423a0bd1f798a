import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import type { KubeObject } from '@/lib/kube/types';
import { VERSION } from '@/lib/model/common/version';
import { freePort } from '@/sandbox/support/ports';
import { Workspace } from '@/sandbox/support/workspace';
import {
  ADD_ONS_FILE,
  CHART,
  findHelm,
  MANIFESTS,
  manifestText,
  NO_HELM,
  objectsIn,
  render,
} from '@/scripts/generated-manifests';
import { startNginx } from '../support/nginx';
import type { Rule } from '../support/rbac';
import { runSluice } from '../support/sluice';
import { ALERTS, DASHBOARD } from './monitoring';
import type { Pod } from './release';
import { BUILT_IN_EXTRAS, LEDGER, OIDC } from './values';

const REGENERATE = 'Out of date: run "npm run manifests"';
const helm = (await findHelm())!;
const publicUrl = 'https://example.com/sluice';

const one = (objects: KubeObject[], kind: string) => objects.find((object) => object.kind === kind);
const podOf = (objects: KubeObject[]) => (one(objects, 'Deployment')!.spec as { template: Pod }).template;
const rulesOf = (objects: KubeObject[]) =>
  objects.flatMap((object) => (object as { rules?: Rule[] }).rules ?? []);
const ownRoles = (objects: KubeObject[]) =>
  objects.filter(({ kind, metadata }) => kind === 'ClusterRole' && metadata.name.includes('-server'));

function writesOf(roles: KubeObject[]) {
  return (
    rulesOf(roles)
      .flatMap(({ verbs, resources = [] }) =>
        verbs.flatMap((verb) => resources.map((resource) => `${verb} ${resource}`)),
      )
      // A review is a question, and stores nothing.
      .filter((right) => !/^(get|list|watch) |^create (token|subjectaccess)reviews$/.test(right))
  );
}

it('holds what "sluice install --print" prints', async () => {
  const { stdout } = await runSluice(['install', '--print'], { KUBECONFIG: '', HOME: '/nonexistent' });
  expect(objectsIn(readFileSync(ADD_ONS_FILE, 'utf8')), REGENERATE).toEqual(objectsIn(stdout));
});

it('has the version of the package', () => {
  expect(parse(readFileSync(path.join(CHART, 'Chart.yaml'), 'utf8'))).toMatchObject({
    version: VERSION,
    appVersion: VERSION,
  });
});

describe.skipIf(!helm)(helm ? 'rendered by helm' : `rendered by helm. ${NO_HELM}`, () => {
  it('passes the linter', () => {
    const output = execFileSync(helm, ['lint', '--strict', CHART, '--set=image.repository=sluice']);
    expect(String(output)).toContain('0 chart(s) failed');
  });

  it.each(MANIFESTS)('gives the plain manifest %$', async (manifest) => {
    expect(objectsIn(readFileSync(manifest.file, 'utf8')), REGENERATE).toEqual(
      objectsIn(await manifestText(helm, manifest)),
    );
  });

  it('is signed-in, doubled and unable to touch a queue by default', async () => {
    const objects = await render(helm, {});
    const container = {
      args: expect.arrayContaining(['--auth=token']),
      securityContext: { readOnlyRootFilesystem: true },
    };
    expect(one(objects, 'Deployment')).toMatchObject({
      spec: { replicas: 2, template: { spec: { enableServiceLinks: false, containers: [container] } } },
    });
    expect(one(objects, 'PodDisruptionBudget')).toMatchObject({ spec: { maxUnavailable: 1 } });
    expect(objects).toEqual(
      expect.arrayContaining(
        objectsIn(readFileSync(ADD_ONS_FILE, 'utf8')).map(({ spec }) => expect.objectContaining({ spec })),
      ),
    );
    expect(
      writesOf(ownRoles(objects)).filter((right) => !/ (leases|events|queueactions)$/.test(right)),
    ).toEqual(['delete commands']);
  });

  it.each([{}, { publicUrl, auth: OIDC }, { auth: { mode: 'proxy' } }])(
    'grants no write when read-only, with %j',
    async (values) => {
      const objects = await render(helm, { ...values, readOnly: true, monitoring: { serviceMonitor: true } });
      expect(rulesOf(objects)).not.toEqual([]);
      expect(writesOf(objects)).toEqual([]);
    },
  );

  it('grants stopping and deleting queues by one opt-in each', async () => {
    const stopping = writesOf(ownRoles(await render(helm, { stops: { enabled: true } })));
    const deleting = writesOf(ownRoles(await render(helm, { stops: { enabled: true, delete: true } })));
    expect(stopping).toContain('patch clusterqueues');
    expect(deleting.filter((right) => !stopping.includes(right))).toEqual([
      'delete clusterqueues',
      'delete localqueues',
      'delete queues',
    ]);
  });

  it('can grant each role in its folder, and limits impersonation to the allowed groups', async () => {
    const proxy = { mode: 'proxy', allowedGroups: ['ops', 'ml'] };
    const writing = await render(helm, {
      auth: { ...proxy, impersonate: true },
      stops: { enabled: true, delete: true },
      closePolicy: { markNewQueues: true },
      quota: { timedChanges: true },
    });
    const reading = await render(helm, { auth: proxy, readOnly: true });
    const roles = [...writing, ...reading].filter(({ kind }) => kind === 'ClusterRole');
    expect(new Set(roles.map(({ metadata }) => metadata.name))).toEqual(
      new Set(readdirSync(path.join(CHART, 'roles')).map((file) => `sluice-${path.parse(file).name}`)),
    );
    expect(rulesOf(writing).filter(({ resources }) => resources.includes('groups'))).toMatchObject([
      { resourceNames: ['ops', 'ml'] },
    ]);
  });

  it.each([
    [['--api-versions=kueue.x-k8s.io/v1beta1'], 'kueue.x-k8s.io/v1beta1'],
    [['--api-versions=kueue.x-k8s.io/v1beta1,kueue.x-k8s.io/v1beta2'], 'kueue.x-k8s.io/v1beta2'],
    [['--set=closePolicy.kueueVersion=v1beta1'], 'kueue.x-k8s.io/v1beta1'],
    [['--kube-version=v1.30.2-gke.100'], 'kueue.x-k8s.io/v1beta2'],
    [['--kube-version=1.29.0'], undefined],
  ])('fits the close policy to a cluster with %j', async (flags, version) => {
    const policy = one(await render(helm, {}, flags), 'ValidatingAdmissionPolicy');
    expect((policy?.spec as { paramKind: { apiVersion: string } })?.paramKind.apiVersion).toBe(version);
  });

  it('routes the host and path of the public URL, with settings that let a stream through', async () => {
    const objects = await render(helm, {
      ...BUILT_IN_EXTRAS,
      httpRoute: { enabled: true, parentRefs: [{ name: 'public' }] },
    });
    expect(one(objects, 'Ingress')).toMatchObject({
      metadata: { annotations: { 'nginx.ingress.kubernetes.io/proxy-buffering': 'off' } },
      spec: {
        tls: [{ hosts: ['example.com'], secretName: 'tls' }],
        rules: [{ host: 'example.com', http: { paths: [{ path: '/tools/sluice' }] } }],
      },
    });
    expect(one(objects, 'HTTPRoute')?.spec).toMatchObject({
      hostnames: ['example.com'],
      rules: [{ matches: [{ path: { value: '/tools/sluice' } }], timeouts: { request: '0s' } }],
    });
  });

  it.for([{}, { 'nginx.ingress.kubernetes.io/proxy-buffer-size': '128k' }])(
    'gives ingress-nginx buffer sizes that nginx accepts, with the annotations %j',
    async (annotations, { skip, onTestFinished }) => {
      const objects = await render(helm, { publicUrl, ingress: { enabled: true, annotations } });
      const given = one(objects, 'Ingress')!.metadata.annotations!;
      const size = given['nginx.ingress.kubernetes.io/proxy-buffer-size'];
      // What ingress-nginx 1.13.0 makes of them, with its defaults.
      const busy = given['nginx.ingress.kubernetes.io/proxy-busy-buffers-size'] ?? '8k';
      const location = `location / { proxy_buffer_size ${size}; proxy_buffers 4 ${size}; proxy_busy_buffers_size ${busy}; return 204; }`;
      const workspace = new Workspace();
      onTestFinished(() => workspace.close());
      const nginx = await startNginx(workspace, [`http://127.0.0.1:${await freePort()}`], location);
      if (!nginx) return skip('It needs nginx on PATH, or micromamba, mamba or conda to install it.');
      expect((await fetch(nginx.url)).status).toBe(204);
    },
  );

  it('hands the alerts, the dashboard and a token of its own to the monitoring stack', async () => {
    const labels = { release: 'prometheus' };
    const objects = await render(helm, {
      auth: { existingSecret: 'mine' },
      monitoring: { serviceMonitor: true, alerts: true, dashboard: true, labels },
    });
    expect(one(objects, 'PrometheusRule')).toMatchObject({ metadata: { labels }, spec: ALERTS });
    expect(one(objects, 'ServiceMonitor')).toMatchObject({
      metadata: { labels },
      spec: {
        endpoints: [{ authorization: { credentials: { name: one(objects, 'Secret')!.metadata.name } } }],
      },
    });
    const { data } = one(objects, 'ConfigMap') as unknown as { data: Record<string, string> };
    expect(JSON.parse(data['sluice.json']!)).toEqual(DASHBOARD);
  });

  it('renders the same from the values of a release that knew no ledger', async () => {
    const values = { auth: { existingSecret: 'mine' } };
    const objects = await render(helm, { ...values, ledger: null });
    expect(objects).toEqual(await render(helm, values));
    expect(podOf(objects).spec.containers[0]!.args).toContain('--database=none');
  });

  it('takes the database from a Secret, and replaces the pods when a file changes', async () => {
    const { metadata, spec } = podOf(await render(helm, { ledger: LEDGER }));
    const { args, env } = spec.containers[0]!;
    expect(args.join(' ')).not.toContain('--database');
    expect(env).toContainEqual({
      name: 'SLUICE_DATABASE',
      valueFrom: { secretKeyRef: { name: 'ledger', key: 'uri' } },
    });
    const changed = await render(helm, { ledger: { ...LEDGER, budgets: `${LEDGER.budgets}other,5,EUR\n` } });
    expect(podOf(changed).metadata.annotations).not.toEqual(metadata.annotations);
  });

  it('mounts the webhooks from a Secret, and renders the same from values that knew none', async () => {
    const { spec } = podOf(await render(helm, { webhooks: { secret: 'hooks', secretKey: 'mine' } }));
    expect(spec.containers[0]).toMatchObject({
      args: expect.arrayContaining(['--webhooks=/etc/sluice/webhooks/webhooks.yaml']),
      volumeMounts: expect.arrayContaining([
        { name: 'webhooks', mountPath: '/etc/sluice/webhooks', readOnly: true },
      ]),
    });
    expect(spec).toHaveProperty('volumes.1.secret', {
      secretName: 'hooks',
      items: [{ key: 'mine', path: 'webhooks.yaml' }],
    });
    const values = { auth: { existingSecret: 'mine' } };
    expect(await render(helm, { ...values, webhooks: null })).toEqual(await render(helm, values));
  });

  it.each([
    [{ webhooks: { secret: 'https://example.com/hook' } }, 'webhooks.secret is the name of a Secret'],
    [{ webhooks: { secret: 'hooks' }, readOnly: true }, 'Only the acting replica sends webhooks'],
    [{ extraArgs: ['--database=/data/ledger.db'] }, 'a SQLite file would give each pod a past of its own'],
    [{ extraEnv: [{ name: 'SLUICE_DATABASE', value: 'postgres://a:b@c/d' }] }, 'would show its password'],
    [{ ledger: { databaseSecret: 'postgres://a:b@c/d' } }, 'is the name of a Secret'],
    [{ ledger: { prices: LEDGER.prices } }, 'ledger.prices has no effect without a database'],
    [{ ledger: { ...LEDGER, budgets: 'budgets.csv' } }, 'Use --set-file ledger.budgets=FILE'],
    [{ ledger: { labels: ['two words'] } }, 'labels'],
    [{ image: { repository: '' } }, 'Set image.repository'],
    [{ readonly: true }, 'readonly'],
    [{ auth: { mode: 'local' } }, 'mode'],
    [{ publicUrl: 'example.com' }, 'publicUrl'],
    [{ access: { viewers: [{ kind: 'ServiceAccount', name: 'ci' }] } }, 'namespace'],
    [{ readOnly: true, stops: { enabled: true } }, 'readOnly grants no write, and stops.enabled would'],
    [{ readOnly: true, auth: { mode: 'proxy', impersonate: true } }, 'auth.impersonate would'],
    [{ stops: { delete: true } }, 'needs stops.enabled'],
    [{ ingress: { enabled: true } }, 'Set publicUrl'],
    [{ publicUrl: 'http://example.com' }, 'unencrypted'],
    [{ publicUrl, httpRoute: { enabled: true } }, 'Name a Gateway'],
    [{ publicUrl, auth: { mode: 'oidc' } }, 'needs auth.oidc.issuer'],
    [{ auth: { oidc: OIDC.oidc } }, 'no effect'],
    [{ auth: { impersonate: true } }, 'needs auth.mode'],
    [{ auth: { mode: 'proxy' } }, 'Set auth.impersonate or readOnly'],
    [{ publicUrl, auth: { ...OIDC, allowedGroups: ['ops'] } }, 'auth.allowedGroups needs'],
  ])('refuses %j', async (values, cause) => {
    await expect(render(helm, values)).rejects.toMatchObject({ stderr: expect.stringContaining(cause) });
  });
});
