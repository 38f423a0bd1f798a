// What the cases of test/faults.test.ts share: one control plane, a proxy that breaks it, and a server behind that.

import { expect } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { type Sandbox, startSandbox } from '@/sandbox';
import { kueueCrds } from '@/sandbox/kueue/crds';
import { KueueApi } from '@/sandbox/kueue/objects';
import { installCrds } from '@/sandbox/support/crds';
import { type FaultProxy, startFaultProxy } from '../support/fault-proxy';
import { serveInProcess } from '../support/in-process';
import { type Screen, watchScreen } from '../support/screen';

// No controller runs here, so the Workloads stay as the tests leave them.
export let KUEUE = new KueueApi('v1beta1');
export const QUEUE = 'localqueue:default:main';
const RBAC = { group: 'rbac.authorization.k8s.io', version: 'v1' };
const ROLES = { ...RBAC, plural: 'clusterroles' };

export let sandbox: Sandbox;
export let proxy: FaultProxy;
export let server: Awaited<ReturnType<typeof serveInProcess>>;
export let screen: Screen;
export let tokenFile: string;
let kubeconfig: string;
let submitted = 0;

export function speak(version: KueueApi) {
  KUEUE = version;
}

export function submit() {
  const podSets = [{ name: 'main', count: 1, template: { spec: { containers: [{ name: 'main' }] } } }];
  const metadata = { namespace: 'default', name: `work-${submitted++}` };
  return sandbox.kube.create(KUEUE.workloads, {
    apiVersion: KUEUE.apiVersion,
    kind: 'Workload',
    metadata,
    spec: { queueName: 'main', podSets },
  });
}

/** Two arrivals and a deletion, so that a missed event of either kind shows. */
export async function churn() {
  const { items } = await sandbox.kube.json<{ items: KubeObject[] }>({
    path: `/apis/${KUEUE.apiVersion}/workloads`,
    query: { limit: 1 },
  });
  await Promise.all([
    submit(),
    submit(),
    items[0] && sandbox.kube.delete(KUEUE.workloads, items[0].metadata),
  ]);
}

/** With enough Workloads for a list of several pages. */
export async function makeQueues() {
  await sandbox.kube.create(KUEUE.clusterQueues, KUEUE.clusterQueue('main', { quota: { cpu: { cpu: 1 } } }));
  await sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue('default', 'main', 'main'));
  await Promise.all(Array.from({ length: 5 }, submit));
}

export function grant(resources: string[]) {
  const rules = [{ apiGroups: ['kueue.x-k8s.io'], resources, verbs: ['get', 'list', 'watch', 'patch'] }];
  return sandbox.kube.apply(
    ROLES,
    { name: 'watcher' },
    { apiVersion: `${RBAC.group}/v1`, kind: 'ClusterRole', metadata: { name: 'watcher' }, rules },
  );
}

export const cutWatches = (plural?: string) =>
  proxy.watches(plural).forEach((response) => response.destroy());
export const isWorkloads = (url: URL) => url.pathname.endsWith('/workloads');

export async function expectRecount(on: Screen = screen, meanwhile = () => {}) {
  const pending = (await sandbox.kube.list(KUEUE.workloads)).length;
  await expect
    .poll(() => (meanwhile(), [on.source('kueue')?.status, on.queue(QUEUE)?.counts?.pending]))
    .toEqual(['live', pending]);
}

/** The rows stayed, with their last figures, and were dated and explained. */
export async function expectStale(cause: RegExp) {
  await expect
    .poll(() => screen.source('kueue'))
    .toMatchObject({ status: 'stale', message: expect.stringMatching(cause) });
  expect(screen.queue(QUEUE)?.counts?.pending).toBeGreaterThan(0);
}

export function expectNoFlashOfZero() {
  const shown = screen.all().map(({ queues }) => queues.find(({ id }) => id === QUEUE)?.counts?.pending);
  expect(shown.filter((pending) => !pending)).toEqual([]);
}

export async function setUp() {
  sandbox = await startSandbox({
    users: ['first', 'second'].map((name) => ({ name, groups: ['watchers'] })),
  });
  await installCrds(sandbox.kube, kueueCrds(KUEUE));
  await grant(['*']);
  await sandbox.kube.create(
    { ...RBAC, plural: 'clusterrolebindings' },
    {
      apiVersion: `${RBAC.group}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name: 'watcher' },
      roleRef: { apiGroup: RBAC.group, kind: 'ClusterRole', name: 'watcher' },
      subjects: [{ kind: 'Group', name: 'watchers' }],
    },
  );
  await makeQueues();
  proxy = await startFaultProxy(sandbox);
  tokenFile = sandbox.workspace.write('token', `${sandbox.user('first').token}\n`);
  kubeconfig = proxy.kubeconfig('faulty', { tokenFile: 'token' });
  server = await serveInProcess(kubeconfig);
}

export async function beginCase() {
  await expect.poll(async () => (await server.api.queues()).sources[0]?.status).toBe('live');
  await expect.poll(() => proxy.watches('workloads')).toHaveLength(1);
  screen = await watchScreen(server.api);
  await expectRecount();
}

export function endCase() {
  proxy.fault = undefined;
  screen.close();
}

export async function tearDown() {
  await server.stop();
  proxy.stop();
  await sandbox.stop();
}
