import { afterAll, beforeAll, expect, it } from 'vitest';
import { KubeClient } from '@/lib/kube/client';
import type { Activity } from '@/lib/model/actions/activity';
import type { BatchAnswer } from '@/lib/model/actions/batch';
import type { Attention } from '@/lib/model/queues/attention';
import { QUEUE_STOPS_RESOURCE } from '@/lib/stops/resource/definition';
import { serveInProcess } from '../support/in-process';
import { bind, defineRole, installRoles } from '../support/rbac';
import { stopsIn } from '../support/stops';
import { clock, inHours, policyOf, server, shownStop, shows, skipHours, stops, world } from './scene';

const [OWN, ABOVE, OTHER] = ['localqueue:mine:main', 'clusterqueue:mine', 'localqueue:theirs:main'];

/** `lead` operates the namespace `mine`. `holder` may see and patch its queues, but not delete them. */
export function rightsCases() {
  // Its own account may do anything, so only its review of the user can refuse.
  let signedIn: Awaited<ReturnType<typeof serveInProcess>>;
  const as = (user: string) =>
    signedIn.api.with({ Authorization: `Bearer ${world.sandbox.user(user).token}` });
  const stopCount = async () => (await world.sandbox.kube.list(QUEUE_STOPS_RESOURCE)).length;

  beforeAll(async () => {
    const { kube, kubeconfig } = world.sandbox;
    await Promise.all([
      world.kueueQueue('mine'),
      world.kueueQueue('theirs'),
      world.volcanoQueue('mine'),
      installRoles(kube),
    ]);
    await Promise.all([world.submit('mine', 'train'), world.submitToVolcano('mine', 'solve')]);
    await world.running('mine', 2);
    await defineRole(kube, 'holder', [
      { apiGroups: ['kueue.x-k8s.io'], resources: ['localqueues'], verbs: ['patch'] },
    ]);
    await bind(kube, 'sluice-operator', 'lead', 'mine');
    for (const role of ['sluice-tenant', 'holder']) await bind(kube, role, 'holder', 'mine');
    signedIn = await serveInProcess(kubeconfig, { clock, args: ['--auth', 'token'] });
  });

  afterAll(() => signedIn?.stop());

  it('stops their own queue, in their name, and leaves out the rest of a batch', async () => {
    const request = { action: 'hold', queues: [OWN, OTHER], until: inHours(100), waitSeconds: 120 };
    const { body } = await as('lead').post<BatchAnswer>('/api/v1/batches', request);
    expect(body.results).toMatchObject([{ outcome: 'done' }, { problem: { code: 'notFound' } }]);
    expect([await policyOf('main', 'mine'), await policyOf('main', 'theirs')]).toEqual(['Hold', 'None']);
    await shows(OWN, { stoppedBy: { by: 'lead' } });
    const ended = await as('lead').post(`/api/v1/stops/${body.stop!.name}/end`, { waitSeconds: 120 });
    expect([ended.status, await policyOf('main', 'mine')]).toEqual([200, 'None']);
  });

  it.each([
    ["another namespace's queue", 'lead', { action: 'hold', queues: [OTHER] }, 404],
    ['the ClusterQueue behind their own', 'lead', { action: 'hold', queues: [ABOVE] }, 403],
    ['a Volcano queue that their jobs run in', 'lead', { action: 'drain', queues: ['volcano:mine'] }, 403],
    [
      'a selector, even of their namespace',
      'lead',
      { action: 'hold', selector: { kinds: ['LocalQueue'], namespaces: ['mine'] } },
      403,
    ],
    ['a delete, with the right to close alone', 'holder', { action: 'delete', queues: [OWN] }, 403],
  ])('makes no stop of %s', async (_what, user, request, status) => {
    const before = await stopCount();
    const answer = await as(user).post('/api/v1/stops', { ...request, start: inHours(100) });
    expect(answer, JSON.stringify(answer.body)).toMatchObject({ status });
    expect(await stopCount()).toBe(before);
  });

  it('cannot end a stop that reaches further, nor learn how far', async () => {
    await stops.apply('wide', { action: 'Hold', queues: [OWN, OTHER] });
    await stops.apply('above', { action: 'Hold', queues: [ABOVE] });
    for (const name of ['wide', 'above']) {
      await stops.ready(name);
      await expect
        .poll(async () => (await as('lead').post(`/api/v1/stops/${name}/end`, {})).status)
        .toBe(403);
      expect((await as('lead').post(`/api/v1/stops/${name}/times`, { until: inHours(1) })).status).toBe(403);
      expect((await stops.get(name))?.metadata.annotations).toBeUndefined();
    }
    const seen = JSON.stringify((await as('lead').get('/api/v1/stops')).body);
    expect([seen.includes('"wide"'), seen.includes('theirs')]).toEqual([true, false]);
    await Promise.all([stops.remove('wide'), stops.remove('above')]);
    const told = async () =>
      (await as('lead').get<Activity>('/api/v1/actions?action=endStop&q=wide')).body.actions;
    await expect.poll(told).toMatchObject([{ stop: 'wide', queue: OWN, stopEvent: { queues: [OWN] } }]);
    expect(JSON.stringify(await told())).not.toContain('theirs');
  });

  it('has their stop flagged once they lose the right, until someone who has it moves the stop', async () => {
    const { kube } = world.sandbox;
    const bindings = { group: 'rbac.authorization.k8s.io', version: 'v1', plural: 'rolebindings' };
    const address = { namespace: 'mine', name: 'night-shift' };
    await kube.create(bindings, {
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'RoleBinding',
      metadata: address,
      roleRef: { apiGroup: bindings.group, kind: 'ClusterRole', name: 'sluice-operator' },
      subjects: [{ apiGroup: bindings.group, kind: 'Group', name: 'night-shift' }],
    });
    const request = { action: 'hold', start: inHours(1000), until: inHours(1001) } as const;
    await expect
      .poll(async () => (await as('leaver').act(OWN, { ...request, dryRun: true })).status)
      .toBe(200);
    const { name } = (await as('leaver').act(OWN, request)).body.stop!;
    const authorization = async () => (await shownStop(name))?.authorization;
    const flagged = async () =>
      (await server.api.get<Attention>('/api/v1/attention')).body.concerns.filter(
        ({ stop }) => stop === name,
      );
    await expect.poll(authorization).toMatchObject({ status: 'held' });
    expect(await flagged()).toEqual([]);

    await kube.delete(bindings, address);
    skipHours(0.01);
    await expect
      .poll(authorization)
      .toMatchObject({ status: 'lost', message: 'leaver no longer has patch on localqueues in mine.' });
    expect(await flagged()).toMatchObject([{ code: 'stopUnauthorized', queue: OWN }]);
    const times = [`/api/v1/stops/${name}/times`, { until: inHours(1002) }] as const;
    expect([403, 404]).toContain((await as('leaver').post(...times)).status);

    await expect.poll(async () => (await as('lead').post(...times)).status).toBe(202);
    await expect
      .poll(authorization)
      .toMatchObject({ status: 'held', message: expect.stringMatching(/^lead /) });
    expect(await flagged()).toEqual([]);
  });

  it('cannot write a QueueStop past Sluice', async () => {
    const kube = KubeClient.fromFile(world.sandbox.user('lead').kubeconfig);
    await expect(stopsIn(kube).apply('direct', { action: 'Hold', queues: [OWN] })).rejects.toThrow(
      'forbidden',
    );
    kube.close();
  });
}
