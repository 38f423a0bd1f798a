import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LEASE_NAME } from '@/lib/controller/lease';
import { DEFINITIONS } from '@/lib/kube/custom-resource';
import { LEASES, NAMESPACES } from '@/lib/kube/types';
import type { ActionRequest } from '@/lib/model/actions/action';
import { type Sandbox, startSandbox } from '@/sandbox';
import { ensureNamespace } from '@/sandbox/support/objects';
import { findHelm, MANIFESTS, NO_HELM, withChart } from '@/scripts/generated-manifests';
import type { Api } from '../support/api';
import { codeBlocksOf } from '../support/markdown';
import { type Postgres, startPostgres } from '../support/postgres';
import type { Rule } from '../support/rbac';
import { runSluice, type Sluice } from '../support/sluice';
import { kueueTeam, openVolcanoQueue } from '../support/teams';
import { DEPLOYMENT, type Manual, openManual } from './manual';
import { ALL_QUERIES, namesIn } from './monitoring';
import { auditFlags, refusals, secretOf, startReplica, tokenOf } from './release';
import { BUILT_IN_EXTRAS, LEDGER } from './values';

const helm = (await findHelm())!;
const user = (name: string) => [{ kind: 'User', name }];
const access = {
  operators: user('operator'),
  viewers: user('viewer'),
  tenants: { research: user('tenant') },
};
const ledger = { ...LEDGER, databaseSecret: 'sluice-database', databaseSecretKey: 'url' };

let sandbox: Sandbox;
let manual: Manual;
let postgres: Postgres;
let team: Awaited<ReturnType<typeof kueueTeam>>;
/** Those of the current step. */
const replicas: Sluice[] = [];

const upgrade = (values: object, ...flags: string[]) =>
  withChart(helm, ['upgrade', '--install', `--kubeconfig=${sandbox.kubeconfig}`, ...flags], values);
const bearing = ({ api }: Sluice, token: string) => api.with({ Authorization: `Bearer ${token}` });
const as = (sluice: Sluice, name: string) => bearing(sluice, sandbox.user(name).token);

async function replica() {
  const sluice = await startReplica(sandbox);
  replicas.push(sluice);
  return sluice;
}

async function expectDone(api: Api, id: string, request: ActionRequest) {
  const { body } = await api.act(id, { reason: 'maintenance', waitSeconds: 90, ...request });
  expect(body).toMatchObject({ outcome: 'done' });
}

// It only ends a hang.
const STEP_LIMIT_MS = 180_000;
const steps: { name: string; run: () => Promise<void> }[] = [];
const step = (name: string, run: () => Promise<void>) => steps.push({ name, run });

// Each step works on the release that the one before left, so together they are one test.
describe.skipIf(!helm)(helm ? 'the chart in a cluster' : `the chart in a cluster. ${NO_HELM}`, () => {
  beforeAll(async () => {
    const users = [
      ...['operator', 'viewer', 'tenant'].map((name) => ({ name })),
      { name: 'member', groups: ['platform'] },
    ];
    sandbox = await startSandbox({ kueue: true, volcano: true, users, apiServerFlags: auditFlags });
    await ensureNamespace(sandbox.kube, 'research');
    postgres = await startPostgres();
    manual = await openManual(sandbox, helm, await postgres.newDatabase());
  });
  afterAll(() => Promise.all([sandbox?.stop(), postgres?.stop()]));

  step('is installed, shared and given single sign-on by the commands of the manual', async () => {
    expect(codeBlocksOf('README.md').get('For a team')).toEqual(DEPLOYMENT.get('Install'));
    const token = (await manual.follow('Install')).trim().split('\n').at(-1)!;
    const first = bearing(await replica(), token);
    await expectDone(first, await openVolcanoQueue(sandbox, first, 'trial'), { action: 'close' });

    await manual.follow('For a team');
    const shared = await replica();
    await expectDone(as(shared, 'member'), 'volcano:trial', { action: 'open' });

    expect((await as(shared, 'member').get('/api/v1/ledger')).body).toMatchObject({ status: 'off' });
    expect(await manual.run('helm get notes sluice -n sluice')).toContain('There is no ledger');

    expect(await manual.follow('With a ledger')).not.toContain('There is no ledger');
    const keeping = as(await replica(), 'member');
    await expect.poll(async () => (await keeping.get('/api/v1/ledger')).body).toMatchObject({ status: 'ok' });

    await manual.follow('With single sign-on');
    expect((await (await replica()).api.get('/sluice/api/v1/sign-in')).body).toMatchObject({ auth: 'oidc' });
  });

  step('serves the main flows with nothing but its own rights', async () => {
    await upgrade({ access });
    const sluice = await replica();
    const operator = as(sluice, 'operator');
    expect((await sluice.api.get('/api/v1/queues')).status).toBe(401);
    team = await kueueTeam(sandbox, operator, 'research', 3);
    const volcano = await openVolcanoQueue(sandbox, operator, 'simulation');
    const tenant = await as(sluice, 'tenant').stream('queues');

    expect((await as(sluice, 'viewer').act(team.clusterQueue, { action: 'hold' })).status).toBe(403);
    await expectDone(operator, team.clusterQueue, { action: 'hold' });
    await expect.poll(() => JSON.stringify(tenant.events)).toContain('"state":"held"');
    expect(JSON.stringify(tenant.events)).not.toContain('simulation');
    tenant.close();
    await expectDone(operator, team.clusterQueue, { action: 'drain' });
    await expectDone(operator, team.clusterQueue, { action: 'open' });
    await expectDone(operator, team.clusterQueue, { action: 'close' });
    await expect
      .poll(() => team.submit().then(() => 'accepted', String))
      .toContain('closed to new work: maintenance');
    await expectDone(operator, team.clusterQueue, { action: 'open' });
    for (const action of ['close', 'open', 'delete'] as const)
      await expectDone(operator, volcano, { action });

    const records = await sandbox.kube.list({
      group: 'sluice.dev',
      version: 'v1alpha1',
      plural: 'queueactions',
    });
    expect(records.length).toBeGreaterThanOrEqual(8);
    await expect
      .poll(() => sandbox.kube.get(LEASES, { namespace: 'sluice', name: LEASE_NAME }))
      .toHaveProperty('spec.holderIdentity');
    expect(refusals(sandbox)).toEqual([]);
  });

  step('keeps a session across replicas and an upgrade', async () => {
    const body = JSON.stringify({ token: sandbox.user('viewer').token });
    const headers = { 'Content-Type': 'application/json' };
    const signIn = await (await replica()).api.fetch('/api/v1/sign-in', { method: 'POST', headers, body });
    const cookie = signIn.headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; ');
    await upgrade({ access, stops: { enabled: true, delete: true } });
    const session = await (await replica()).api.with({ cookie }).get('/api/v1/session');
    expect(session.body).toMatchObject({ user: { name: 'viewer' } });
  });

  step('carries out stops on both schedulers, once that is allowed', async () => {
    const operator = as(await replica(), 'operator');
    const volcano = await openVolcanoQueue(sandbox, operator, 'rendering');
    const until = new Date(Date.now() + 3600_000).toISOString();
    for (const [id, state] of [
      [team.clusterQueue, 'drained'],
      [volcano, 'closed'],
    ] as const) {
      const { body } = await operator.act(id, {
        action: state === 'drained' ? 'drain' : 'close',
        reason: 'maintenance',
        until,
      });
      expect(body).toHaveProperty('stop.name');
      await expect.poll(() => operator.queue(id)).toMatchObject({ state });
      expect((await operator.post(`/api/v1/stops/${body.stop!.name}/end`, {})).status).toBeLessThan(300);
      await expect.poll(() => operator.queue(id)).toMatchObject({ state: 'open' });
    }
    const yearly = {
      schedule: '@yearly',
      timeZone: 'UTC',
      duration: '1s',
      action: 'close',
      queues: [volcano],
    };
    for (const [path, body] of [
      ['', { ...yearly, name: 'yearly' }],
      ['/yearly', { duration: '2s' }],
      ['/yearly/delete', {}],
    ] as const)
      expect(
        (await operator.post(`/api/v1/schedules${path}`, { ...body, waitSeconds: 120 })).body,
      ).toMatchObject({ outcome: 'done' });
    await expect.poll(async () => (await operator.queue(volcano))?.stops ?? []).toEqual([]);
    await expectDone(operator, volcano, { action: 'delete', ifBusy: 'wait' });
    await expect.poll(() => operator.queue(volcano)).toBeUndefined();
    expect(refusals(sandbox)).toEqual([]);
  });

  step('shares one past between replicas, with prices and budgets', async () => {
    await upgrade({ access, ledger });
    for (const sluice of await Promise.all([replica(), replica()])) {
      const operator = as(sluice, 'operator');
      const read = (route: string) => async () => (await operator.get(`/api/v1/${route}`)).body;
      await expect.poll(read('ledger')).toMatchObject({
        status: 'ok',
        message: expect.stringContaining('PostgreSQL'),
        retentionDays: 90,
        labelKeys: LEDGER.labels,
      });
      await expect
        .poll(read('usage?resource=cpu'))
        .toMatchObject({ currency: 'EUR', rows: [{ key: team.clusterQueue }] });
      await expect
        .poll(read('budgets'))
        .toMatchObject({ timeZone: 'Europe/Oslo', budgets: [{ queue: team.clusterQueue, amount: 100 }] });
      expect(JSON.stringify(await read('preemptions')())).not.toContain('preemptionsUnread');
    }
    expect(refusals(sandbox)).toEqual([]);
  });

  step(
    "exports each metric and label of the alerts and the dashboard, to the ServiceMonitor's account",
    async () => {
      for (const [kind, plural] of [
        ['ServiceMonitor', 'servicemonitors'],
        ['PrometheusRule', 'prometheusrules'],
      ]) {
        const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
        const group = 'monitoring.coreos.com';
        await sandbox.kube.create(DEFINITIONS, {
          metadata: { name: `${plural}.${group}` },
          spec: {
            group,
            names: { kind, plural },
            scope: 'Namespaced',
            versions: [{ name: 'v1', served: true, storage: true, schema }],
          },
        });
        await expect
          .poll(() => sandbox.kube.json({ path: `/apis/${group}/v1` }))
          .toMatchObject({
            resources: expect.arrayContaining([expect.objectContaining({ kind })]),
          });
      }
      await upgrade({ access, ledger, monitoring: { serviceMonitor: true, alerts: true } });
      const sluice = await replica();
      // Some metrics exist only while a queue is on its way to a stop.
      await expectDone(as(sluice, 'operator'), team.clusterQueue, { action: 'close' });
      const prometheus = bearing(sluice, await tokenOf(sandbox, 'sluice-metrics'));
      const missing = async () => {
        const samples = (await (await prometheus.fetch('/metrics')).text()).replace(/^#.*/gm, '');
        const exported = new Set(namesIn(samples));
        return ALL_QUERIES.flatMap(namesIn).filter((name) => !exported.has(name));
      };
      await expect.poll(missing).toEqual([]);
      expect((await as(sluice, 'tenant').fetch('/metrics')).status).toBe(403);
    },
  );

  step('acts for the users of a proxy', async () => {
    await upgrade({ access, auth: { mode: 'proxy', impersonate: true, allowedGroups: ['ops'] } });
    const operator = (await replica()).api.with({
      'X-Sluice-Proxy-Secret': (await secretOf(sandbox, 'sluice'))['proxy-secret']!,
      'X-Forwarded-User': 'operator',
      'X-Forwarded-Groups': 'ops,other',
    });
    await expectDone(operator, team.clusterQueue, { action: 'open' });
  });

  step('has each of its optional objects accepted', async () => {
    await upgrade(BUILT_IN_EXTRAS);
    const ingresses = { group: 'networking.k8s.io', version: 'v1', plural: 'ingresses' };
    expect(await sandbox.kube.list(ingresses, { namespace: 'sluice' })).toHaveLength(1);
  });

  step(
    'leaves its records behind, and can take over from "sluice install" as a read-only release',
    async () => {
      await manual.run('helm uninstall sluice -n sluice');
      expect(
        await sandbox.kube.list({ group: 'sluice.dev', version: 'v1alpha1', plural: 'queueactions' }),
      ).not.toEqual([]);
      await runSluice(['install', '--kubeconfig', sandbox.kubeconfig]);
      await upgrade({ readOnly: true, access: { viewers: access.viewers } }, '--take-ownership');
      const sluice = await replica();
      const viewer = as(sluice, 'viewer');
      expect(await viewer.queue(team.clusterQueue)).toMatchObject({ state: 'open', counts: { admitted: 2 } });
      expect((await as(sluice, 'admin').act(team.clusterQueue, { action: 'hold' })).body).toMatchObject({
        code: 'readOnly',
      });
      expect(refusals(sandbox)).toEqual([]);
    },
  );

  step("lacks only Volcano's preemptions, and says so, under a role without events", async () => {
    await upgrade({ access, ledger });
    const roles = { group: 'rbac.authorization.k8s.io', version: 'v1', plural: 'clusterroles' };
    const name = 'sluice-server';
    const { rules } = await sandbox.kube.get<{ rules: Rule[] }>(roles, { name });
    await sandbox.kube.patch(
      roles,
      { name },
      { rules: rules.filter(({ resources }) => !resources.includes('events')) },
    );
    const operator = as(await replica(), 'operator');
    await expect
      .poll(async () => (await operator.get('/api/v1/preemptions')).body.notices)
      .toContainEqual(expect.objectContaining({ code: 'preemptionsUnread' }));
    expect((await operator.queues()).sources.map(({ status }) => status)).toEqual(['live', 'live']);
    await expect.poll(async () => (await operator.get('/api/v1/ledger')).body.status).toBe('ok');
  });

  step('is removed, and replaced by the plain manifests, by the commands of the manual', async () => {
    await manual.follow('Upgrade and removal');
    const definitions = await sandbox.kube.list(DEFINITIONS);
    expect(definitions.filter(({ metadata }) => metadata.name.endsWith('.sluice.dev'))).toEqual([]);

    await sandbox.kube.delete(NAMESPACES, { name: 'sluice' });
    // The sandbox has no controller that lets go of a deleted namespace.
    const body = { ...(await sandbox.kube.get(NAMESPACES, { name: 'sluice' })), spec: {} };
    await sandbox.kube.json({ method: 'PUT', path: '/api/v1/namespaces/sluice/finalize', body });
    await manual.follow('Without Helm');
    await expectDone(as(await replica(), 'admin'), team.clusterQueue, { action: 'hold' });
  });

  step('meets the restricted Pod Security Standard in the plain manifests', async () => {
    await manual.run('kubectl label --overwrite namespace sluice pod-security.kubernetes.io/warn=restricted');
    for (const { file } of MANIFESTS)
      expect(await manual.run(`kubectl apply -f '${file}'`), file).not.toContain('PodSecurity');
  });

  it(
    'lives from its installation to its removal',
    { timeout: steps.length * STEP_LIMIT_MS },
    async ({ annotate }) => {
      for (const { name, run } of steps) {
        await annotate(name);
        try {
          await run();
        } finally {
          await Promise.all(replicas.splice(0).map((sluice) => sluice.stop()));
        }
      }
    },
  );
});
