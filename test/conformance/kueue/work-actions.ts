import { PRIORITY_LABEL } from '@/sandbox/kueue/types';
import { defineCase } from '../harness';
import { RELEASES } from './scene';
import { WorkScene } from './work-scene';

export const workActions = defineCase({
  id: 'work-actions',
  title: 'single jobs are suspended, moved, resumed and cancelled, also after an eviction',
  releases: [...RELEASES],
  async run(t) {
    const scene = new WorkScene(t);
    const { work } = scene;
    const from = await scene.addQueues('from', { cpu: 1 });
    const to = await scene.addQueues('to', { cpu: 1 });
    await scene.run('early', from.LocalQueue);
    await scene.enqueue('parked', from.LocalQueue);
    await work.expectShown('early', { state: 'admitted' });
    await work.expectRefused('early', 'move', { queue: 'to' }, /holds quota/);
    await work.expectRefused('parked', 'move', { queue: 'nowhere' }, /no LocalQueue nowhere/);

    await work.act('parked', 'suspend');
    const { id, user } = await work.act('early', 'suspend', { reason: 'new driver' });
    await work.expectShown('early', {
      state: 'suspended',
      suspension: { set: id },
      why: { code: 'suspended', message: `Suspended by ${user}: new driver.` },
    });
    await scene.note('both are suspended, and neither takes the free quota');

    await work.act('early', 'move', { queue: 'to' });
    await work.act('early', 'resume');
    await work.act('parked', 'resume');
    await scene.untilStarted('early', 'parked');
    await scene.enqueue('late', from.LocalQueue);
    await work.act('late', 'move', { queue: to.LocalQueue.id });
    await work.expectShown('late', { queue: to.LocalQueue.id, why: { queue: to.ClusterQueue.id } });
    await scene.note('resumed and moved');
    const steps = (await work.inFull('early')).timeline?.map(({ kind }) => kind) ?? [];
    t.expect(steps.filter((kind) => ['submitted', 'admitted', 'suspended'].includes(kind))).toEqual([
      'submitted',
      'admitted',
      'suspended',
      'admitted',
    ]);

    await work.act('early', 'cancel');
    await scene.untilStarted('late');
    await t.until('its pods to go', async () => (await scene.pods('early')).length === 0);
    await scene.note('cancelled');
  },
});

export const workPriority = defineCase({
  id: 'work-priority',
  title: 'a number always sets the priority, a class only where the release takes it, and the line follows',
  releases: [...RELEASES],
  async run(t) {
    const scene = new WorkScene(t);
    const { work } = scene;
    const [low, high] = [await scene.addPriorityClass('low', 10), await scene.addPriorityClass('high', 100)];
    const { LocalQueue: queue } = await scene.addQueues('team', { cpu: 2 });
    await scene.run('running', queue, { priorityClass: low });
    await scene.run('classless', queue);
    for (const name of ['swapped', 'numbered', 'evicted'])
      await scene.submit(name, queue, { priorityClass: low });
    await scene.submit('plain', queue);
    await work.act('evicted', 'suspend');
    await scene.untilCondition('evicted', 'Evicted', /^True/);

    await work.act('swapped', 'prioritize', { priorityClass: high });
    await work.act('numbered', 'prioritize', { priority: 200 });
    await work.act('classless', 'prioritize', { priority: 5 });
    await work.expectRefused(
      'numbered',
      'prioritize',
      { priorityClass: 'absent' },
      /no WorkloadPriorityClass/,
    );
    await work.expectRefused('classless', 'prioritize', { priorityClass: high }, /Set a number instead/);
    const takesClass = async (job: string) =>
      (await t.refusal(scene.label(job, { [PRIORITY_LABEL]: high }, true))) === 'accepted';
    await scene.note('raised', {
      'a running job takes another class': await takesClass('running'),
      'a running job takes its first class': await takesClass('classless'),
    });
    for (const [index, name] of ['numbered', 'swapped', 'plain'].entries())
      await work.expectShown(name, { position: index + 1 });

    for (const name of ['running', 'plain', 'evicted']) {
      if (t.release !== 'v0.14.8') await work.act(name, 'prioritize', { priorityClass: high });
      else {
        await work.expectRefused(name, 'prioritize', { priorityClass: high }, /This release of Kueue/);
        await t.refusal(scene.label(name, { [PRIORITY_LABEL]: high }));
      }
    }
    await scene.note('a class for running, classless and evicted work');

    await work.act('running', 'cancel');
    await scene.untilStarted('numbered');
    await scene.note('the first in line has started');
  },
});
