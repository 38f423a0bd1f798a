// `east` is the world's cluster, and `west` one with 1,000 namespaces. A proxy before each notes what Sluice sends it.

import PQueue from 'p-queue';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { NAMESPACES } from '@/lib/kube/types';
import type { QueueList } from '@/lib/model/queues/queue';
import type { Tenant } from '@/lib/model/queues/tenant';
import { type Sandbox, startSandbox } from '@/sandbox';
import { KUEUE } from '@/sandbox/kueue/objects';
import type { Api } from '../support/api';
import { CookieJar } from '../support/cookie-jar';
import { type FaultProxy, refuse, startFaultProxy } from '../support/fault-proxy';
import { bind, bindServer, installRoles } from '../support/rbac';
import { startReplica } from './replica';
import type { World } from './world';

const NAMESPACE_COUNT = 1000;
const isReview = ({ pathname }: URL) => pathname.endsWith('/subjectaccessreviews');

/** Every header and body that goes through the proxy from now on. */
function overhear(proxy: FaultProxy) {
  const heard = { text: '' };
  proxy.fault = (_url, _response, request) => {
    heard.text += request.rawHeaders.join();
    request.on('data', (chunk) => (heard.text += chunk));
    return false;
  };
  return heard;
}

const clustersIn = ({ queues }: QueueList) => [...new Set(queues.map(({ cluster }) => cluster))];

export function clusterCases(world: () => World) {
  let west: Sandbox;
  let proxies: Record<'east' | 'west', FaultProxy>;
  let kubeconfig: string;

  beforeAll(async () => {
    const users = [{ name: 'sluice' }, { name: 'operator' }, { name: 'dana', groups: ['team-0700-admins'] }];
    west = await startSandbox({ kueue: true, users });
    await installRoles(west.kube);
    await Promise.all([bindServer(west.kube, 'sluice'), bind(west.kube, 'sluice-viewer', 'operator')]);
    await west.kube.create(
      KUEUE.clusterQueues,
      KUEUE.clusterQueue('shared', { quota: { plain: { cpu: 8 } } }),
    );
    const planes = { east: world().sandbox, west };
    proxies = { east: await startFaultProxy(planes.east), west: await startFaultProxy(west) };
    const names = ['east', 'west'] as const;
    const config = {
      contexts: names.map((name) => ({ name, context: { cluster: name, user: name } })),
      users: names.map((name) => ({ name, user: { token: planes[name].user('sluice').token } })),
      clusters: names.map((name) => ({
        name,
        cluster: { server: `http://127.0.0.1:${proxies[name].port}/gateway/` },
      })),
    };
    kubeconfig = west.workspace.write('both.kubeconfig', JSON.stringify(config));
  });
  afterEach(() => Object.values(proxies).forEach((proxy) => (proxy.fault = undefined)));
  afterAll(async () => {
    Object.values(proxies ?? {}).forEach((proxy) => proxy.stop());
    await west?.stop();
  });

  const startBoth = (...flags: string[]) =>
    startReplica(kubeconfig, ['--context=east', '--context=west', ...flags]);
  const startWest = () => startReplica(kubeconfig, ['--context=west', '--auth=token', '--read-only']);
  const inWest = (user: string, api: Api) => api.with({ Authorization: `Bearer ${west.user(user).token}` });

  it("checks rights in each, and never sends one's token to the other", async () => {
    const tokens = { east: world().sandbox.user('operator').token, west: west.user('operator').token };
    const heard = { east: overhear(proxies.east), west: overhear(proxies.west) };
    const { api } = await startBoth('--auth=token');
    const hold = (as: Api, cluster: string) =>
      as.post(`/api/v1/queues/clusterqueue:shared/actions?cluster=${cluster}`, {
        action: 'hold',
        dryRun: true,
      });

    const script = api.with({ Authorization: `Bearer ${tokens.east}` });
    expect((await script.get('/api/v1/queues')).body.code).toBe('ambiguousCluster');
    expect((await api.post('/api/v1/sign-in', { token: tokens.east })).body.code).toBe('ambiguousCluster');
    const ofEast = script.with({ 'X-Sluice-Cluster': 'east' });
    const list = await ofEast.queues();
    expect(clustersIn(list)).toEqual(['east']);
    expect(list.sources.find(({ cluster }) => cluster === 'west')).toMatchObject({
      status: 'forbidden',
      message: 'You are not signed in to west.',
    });
    expect((await hold(ofEast, 'west')).status).toBe(404);
    for (const path of ['session', 'doctor', 'workload-actions', 'workloads.csv', 'actions.csv', 'stops'])
      expect((await ofEast.fetch(`/api/v1/${path}`)).status, path).toBe(200);

    const jar = new CookieJar();
    for (const [cluster, token] of Object.entries(tokens))
      await jar.post(api, '/api/v1/sign-in', { cluster, token });
    const browser = jar.on(api);
    expect(clustersIn(await browser.queues())).toEqual(['east', 'west']);
    expect((await hold(browser, 'east')).status).toBe(200);
    expect((await hold(browser, 'west')).body.detail).toBe('You lack patch on clusterqueues.');
    for (const cluster of ['east', 'west'])
      expect((await browser.get(`/api/v1/queues/clusterqueue:shared/yaml?cluster=${cluster}`)).status).toBe(
        200,
      );

    expect(heard.east.text).toContain(tokens.east);
    expect(heard.west.text).toContain(tokens.west);
    expect(heard.east.text).not.toContain(tokens.west);
    expect(heard.west.text).not.toContain(tokens.east);
  });

  it("believes a proxy's word only in the clusters that were named for it", async () => {
    const flags = ['--auth=proxy', '--proxy-on-loopback', '--read-only'];
    await expect(startBoth(...flags)).rejects.toThrow('must be told in which of them');
    const { api } = await startBoth(...flags, '--identity-cluster=west');
    expect(clustersIn(await api.with({ 'X-Forwarded-User': 'operator' }).queues())).toEqual(['west']);
  });

  it('does not take an outage for a sign-out', async () => {
    const { api } = await startWest();
    proxies.west.fault = ({ pathname }, response) =>
      pathname.endsWith('/tokenreviews') && refuse(response, 500);
    const { status, body } = await inWest('operator', api).get('/api/v1/session');
    expect([status, body.detail]).toEqual([502, expect.stringContaining('Your sign-in cannot be checked.')]);
  });

  it('takes a review that fails for a no, and says so instead of showing nothing', async () => {
    const { api, clock } = await startWest();
    const operator = inWest('operator', api);
    proxies.west.fault = (url, response) => isReview(url) && refuse(response, 500);
    const { queues, sources } = await operator.queues();
    expect(queues).toEqual([]);
    expect(sources[0]?.message).toContain('Your rights cannot be checked');
    expect((await operator.workloads()).total).toBeNull();
    for (const path of ['queues/clusterqueue:shared', 'workloads/any', 'workloads.csv', 'actions.csv'])
      expect((await operator.fetch(`/api/v1/${path}`)).status, path).toBeGreaterThan(500);

    proxies.west.fault = undefined;
    clock.advance(1000);
    const localQueues = await west.kube.list(KUEUE.localQueues);
    expect((await operator.queues()).queues).toHaveLength(localQueues.length + 1);
  });

  it('with 1,000 namespaces, answers a tenant before it has asked about all, and asks about each once', async () => {
    await west.backend('kueue').stopController();
    const names = Array.from(
      { length: NAMESPACE_COUNT },
      (_, index) => `team-${String(index).padStart(4, '0')}`,
    );
    const settleIn = async (name: string) => {
      await west.kube.create(NAMESPACES, { metadata: { name } });
      await west.kube.create(KUEUE.localQueues, KUEUE.localQueue(name, 'main', 'shared'));
    };
    const writes = new PQueue({ concurrency: 8 });
    await Promise.all(names.map((name) => writes.add(() => settleIn(name))));
    await Promise.all(
      ['team-0700', 'team-0999'].map((name) => bind(west.kube, 'sluice-tenant', 'dana', name)),
    );
    const { api } = await startWest();
    const reviews = { asked: 0, open: 0, mostOpen: 0 };
    proxies.west.fault = (url, response) => {
      if (!isReview(url)) return false;
      reviews.asked++;
      reviews.mostOpen = Math.max(reviews.mostOpen, ++reviews.open);
      response.once('finish', () => reviews.open--);
      return false;
    };
    const look = async () => (await inWest('dana', api).get<Tenant>('/api/v1/tenant')).body;

    // Her group is named after one of her namespaces. The other is the last to be asked about.
    const first = await look();
    expect(first.namespaces).toEqual(['team-0700']);
    expect(first.sources[0]?.message).toContain('More may appear');
    await expect.poll(async () => (await look()).sources[0]?.status, { interval: 500 }).toBe('live');
    expect((await look()).namespaces).toEqual(['team-0700', 'team-0999']);
    expect((await inWest('operator', api).queues()).queues).toHaveLength(NAMESPACE_COUNT + 1);
    // The few beyond one a namespace are about the whole cluster, and her work.
    expect(reviews.asked).toBeLessThan(NAMESPACE_COUNT + 25);
    expect(reviews.mostOpen).toBeLessThanOrEqual(8);
  });
}
