import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { MASK } from '@/lib/kube/mask';
import type { Tenant } from '@/lib/model/queues/tenant';
import type { StopAnswer } from '@/lib/model/stops/stop';
import { viewName } from '@/lib/model/stream';
import { JOBS } from '@/sandbox/kubernetes/types';
import { job, KUEUE } from '@/sandbox/kueue/objects';
import { waitFor } from '@/sandbox/support/wait';
import * as volcano from '@/sandbox/volcano/kinds';
import { volcanoJob, volcanoQueue } from '@/sandbox/volcano/objects';
import { CookieJar } from '../support/cookie-jar';
import { startReplica } from './replica';
import { VIEW_TABLE } from './table';
import { inHours, PASSWORD, type World } from './world';

const PAGES = readdirSync(path.join(import.meta.dirname, '..', '..', 'app'), { recursive: true })
  .map((file) => `/${file}`)
  .filter((file) => file.endsWith('/page.tsx'))
  .map((file) => path.dirname(file));

export function leakCases(world: () => World) {
  it('their queues, each with its stop, what is to come, and their use beside the quota', async () => {
    const { as, things } = world();
    const { body } = await as('alpha').get<Tenant>('/api/v1/tenant');
    expect(body.namespaces).toEqual(['alpha-ns']);
    expect(body.queues.map(({ name }) => name)).toEqual(['alpha-queue', 'alpha-spare', 'alpha-vq', 'common']);
    expect(body.queues[0]).toMatchObject({
      accepts: true,
      starts: false,
      stoppedBy: { by: 'operator', reason: 'For alpha' },
      counts: { pending: 1, admitted: 1 },
      shares: [{ resource: 'cpu', used: 1, usedByAll: 2, nominal: 8 }],
    });
    expect(body.queues[0]!.stops!.map(({ reason }) => reason).sort()).toEqual([
      'New drivers',
      'New firmware',
      'Planned for alpha',
    ]);
    expect(body.queues[3]).toMatchObject({ counts: { admitted: 1 }, countsScope: 'partial' });

    const ofOperator = await as('operator').get<Tenant>(`/api/v1/tenant?namespace=${things.alpha.namespace}`);
    expect(ofOperator.body.queues).toEqual(body.queues);
    expect((await as('alpha').queues()).totals.map(({ counts }) => counts?.admitted)).toEqual([1, 2]);
  });

  it('only their own part of a stop that covers others too', async () => {
    const { as, sharedStops } = world();
    for (const name of sharedStops) {
      const { body } = await as('alpha').get<StopAnswer>(`/api/v1/stops/${name}`);
      expect(body.stop.queues.length).toBe(2);
      expect(JSON.stringify(body)).not.toContain('bravo');
      expect(JSON.stringify(await as('viewer').get(`/api/v1/stops/${name}`))).toContain('bravo');
    }
  });

  it.each(['', '/events', '/yaml'])(
    'that they were preempted, but not by whom, in workloads/{uid}%s',
    async (part) => {
      const { as, things } = world();
      const read = async (user: string) =>
        (
          await (await as(user).fetch(`/api/v1/workloads/${things.alpha.workload.uid}${part}`)).text()
        ).replace(/\\n\s*/g, ' ');
      expect(await read('viewer')).toContain('bravo-cq');
      expect(await read('alpha')).toContain('Preempted to make room for other work due to reclamation');
      expect(await read('alpha')).not.toMatch(/bravo|JobUID/);
    },
  );

  it('the names of environment variables and not their values, as everyone is', async () => {
    const { as, things } = world();
    for (const user of ['alpha', 'operator'])
      for (const { uid } of [things.alpha.workload, things.alpha.volcanoJob]) {
        const { yaml } = (await as(user).get<{ yaml: string }>(`/api/v1/workloads/${uid}/yaml`)).body;
        expect(yaml).toContain('name: PASSWORD');
        expect(yaml).toContain(MASK);
        expect(yaml).not.toContain(PASSWORD);
      }
  });

  it('pages that hold no data, under a strict policy', async () => {
    const { sandbox, sluice, things } = world();
    const { token } = sandbox.user('alpha');
    const jar = new CookieJar();
    await jar.post(sluice.api, '/api/v1/sign-in', { token });
    expect(PAGES).toEqual(expect.arrayContaining(['/', '/tenant', '/queues/[id]']));
    for (const page of PAGES) {
      const address = page.replace('[id]', 'clusterqueue:shared').replace('[uid]', things.bravo.workload.uid);
      const response = await jar.fetch(sluice.url + address);
      const html = await response.text();
      expect(response.status, page).toBe(200);
      expect(html, page).not.toMatch(new RegExp(`bravo|alpha-|${token}`));
      const policy = response.headers.get('content-security-policy')!;
      const nonce = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(policy)![1];
      expect(policy).toContain("frame-ancestors 'none'");
      expect(response.headers.get('x-frame-options')).toBe('DENY');
      expect(html.match(/<script[^>]*>/g)!.filter((tag) => !tag.includes(`nonce="${nonce}"`))).toEqual([]);
    }
  });

  it("nothing of the other tenant's changes, in any view of a stream", async () => {
    const { as, things, sandbox, sharedStops } = world();
    const views = Object.entries(VIEW_TABLE).map(([view, variants]) =>
      variants(things.alpha).map((parameters) => viewName(view, parameters)),
    );
    const open = (user: string) => Promise.all(views.map((names) => as(user).stream(...names)));
    const [own, whole] = await Promise.all([open('alpha'), open('viewer')]);
    const viewsTelling = (streams: typeof own, text: string) =>
      streams
        .flatMap(({ events }) => events)
        .filter((event) => JSON.stringify(event).includes(text))
        .map(({ data }) => data.view);
    const change = async (tenant: string) => {
      const [namespace, name] = [`${tenant}-ns`, `${tenant}-late`];
      await sandbox.kube.create(KUEUE.localQueues, KUEUE.localQueue(namespace, name, 'shared'));
      await sandbox.kube.create(JOBS, job(namespace, name, { queue: name, requests: { cpu: 100 } }));
      onTestFinished(async () => {
        await sandbox.kube.delete(JOBS, { namespace, name });
        await sandbox.kube.delete(KUEUE.localQueues, { namespace, name });
        for (const part of ['queues', 'workloads', `stops/${sharedStops[1]}`])
          await waitFor(`${name} to leave ${part}`, async () => {
            const { body } = await as(tenant).get(`/api/v1/${part}`);
            return !JSON.stringify(body).includes(name);
          });
      });
      const hold = () => as('operator').act(`localqueue:${namespace}:${name}`, { action: 'hold' });
      await expect.poll(async () => (await hold()).status).toBeLessThan(300);
    };
    const told = expect.arrayContaining(['queues', 'workloads', 'actions']);

    await change('bravo');
    await expect.poll(() => viewsTelling(whole, 'bravo-late')).toEqual(told);
    await change('alpha');
    await expect.poll(() => viewsTelling(own, 'alpha-late')).toEqual(told);
    expect(viewsTelling(own, 'bravo')).toEqual([]);
    for (const stream of [...own, ...whole]) stream.close();
  });

  it('the stops of a Volcano queue above their own, but not its name', async () => {
    const { as, sandbox } = world();
    const [above, own] = ['volcano:bravo-org', 'volcano:alpha-branch'];
    const manifest = volcanoJob({
      namespace: 'alpha-ns',
      name: 'below',
      queue: 'alpha-branch',
      requests: { cpu: '1' },
    });
    await sandbox.kube.create(volcano.QUEUES, volcanoQueue('bravo-org'));
    // Volcano's webhook refuses each until it has seen the one before.
    await waitFor('the queue', () =>
      sandbox.kube.create(volcano.QUEUES, volcanoQueue('alpha-branch', { parent: 'bravo-org' })),
    );
    await waitFor('the job', () => sandbox.kube.create(volcano.JOBS, manifest));
    // A tenant sees a queue that they have used for as long as it exists.
    onTestFinished(async () => {
      await sandbox.kube.delete(volcano.JOBS, { namespace: 'alpha-ns', name: 'below' });
      await waitFor('the queue to go', () =>
        sandbox.kube.delete(volcano.QUEUES, { name: 'alpha-branch' }).then(() => true),
      );
      await waitFor('Sluice to hide it', async () => !(await as('alpha').queue(own)));
    });
    await waitFor('Sluice to show it', () => as('alpha').queue(own));
    const { body } = await as('operator').act(above, {
      action: 'close',
      reason: 'Moving racks',
      until: inHours(1),
    });
    expect(body.stop?.name, body.detail).toContain('bravo-org');

    await expect
      .poll(() => as('alpha').queue(own))
      .toMatchObject({ state: 'closing', stops: [{ reason: 'Moving racks' }] });
    for (const path of [`queues/${own}`, 'tenant', 'stops', 'attention', 'quota', 'workloads'])
      expect(await (await as('alpha').fetch(`/api/v1/${path}`)).text(), path).not.toContain('bravo');
  });

  it('nothing of a shared queue, with --hide-shared-queues', async () => {
    const { as, sandbox, things } = world();
    const flags = ['--auth=token', '--read-only', '--hide-shared-queues'];
    const alpha = as('alpha', (await startReplica(sandbox.user('sluice').kubeconfig, flags)).api);
    expect((await alpha.queues()).queues.filter(({ namespace }) => namespace !== 'alpha-ns')).toEqual([]);
    expect(await alpha.queue('clusterqueue:shared')).toBeUndefined();
    const { queues } = (await alpha.get<Tenant>('/api/v1/tenant')).body;
    expect(queues.find(({ id }) => id === things.alpha.localQueue)!.shares).toMatchObject([
      { used: 1, usedByAll: null, nominal: null },
    ]);
  });

  it('unknown and not none, to someone who may list no work', async () => {
    const { total, sources } = await world().as('stranger').workloads();
    expect(total).toBeNull();
    expect(sources.map(({ status }) => status)).toEqual(['forbidden', 'forbidden']);
  });
}
