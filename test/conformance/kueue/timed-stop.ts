import { defineCase } from '../harness';
import { applyStop, FAR_OFF, inAMoment } from '../harness/timed-stop';
import { ActionScene } from './action-scene';
import { counts, RELEASES } from './scene';

export const queueStop = defineCase({
  id: 'queue-stop',
  title:
    'a QueueStop holds, drains and restores in its window, and another deletes the queue once it is empty',
  releases: [...RELEASES],
  needs: ['shared-objects'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: queue, LocalQueue: local } = await scene.addQueues('team', { cpu: 2 });
    await scene.run('early', local);
    await scene.expectShown(queue, { counts: counts({ admitted: 1 }) });

    const window = await applyStop(t, 'window', queue.id, {
      action: 'Hold',
      start: inAMoment(),
      end: FAR_OFF,
    });
    await window.until('InEffect');
    await scene.enqueue('late', local);
    await t.afterMarker();
    await scene.note('held', { stop: await window.standing() });

    await window.edit({ drainAt: inAMoment() });
    await scene.expectShown(queue, { state: 'drained', counts: counts({ pending: 2 }) });
    await window.until('InEffect');
    await scene.note('drained', { stop: await window.standing(), pods: (await scene.pods('early')).length });

    await window.edit({ end: inAMoment() });
    await window.until('Restored');
    await scene.untilStarted('early', 'late');
    await scene.note('restored', { stop: await window.standing() });

    const retirement = await applyStop(t, 'retirement', queue.id, { action: 'Close', then: 'Delete' });
    await retirement.until('InEffect');
    await scene.untilRefusing(local);
    await scene.cancel('early');
    await scene.expectShown(queue, { state: 'closing', counts: counts({ admitted: 1 }) });
    await t.afterMarker();
    await scene.note('one job is left', { stop: await retirement.standing() });

    await scene.cancel('late');
    await retirement.until('Deleted');
    t.checkpoint('deleted', {
      queue: (await scene.read(queue)) ?? 'gone',
      stop: await retirement.standing(),
    });
  },
});
