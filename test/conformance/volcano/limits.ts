import { unless } from '@/lib/kube/errors';
import type { Attention } from '@/lib/model/queues/attention';
import { NODES } from '@/sandbox/kubernetes/types';
import {
  CONFIG_MAP,
  CONFIG_MAPS,
  configurationIn,
  configurationWith,
  configure,
} from '@/sandbox/volcano/configuration';
import { JOBS, POD_GROUPS } from '@/sandbox/volcano/kinds';
import { Workloads } from '@/test/support/workloads';
import { type CaseContext, defineCase } from '../harness';
import { roomFor, Scene, V1_16 } from './scene';

/** Adds nodes with a device that no other case asks for. Gives its name. */
async function addCards(t: CaseContext, ...perNode: number[]) {
  const card = `example.com/${t.name('card')}`;
  for (const [index, count] of perNode.entries()) {
    const capacity = { pods: 100, [card]: count };
    const status = { capacity, allocatable: capacity, conditions: [{ type: 'Ready', status: 'True' }] };
    await t.create(NODES, { metadata: { name: t.name(`cards-${index}`) }, status });
  }
  return card;
}

async function concernsOf(t: CaseContext) {
  return (await t.api.get<Attention>('/api/v1/attention')).body.concerns;
}

export const holdings = defineCase({
  id: 'holdings',
  title: 'a job holds what its placed pods ask for, and a drain frees just that',
  releases: [V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    const card = await addCards(t, 16);
    const requests = { [card]: '1' };
    await scene.addQueue('team', { capability: { [card]: '4' } });
    await scene.submit('sweep', 'team', { replicas: 6, minAvailable: 1, requests });
    await scene.untilRunningPods('sweep', 4);
    await scene.submit('limits', 'team', { replicas: 2, limitsOnly: true, requests });
    await scene.untilRefused('limits', 2);
    await t.afterMarker();
    t.checkpoint('the queue is full', {
      allocated: (await scene.queue('team')).status?.allocated?.[card],
      sweep: await scene.showGroup('sweep'),
      limits: await scene.showGroup('limits'),
      'minResources of limits': (await scene.groupOf('limits'))?.spec?.minResources?.[card] ?? 'none',
    });

    const quota = { resource: card, used: 4, reserved: 0, waiting: 4, heldBy: [{ amount: 4 }] };
    await t.expect
      .poll(async () => (await scene.shown('team'))?.quota.find(({ resource }) => resource === card))
      .toMatchObject(quota);
    await work.expectWhy('limits', 'quotaShort', `Needs 2 ${card}, none is free.`);
    await work.expectWhy('sweep', 'quotaShort', `Some of its pods wait. Needs 1 ${card}, none is free.`);
    t.expect((await work.inFull('limits')).workload.why?.code).toBe('quotaShort');
    t.expect((await scene.preview('team', 'drain')).freed).toEqual({ [card]: 4 });
  },
});

export const podsToCome = defineCase({
  id: 'pods-to-come',
  title: 'a PodGroup reads Completed while its job has pods to come',
  releases: [V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', roomFor(1));
    await scene.submit('sweep', 'team', { replicas: 3, minAvailable: 1 });
    await scene.untilRunningPods('sweep', 1);
    await scene.expectShown('team', { quota: [{ resource: 'cpu', used: 0.01, waiting: 0.02 }, {}] });
    t.expect((await scene.preview('team', 'close')).codes).toContain('cannotFinish');
    await scene.act('team', 'close');
    await t.afterMarker();
    await scene.endPods('sweep');
    await t.until(
      'the PodGroup to complete',
      async () => (await scene.groupOf('sweep'))?.status?.phase === 'Completed',
    );
    await t.afterMarker();
    t.checkpoint('one pod has ended', {
      state: await scene.stateOf('team'),
      group: await scene.showGroup('sweep'),
    });
    await scene.expectShown('team', {
      counts: { admitted: 1 },
      blockers: [{ code: 'backlogFrozen', stuck: true }],
    });
    t.expect(await scene.ask('team', 'delete')).toMatchObject({ status: 409 });

    await scene.act('team', 'open');
    await scene.untilRunningPods('sweep', 1);
    t.checkpoint('opened', await scene.showGroup('sweep'));
  },
});

export const weightedShare = defineCase({
  id: 'weighted-share',
  title: "work waits beside idle nodes for its queue's weighted share, or is too large for the nodes",
  releases: [V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    const card = await addCards(t, 4, 4);
    const cards = (count: number) => ({ requests: { [card]: String(count) } });
    await scene.addQueue('light', { weight: 1 });
    await scene.addQueue('heavy', { weight: 3 });
    await scene.submit('wide', 'heavy', cards(6));
    await scene.untilRefused('wide', 1);
    await scene.run('first', 'light', cards(2));
    await scene.submit('second', 'light', { ...cards(1), limitsOnly: true });
    await scene.submit('huge', 'heavy', { ...cards(4), replicas: 3 });
    await scene.untilRefused('second', 1);
    await t.afterMarker();
    t.checkpoint('six of eight cards are idle', {
      wide: await scene.showGroup('wide'),
      second: await scene.showGroup('second'),
      huge: (await scene.groupOf('huge'))?.status?.phase ?? 'Pending',
    });

    const why = (code: string, words: string) => ({
      why: { code, message: t.expect.stringContaining(words) },
    });
    await work.expectShown(
      'second',
      why('quotaShort', `weighted share of ${t.name('light')}, which is about 2 `),
    );
    await work.expectShown('wide', why('neverFits', 'the node that comes closest has 4'));
    await work.expectShown('huge', why('neverFits', 'all the nodes together have 8'));
    await t.expect
      .poll(async () => (await concernsOf(t)).find(({ queue }) => queue === scene.idOf('heavy')))
      .toMatchObject({ code: 'neverFits', message: t.expect.stringContaining('2 workloads') });

    await scene.remove('wide');
    await scene.untilRunning('second');
  },
});

export const capacityTree = defineCase({
  id: 'capacity-tree',
  title:
    "with hierarchy on, a parent's capability binds its children, and work in a parent stops all scheduling",
  releases: [V1_16],
  needs: ['shared-objects'],
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    // Earlier cases leave work in parents.
    for (const resource of [JOBS, POD_GROUPS])
      for (const { metadata } of await t.kube.list(resource))
        await unless(t.kube.delete(resource, metadata), 'notFound');
    const stock = configurationIn(await t.kube.get(CONFIG_MAPS, CONFIG_MAP))!;
    await configure(t.kube, configurationWith({ name: 'capacity', enableHierarchy: true }));
    try {
      await t.afterMarker();
      await scene.addQueue('division', roomFor(2));
      for (const name of ['busy', 'idle']) await scene.addQueue(name, { parent: 'division' });
      await scene.run('first', 'busy', { replicas: 2 });
      await scene.enqueue('second', 'idle');
      await scene.submit('huge', 'idle', { replicas: 3 });
      await scene.untilEvent(
        (await scene.groupOf('second'))!.metadata.name,
        'queue resource quota insufficient',
      );
      await t.afterMarker();
      t.checkpoint('the parent is full', await scene.show('idle'));
      const queue = scene.idOf('division');
      await work.expectShown('second', { why: { code: 'quotaShort', queue } });
      await work.expectShown('huge', { why: { code: 'neverFits', queue } });

      await scene.addQueue('lab', roomFor(1));
      await scene.addQueue('bystander');
      await scene.submit('stuck', 'lab', { replicas: 2 });
      await t.until('its PodGroup', () => scene.groupOf('stuck'));
      await scene.addQueue('intern', { parent: 'lab' });
      await t.expect
        .poll(async () => (await concernsOf(t))[0])
        .toMatchObject({ code: 'schedulingHalted', queue: scene.idOf('lab') });
      await scene.enqueue('innocent', 'bystander');
      await work.expectShown('innocent', { why: { code: 'schedulingHalted', queue: scene.idOf('lab') } });
      // No marker can run now. But a cycle that has seen a later change has seen the job too.
      await scene.remove('first');
      await t.until(
        'the quota to be free',
        async () => (await scene.queue('busy')).status?.allocated?.cpu === '0',
      );
      t.checkpoint('a parent has work', {
        idle: await scene.show('idle'),
        bystander: await scene.show('bystander'),
      });

      await scene.remove('stuck');
      await Promise.all(['second', 'innocent'].map((name) => scene.untilRunning(name)));
      await scene.expectShown('lab', { warnings: [] });
    } finally {
      await configure(t.kube, stock);
    }
  },
});
