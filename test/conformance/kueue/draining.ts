import { defineCase } from '../harness';
import { counts, type QueueRef, RELEASES, Scene } from './scene';

function drain(id: string, kind: QueueRef['kind']) {
  return defineCase({
    id,
    title: `Drain on a ${kind} evicts and requeues, is drained only once the pods have ended, and Open restarts the work`,
    releases: [...RELEASES],
    needs: ['nodes'],
    async run(t) {
      const scene = new Scene(t);
      const queues = await scene.addQueues('team', { cpu: 3 });
      const queue = queues[kind];
      await scene.run('quick', queues.LocalQueue);
      await scene.run('slow', queues.LocalQueue, { pods: 2, script: { stopSeconds: 'never' } });
      await scene.untilOnNodes('slow');
      await scene.expectShown(queue, { state: 'open', counts: counts({ admitted: 2 }) });

      t.expect(await scene.ask(queue, 'drain')).toMatchObject({ status: 202, body: { outcome: 'accepted' } });
      for (const job of ['quick', 'slow']) await scene.untilCondition(job, 'QuotaReserved', /is inactive/);
      await scene.checkpoint('the quota is free');
      const terminating = (await scene.pods('slow')).filter(({ metadata }) => metadata.deletionTimestamp);
      t.checkpoint('the hardware is not', { terminating: terminating.length });
      // Sluice has seen both lose their quota, so only the pods can be what keeps it draining.
      await scene.expectShown(queue, { counts: counts({ pending: 2 }) });
      await t.afterMarker();
      t.expect(await scene.shown(queue)).toMatchObject({ state: 'draining' });

      await t.sandbox.nodes.release({ namespace: t.namespace, owner: 'slow' });
      await scene.expectShown(queue, { state: 'drained', counts: counts({ pending: 2 }) });
      t.expect(await scene.pods('slow')).toEqual([]);

      await scene.act(queue, 'open');
      await scene.untilStarted('quick', 'slow');
      await scene.checkpoint('opened');
      await scene.expectShown(queue, { state: 'open', counts: counts({ admitted: 2 }) });
    },
  });
}

export const drainClusterQueue = drain('drain-cluster-queue', 'ClusterQueue');
export const drainLocalQueue = drain('drain-local-queue', 'LocalQueue');

export const drainSkips = defineCase({
  id: 'drain-skips',
  title: "Kueue's own drain of a ClusterQueue skips work whose LocalQueue is held or gone",
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { ClusterQueue: parent, LocalQueue: open } = await scene.addQueues('team', { cpu: 3 });
    const held = await scene.addLocalQueue('held', parent);
    const gone = await scene.addLocalQueue('gone', parent);
    for (const queue of [open, held, gone]) await scene.run(`in-${queue.name}`, queue);
    await scene.setStopPolicy(held, 'Hold');
    await t.kube.delete(gone.resource, gone);
    await t.afterMarker();

    await scene.setStopPolicy(parent, 'HoldAndDrain');
    await scene.untilCondition('in-team', 'QuotaReserved', /is inactive/);
    await scene.checkpoint('the ClusterQueue is drained');
    await scene.expectShown(parent, { state: 'draining', counts: counts({ pending: 1, admitted: 2 }) });

    await scene.setStopPolicy(held, 'HoldAndDrain');
    await scene.untilCondition('in-held', 'QuotaReserved', /is inactive/);
    await scene.cancel('in-gone');
    await scene.checkpoint('the held LocalQueue is drained too');
    await scene.expectShown(parent, { state: 'drained', counts: counts({ pending: 2 }) });
  },
});
