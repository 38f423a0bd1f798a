import { expect, it } from 'vitest';
import type { Capacity } from '@/lib/model/quota/capacity';
import type { CreateAnswer } from '@/lib/model/quota/change';
import { ensureNamespace } from '@/sandbox/support/objects';
import { configurationWith, configure } from '@/sandbox/volcano/configuration';
import { serveInProcess } from '../support/in-process';
import { changeQuota } from '../support/quota';
import { bind, bindServer } from '../support/rbac';
import { api, clusterQueue, cores, inHours, team, world } from './scene';

const create = (request: object, as = api) =>
  as.post<CreateAnswer>('/api/v1/queues', { waitSeconds: 60, ...request });

export function teamCases() {
  it('copies a team, and catches what the API server lets through', async () => {
    const quota = { plain: { cpu: 2, memory: '1Gi' } };
    const copyOf = await team('original', 0, { quota, cohort: 'science', queueingStrategy: 'StrictFIFO' });
    await ensureNamespace(world.sandbox.kube, 'new');
    await world.submit('new', 'early', { queue: 'copy', requests: { 'nvidia.com/gpu': 1 } });
    await expect.poll(async () => (await api.workloads({ namespace: 'new' })).total).toBe(1);
    const request = { name: 'copy', copyOf, namespaces: ['new'] };
    const slips: [object, RegExp][] = [
      [{ namespaces: [] }, /admits nothing/],
      [{ namespaces: ['nwe'] }, /"nwe" not found/],
      [{ name: 'Copy' }, /lower-case/],
      [{ name: 'original' }, /already exists/],
      [{ cohort: 'sceince' }, /Did you mean science\?/],
      [{}, /no quota for nvidia.com\/gpu/],
    ];
    for (const [slip, detail] of slips)
      expect((await create({ ...request, ...slip })).body.detail).toMatch(detail);

    const { body } = await create({ ...request, quota: [{ resource: 'gpu', nominal: 1 }] });
    expect(body).toMatchObject({
      outcome: 'done',
      impact: { starts: { count: 1 } },
      checks: [{ status: 'ok' }],
    });
    expect((await clusterQueue('copy')).spec).toMatchObject({
      cohortName: 'science',
      queueingStrategy: 'StrictFIFO',
    });
    await world.running('new', 1);
  });

  it('refuses a first child under a Volcano queue with pending jobs, and a cycle', async () => {
    await configure(world.sandbox.kube, configurationWith({ name: 'capacity', enableHierarchy: true }));
    const busy = await world.volcanoQueue('busy', { capability: { cpu: '1m' } });
    const upper = await world.volcanoQueue('upper');
    await world.volcanoQueue('lower', { parent: 'upper' });
    await world.submitToVolcano('busy', 'waits');
    await expect
      .poll(
        async () =>
          (await create({ name: 'child', scheduler: 'volcano', parent: 'busy', dryRun: true })).body.detail,
      )
      .toMatch(
        /busy has 1 PodGroup of its own. With a queue under it, Volcano starts no work in any queue\./,
      );
    const reparent = async (queue: string, parent: string) =>
      (await changeQuota(api, { changes: [{ queue, parent }] })).body;
    expect((await reparent(upper, 'lower')).detail).toMatch(/its own ancestor/);
    expect(await reparent(busy, 'upper')).toMatchObject({
      outcome: 'done',
      changes: [{ from: 'root', to: 'upper' }],
    });
  });

  it('writes as the user, with a role of its own, and times a change only with its opt-in', async () => {
    const { kube, user } = world.sandbox;
    const id = await team('guarded');
    await Promise.all([
      bindServer(kube, 'sluice'),
      bind(kube, 'sluice-tenant', 'tenant', 'guarded'),
      ...['viewer', 'editor'].map((name) => bind(kube, 'sluice-viewer', name)),
      bind(kube, 'sluice-quota-editor', 'editor'),
    ]);
    const server = await serveInProcess(user('sluice').kubeconfig, { args: ['--auth', 'token'] });
    const as = (name: string) => server.api.with({ Authorization: `Bearer ${user(name).token}` });
    try {
      for (const [name, may] of Object.entries({ editor: true, viewer: false, tenant: false })) {
        expect((await as(name).get('/api/v1/session')).body).toMatchObject({
          mayChangeQuota: may,
          mayCreateQueues: may,
        });
        expect((await changeQuota(as(name), cores(id, 3 + Number(!may)))).status).toBe(may ? 200 : 403);
      }
      const request = { name: 'made', copyOf: id, namespaces: ['guarded'], consent: ['uncoveredResource'] };
      expect((await create(request, as('editor'))).body.outcome).toBe('done');

      const timed = { ...cores(id, 20_001), until: inHours(1) };
      expect((await changeQuota(as('editor'), timed)).body.detail).toMatch(/Timed changes are off/);
      await bind(kube, 'sluice-server-quota', 'sluice');
      expect((await changeQuota(as('editor'), timed)).body).toMatchObject({
        outcome: 'done',
        warnings: [{ code: 'quotaBeyondNodes' }],
      });

      const capacity = async (name: string) => (await as(name).get<Capacity>('/api/v1/capacity')).body;
      expect((await capacity('viewer')).pools[0]).toMatchObject({
        flavor: 'plain',
        nodes: 2,
        warnings: [{ code: 'quotaBeyondNodes' }],
      });
      expect(await capacity('tenant')).toMatchObject({
        pools: [],
        unknown: [{ message: expect.stringMatching(/lack list on nodes/) }],
      });
    } finally {
      await server.stop();
    }
  });
}
