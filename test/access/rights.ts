import { expect, it } from 'vitest';
import type { StopAnswer } from '@/lib/model/stops/stop';
import { QUEUE_ACTIONS } from '@/lib/model/vocabulary';
import { bind, defineRole } from '../support/rbac';
import { inHours, type World } from './world';

const KUEUE = ['kueue.x-k8s.io'];

export function rightCases(world: () => World) {
  it("the shipped roles let Sluice's own account read all that it watches", async () => {
    const { sources } = await world().as('viewer').queues();
    const resources = sources.flatMap((source) => source.resources);
    expect(resources.length).toBeGreaterThan(5);
    expect(resources.filter(({ status }) => status === 'forbidden')).toEqual([]);
  });

  it('a viewer is told which right each action lacks', async () => {
    const { as, things } = world();
    expect((await as('viewer').queue('clusterqueue:shared'))!.actions.hold).toEqual({
      allowed: false,
      reason: 'You lack patch on clusterqueues.',
    });
    expect((await as('viewer').queue(things.alpha.volcanoQueue))!.actions.close.reason).toMatch(
      /^You lack create on commands/,
    );
    expect((await as('operator').queue('clusterqueue:shared'))!.actions.hold).toEqual({ allowed: true });
    expect((await as('alpha').get('/api/v1/session')).body).toMatchObject({ tenant: true, mayAct: false });
  });

  it('who may patch LocalQueues in one namespace holds those, and nothing else', async () => {
    const { as, sandbox, things, sharedStops } = world();
    const { kube } = sandbox;
    await defineRole(kube, 'holder', [{ apiGroups: KUEUE, resources: ['localqueues'], verbs: ['patch'] }]);
    await Promise.all(['holder', 'sluice-tenant'].map((role) => bind(kube, role, 'holder', 'alpha-ns')));
    const holder = as('holder');
    const own = 'localqueue:alpha-ns:alpha-spare';

    expect((await holder.get('/api/v1/session')).body).toMatchObject({ tenant: true, mayAct: true });
    const held = await holder.act(own, { action: 'hold', waitSeconds: 60 });
    expect(held.body).toMatchObject({ outcome: 'done', queue: { stoppedBy: { by: 'holder' } } });
    expect((await holder.act(own, { action: 'open', waitSeconds: 60 })).body.outcome).toBe('done');
    for (const action of QUEUE_ACTIONS) {
      const preview = await holder.act(things.alpha.localQueue, { action, dryRun: true });
      expect(JSON.stringify(preview), action).not.toContain('bravo');
    }

    const later = { action: 'hold', reason: 'Mine', start: inHours(72), dryRun: true };
    const selector = { kinds: ['LocalQueue'], namespaces: ['alpha-ns'] };
    const answers = await Promise.all([
      holder.post('/api/v1/stops', { ...later, queues: [own] }),
      holder.post('/api/v1/stops', { ...later, selector }),
      holder.post(`/api/v1/stops/${sharedStops[0]}/end`, {}),
      holder.act(own, { action: 'delete' }),
      holder.act('clusterqueue:shared', { action: 'hold' }),
      holder.act(things.alpha.volcanoQueue, { action: 'close' }),
      holder.act('localqueue:bravo-ns:bravo-spare', { action: 'hold' }),
    ]);
    expect(answers.map(({ status }) => status)).toEqual([200, 403, 403, 403, 403, 403, 404]);
  });

  it('a role that names one queue acts on that one', async () => {
    const { as, sandbox } = world();
    const rule = {
      apiGroups: KUEUE,
      resources: ['clusterqueues'],
      verbs: ['patch'],
      resourceNames: ['alpha-cq'],
    };
    await defineRole(sandbox.kube, 'narrow', [rule]);
    await Promise.all(['narrow', 'sluice-viewer'].map((role) => bind(sandbox.kube, role, 'narrow')));
    const { queues } = await as('narrow').queues();
    expect(queues.filter(({ actions }) => actions.hold.allowed).map(({ name }) => name)).toEqual([
      'alpha-cq',
    ]);
  });

  it('a Volcano queue is closed and opened by the right to create Commands, with none to update it', async () => {
    const { as, sandbox, things } = world();
    const rule = {
      apiGroups: ['bus.volcano.sh'],
      resources: ['commands'],
      verbs: ['get', 'create', 'delete'],
    };
    await defineRole(sandbox.kube, 'commander', [rule]);
    await bind(sandbox.kube, 'sluice-viewer', 'commander');
    await bind(sandbox.kube, 'commander', 'commander', 'default');
    for (const action of ['close', 'open'] as const) {
      const { body } = await as('commander').act(things.bravo.volcanoQueue, { action, waitSeconds: 60 });
      expect(body.outcome, body.detail).toBe('done');
    }
  });

  it('a stop is not ended by someone who could not open its queues', async () => {
    const { as, things } = world();
    const path = `/api/v1/stops/${things.alpha.stop}`;
    const answers = await Promise.all(
      ['viewer', 'alpha', 'bravo', 'stranger'].map((user) => as(user).post(`${path}/end`, {})),
    );
    expect(answers.map(({ status }) => status)).toEqual([403, 403, 404, 404]);
    expect((await as('operator').get<StopAnswer>(path)).body.stop).toMatchObject({
      phase: 'Scheduled',
      end: { allowed: true },
    });
  });

  it('the right to get /metrics shows those, and nothing else', async () => {
    const scraper = world().as('scraper');
    expect(await (await scraper.fetch('/metrics')).text()).toContain('alpha-queue');
    expect((await scraper.queues()).queues).toEqual([]);
  });
}
