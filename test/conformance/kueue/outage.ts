import { FIELD_MANAGER } from '@/lib/kube/client';
import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { counts, RELEASES, Scene } from './scene';

export const outage = defineCase({
  id: 'controller-down',
  title:
    'with Kueue down a ClusterQueue cannot be held, and a hold on a LocalQueue is not done until it returns',
  releases: [...RELEASES],
  needs: ['controller'],
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    const queues = await scene.addQueues('team', { cpu: 1 });
    await scene.run('running', queues.LocalQueue);
    await scene.expectShown(queues.LocalQueue, { state: 'open', counts: counts({ admitted: 1 }) });
    await t.afterMarker();

    const kueue = t.sandbox.backend('kueue');
    await kueue.stopController();
    try {
      t.expect(await scene.ask(queues.ClusterQueue, 'hold')).toMatchObject({
        status: 502,
        body: { detail: t.expect.stringContaining('failed calling webhook "vclusterqueue.kb.io"') },
      });
      const answer = await scene.ask(queues.LocalQueue, 'hold', { waitSeconds: 1 });
      t.expect(answer).toMatchObject({ status: 202, body: { outcome: 'accepted' } });
    } finally {
      await kueue.startController();
    }
    await scene.untilActive(queues.LocalQueue, 'Stopped');
    await scene.checkpoint('returned');
    await scene.expectShown(queues.LocalQueue, { state: 'held', counts: counts({ admitted: 1 }) });
    await scene.expectShown(queues.ClusterQueue, { state: 'open' });
  },
});

export const silentDrain = defineCase({
  id: 'silent-controller',
  title: 'a drain that Kueue does not answer names that, also to a new Sluice, and ends once Kueue returns',
  releases: [...RELEASES],
  needs: ['controller', 'shared-objects'],
  alone: true,
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    await scene.run('running', queue);
    await scene.expectShown(queue, { counts: counts({ admitted: 1 }) });

    const kueue = t.sandbox.backend('kueue');
    await kueue.stopController();
    try {
      t.expect(await scene.ask(queue, 'drain', { reason: 'New drivers' })).toMatchObject({ status: 202 });
      await scene.expectShown(queue, { state: 'draining', progress: { message: '1 of 1 still running' } });
      // In place of waiting a minute. The API server ignores an edit of the times alone, so the others go.
      const managedFields = (await scene.read(queue))?.metadata.managedFields
        ?.filter(({ manager }) => manager === FIELD_MANAGER)
        .map((entry) => ({ ...entry, time: '2020-01-01T00:00:00Z' }));
      await scene.edit(queue, { metadata: { managedFields } });
      await scene.inNewSluice(() =>
        scene.expectShown(queue, {
          state: 'draining',
          stoppedBy: { outside: false, reason: 'New drivers' },
          progress: { remaining: 1, total: 1, stalled: true },
          blockers: [
            { code: 'controllerSilent', stuck: true },
            { code: 'notStopping', objects: [{ kind: 'Job', name: 'running' }] },
          ],
        }),
      );
      await scene.note('Kueue is down');
    } finally {
      await kueue.startController();
    }
    await scene.expectShown(queue, { state: 'drained', blockers: [], counts: counts({ pending: 1 }) });
    await scene.note('Kueue has returned');
  },
});
