import { defineCase } from '../harness';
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
