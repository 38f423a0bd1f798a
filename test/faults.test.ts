import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { type Sandbox, startSandbox } from '@/sandbox';
import { kueueCrds } from '@/sandbox/kueue/crds';
import { KueueApi } from '@/sandbox/kueue/objects';
import { installCrds, removeCrds } from '@/sandbox/support/crds';
import { type FaultProxy, refuse, startFaultProxy } from './support/fault-proxy';
import { serveInProcess } from './support/in-process';
import { ManualClock } from './support/manual-clock';
import { type Screen, watchScreen } from './support/screen';
import { startSluice } from './support/sluice';

// No controller runs here, so the Workloads stay as the tests leave them.
let KUEUE = new KueueApi('v1beta1');
const QUEUE = 'localqueue:default:main';
const RBAC = { group: 'rbac.authorization.k8s.io', version: 'v1' };
const ROLES = { ...RBAC, plural: 'clusterroles' };

let sandbox: Sandbox;
let proxy: FaultProxy;
let server: Awaited<ReturnType<typeof serveInProcess>>;
let screen: Screen;
let tokenFile: string;
let kubeconfig: string;
let submitted = 0;

function submit() {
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
async function churn() {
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

async function makeQueues() {
  await sandbox.kube.create(KUEUE.clusterQueues, KUEUE.clusterQueue('main', { quota: { cpu: { cpu: 1 } } }));
  await sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue('default', 'main', 'main'));
}

function grant(resources: string[]) {
  const rules = [{ apiGroups: ['kueue.x-k8s.io'], resources, verbs: ['get', 'list', 'watch', 'patch'] }];
  return sandbox.kube.apply(
    ROLES,
    { name: 'watcher' },
    { apiVersion: `${RBAC.group}/v1`, kind: 'ClusterRole', metadata: { name: 'watcher' }, rules },
  );
}

const cutWatches = (plural?: string) => proxy.watches(plural).forEach((response) => response.destroy());
const isWorkloads = (url: URL) => url.pathname.endsWith('/workloads');

async function expectRecount(on: Screen = screen, meanwhile = () => {}) {
  const pending = (await sandbox.kube.list(KUEUE.workloads)).length;
  await expect
    .poll(() => (meanwhile(), [on.source('kueue')?.status, on.queue(QUEUE)?.counts?.pending]))
    .toEqual(['live', pending]);
}

/** The rows stayed, with their last figures, and were dated and explained. */
async function expectStale(cause: RegExp) {
  await expect
    .poll(() => screen.source('kueue'))
    .toMatchObject({ status: 'stale', message: expect.stringMatching(cause) });
  expect(screen.queue(QUEUE)?.counts?.pending).toBeGreaterThan(0);
}

function expectNoFlashOfZero() {
  const shown = screen.all().map(({ queues }) => queues.find(({ id }) => id === QUEUE)?.counts?.pending);
  expect(shown.filter((pending) => !pending)).toEqual([]);
}

beforeAll(async () => {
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
  await Promise.all(Array.from({ length: 5 }, submit));
  proxy = await startFaultProxy(sandbox);
  tokenFile = sandbox.workspace.write('token', `${sandbox.user('first').token}\n`);
  kubeconfig = proxy.kubeconfig('faulty', { tokenFile: 'token' });
  server = await serveInProcess(kubeconfig);
});

beforeEach(async () => {
  await expect.poll(async () => (await server.api.queues()).sources[0]?.status).toBe('live');
  await expect.poll(() => proxy.watches('workloads')).toHaveLength(1);
  screen = await watchScreen(server.api);
  await expectRecount();
});

afterEach(() => {
  proxy.fault = undefined;
  screen.close();
});

afterAll(async () => {
  await server.stop();
  proxy.stop();
  await sandbox.stop();
});

describe('the API server', () => {
  it('restarts, and a Sluice that starts meanwhile waits for it', async () => {
    await sandbox.apiServer.stop();
    await expectStale(/cannot reach the API server/i);
    expect((await server.api.act(QUEUE, { action: 'hold' })).body).toMatchObject({
      status: 502,
      code: 'clusterUnreachable',
    });
    expect((await server.api.get('/readyz')).status).toBe(200);

    const late = await serveInProcess(sandbox.kubeconfig, { ready: false });
    const lateScreen = await watchScreen(late.api);
    await expect
      .poll(() => lateScreen.source('kueue'))
      .toMatchObject({ status: 'connecting', message: expect.stringContaining('connection refused') });
    expect(lateScreen.all().at(-1)?.totals).toMatchObject([{ counts: null }, { counts: null }]);
    expect([
      (await late.api.get('/readyz')).status,
      (await late.api.get(`/api/v1/queues/${QUEUE}`)).status,
    ]).toEqual([503, 502]);

    await sandbox.apiServer.start();
    await churn();
    await Promise.all([expectRecount(), expectRecount(lateScreen)]);
    expectNoFlashOfZero();
    await late.stop();
  });

  it('freezes with its sockets open, which shows within 30 s', async () => {
    const clock = new ManualClock();
    const timed = await serveInProcess(sandbox.kubeconfig, { clock, meanwhile: () => clock.advance(100) });
    const timedScreen = await watchScreen(timed.api);
    await churn();
    await expectRecount(timedScreen, () => clock.advance(100));
    const frozenAt = clock.now();
    process.kill(sandbox.apiServer.pid, 'SIGSTOP');
    try {
      // A round trip to Sluice lets it take in what was already on its way.
      for (let second = 0; second < 30; second++)
        await timed.api.get('/healthz').then(() => clock.advance(1_000));
      await expect
        .poll(() => timedScreen.source('kueue'))
        .toMatchObject({ status: 'stale', message: expect.stringContaining('silent') });
      expect(Date.parse(timedScreen.source('kueue')!.since)).toBeLessThan(frozenAt + 5_000);
    } finally {
      process.kill(sandbox.apiServer.pid, 'SIGCONT');
    }
    await churn();
    await expectRecount(timedScreen, () => clock.advance(500));
    await timed.stop();
  });

  it.each([429, 500])('answers %d, and deletions in the gap are noticed', async (code) => {
    proxy.fault = (_, response) => refuse(response, code);
    cutWatches();
    await expectStale(new RegExp(`injected ${code}`, 'i'));
    await churn();
    proxy.fault = undefined;
    await expectRecount();
    expectNoFlashOfZero();
  });

  it('cuts an event in half, which costs no new list', async () => {
    proxy.requests.length = 0;
    await submit();
    await expectRecount();
    proxy.watches('workloads')[0]!.end('{"type":"ADDED","object":{"metadata":{"na');
    await churn();
    await expectRecount();
    expect(proxy.requests.filter((url) => isWorkloads(url) && !url.searchParams.has('watch'))).toEqual([]);
  });

  it("expires the watch, then the list's continue token", async () => {
    let expiredTokens = 0;
    proxy.fault = (url, response) => {
      if (!isWorkloads(url) || url.searchParams.has('watch')) return false;
      url.searchParams.set('limit', '2');
      return url.searchParams.has('continue') && ++expiredTokens > 0 && refuse(response, 410);
    };
    proxy
      .watches('workloads')[0]!
      .end('{"type":"ERROR","object":{"kind":"Status","code":410,"reason":"Expired"}}\n');
    await expectStale(/catching up/i);
    await churn();
    await expect.poll(() => expiredTokens).toBeGreaterThan(0);
    proxy.fault = undefined;
    await expectRecount();
    expectNoFlashOfZero();
  });

  it('fails one resource while the others work', async () => {
    proxy.fault = (url, response) => isWorkloads(url) && refuse(response, 500);
    cutWatches('workloads');
    await expectStale(/concerns workloads.kueue.x-k8s.io/);
    expect((await server.api.act(QUEUE, { action: 'delete' })).body.code).toBe('workUnknown');
    expect((await server.api.act(QUEUE, { action: 'hold' })).body.warnings).toContainEqual(
      expect.objectContaining({ code: 'impactUncertain' }),
    );
    await expect.poll(() => screen.queue(QUEUE)?.state).toBe('held');
    await server.api.act(QUEUE, { action: 'open' });
    await churn();
    proxy.fault = undefined;
    await expectRecount();
  });
});

describe("Sluice's own account", () => {
  it('has its token rotated', async () => {
    const old = `Bearer ${sandbox.user('first').token}`;
    proxy.fault = (_, response, request) => request.headers.authorization === old && refuse(response, 401);
    cutWatches();
    await expectStale(/injected 401/i);
    writeFileSync(tokenFile, sandbox.user('second').token);
    await churn();
    await expectRecount();
  });

  it('loses a right, and gets it back', async () => {
    await grant(['clusterqueues', 'localqueues']);
    await expect
      .poll(() => (cutWatches('workloads'), screen.source('kueue')))
      .toMatchObject({ status: 'forbidden', message: expect.stringContaining('workloads.kueue.x-k8s.io') });
    expect(screen.queue(QUEUE)?.counts).toBeNull();
    expect(
      screen.all().map(({ queues }) => queues.find(({ id }) => id === QUEUE)?.counts?.pending),
    ).not.toContain(0);
    await churn();
    await grant(['*']);
    await expectRecount();
  });
});

it("shows the cluster's words when Kueue's webhook is down", async () => {
  const hooks = {
    group: 'admissionregistration.k8s.io',
    version: 'v1',
    plural: 'validatingwebhookconfigurations',
  };
  const rule = {
    apiGroups: ['kueue.x-k8s.io'],
    apiVersions: ['*'],
    operations: ['UPDATE'],
    resources: ['clusterqueues'],
  };
  // The proxy speaks no TLS, so every call to this hook fails.
  const clientConfig = { url: `https://127.0.0.1:${proxy.port}/validate` };
  const webhooks = [
    {
      name: 'vclusterqueue.kb.io',
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
      rules: [rule],
      clientConfig,
    },
  ];
  await sandbox.kube.create(hooks, {
    apiVersion: `${hooks.group}/v1`,
    kind: 'ValidatingWebhookConfiguration',
    metadata: { name: 'down' },
    webhooks,
  });
  const refusal = {
    status: 502,
    detail: expect.stringContaining('failed calling webhook "vclusterqueue.kb.io"'),
    steps: [],
  };
  await expect
    .poll(async () => (await server.api.act('clusterqueue:main', { action: 'hold', dryRun: true })).body)
    .toMatchObject(refusal);
  expect((await server.api.act('clusterqueue:main', { action: 'hold' })).body).toMatchObject(refusal);
  expect((await server.api.queue('clusterqueue:main'))?.own.stop).toBe('none');
  await sandbox.kube.delete(hooks, { name: 'down' });
  await churn();
  await expectRecount();
});

describe('viewers', () => {
  const port = () => Number(new URL(server.url).port);
  const open = (view: string) => {
    const socket = connect(port(), '127.0.0.1');
    socket.write(`GET /api/v1/stream?view=${encodeURIComponent(view)} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    return socket;
  };

  it('come and go a thousand times, cost the API server nothing, and leave nothing behind', async () => {
    const sockets = () =>
      process.getActiveResourcesInfo().filter((kind) => kind === 'TCPSocketWrap' || kind === 'Timeout')
        .length;
    const before = sockets();
    proxy.requests.length = 0;
    for (let round = 0; round < 10; round++) {
      const viewers = Array.from({ length: 100 }, (_, index) =>
        open(index % 2 ? 'queues' : `workloads?q=${round}-${index}`),
      );
      await Promise.all(
        viewers.map((socket, index) => (index % 5 ? once(socket, 'data') : once(socket, 'connect'))),
      );
      for (const socket of viewers) socket.destroy();
    }
    await expect.poll(() => server.runtime.hub.channelCount).toBe(1);
    await expect.poll(sockets).toBeLessThan(before + 20);
    expect(proxy.requests.filter((url) => isWorkloads(url) && !url.searchParams.has('watch'))).toEqual([]);
    await churn();
    await expectRecount();
  });

  it('see their streams end at SIGTERM, even one that has stopped reading', async () => {
    const other = await startSluice({ kubeconfig: sandbox.kubeconfig });
    const stream = await other.api.stream('queues');
    const stalled = connect(Number(new URL(other.url).port), '127.0.0.1').on('error', () => {});
    stalled.write('GET /api/v1/stream HTTP/1.1\r\nHost: localhost\r\n\r\n');
    await once(stalled, 'readable');
    expect(await other.stop()).toBe(0);
    await stream.ended;
    stalled.destroy();
  });
});

describe('the CRDs', () => {
  it('gain a new version, which is then read', async () => {
    const next = new KueueApi('v1beta2');
    const [old, current] = [kueueCrds(KUEUE), kueueCrds(next)];
    const both = current.map((crd, index) => {
      const kept = old[index]!.spec.versions.map((version) => ({ ...version, storage: false }));
      return { ...crd, spec: { ...crd.spec, versions: [...crd.spec.versions, ...kept] } };
    });
    await installCrds(sandbox.kube, both);
    KUEUE = next;
    await expect.poll(() => screen.source('kueue')?.release).toBe('v1beta2');
    await churn();
    await expectRecount();
    expectNoFlashOfZero();
  });

  it('are removed, and installed again', async () => {
    await removeCrds(sandbox.kube, 'kueue.x-k8s.io');
    await expect
      .poll(() => [screen.source('kueue')?.status, screen.all().at(-1)?.queues])
      .toEqual(['absent', []]);
    await installCrds(sandbox.kube, kueueCrds(KUEUE));
    await makeQueues();
    await churn();
    await expectRecount();
  });
});
