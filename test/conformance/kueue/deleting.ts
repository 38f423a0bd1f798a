import { defineCase } from '../harness';
import { counts, RELEASES, Scene } from './scene';

export const deleteIdle = defineCase({
  id: 'delete-idle',
  title: 'idle queues are deleted, and a LocalQueue outlives its ClusterQueue as inactive',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const queues = await scene.addQueues('team', { cpu: 1 });
    await scene.act(queues.ClusterQueue, 'delete');
    await scene.untilActive(queues.LocalQueue, 'ClusterQueueDoesNotExist');
    await scene.checkpoint('the ClusterQueue is deleted');
    await scene.expectShown(queues.LocalQueue, { state: 'inactive' });
    await scene.act(queues.LocalQueue, 'delete');
    await scene.checkpoint('both are deleted');
  },
});

export const deleteClusterQueue = defineCase({
  id: 'delete-cluster-queue',
  title: 'a deleted ClusterQueue stays deleting while work holds its quota',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { ClusterQueue: queue, LocalQueue: local } = await scene.addQueues('team', { cpu: 1 });
    await scene.run('running', local);
    await scene.enqueue('waiting', local);
    const busy = counts({ pending: 1, admitted: 1 });
    await scene.expectShown(queue, { counts: busy });
    t.expect(await scene.ask(queue, 'delete')).toMatchObject({ status: 409 });
    await scene.checkpoint('refused');

    t.expect(await scene.ask(queue, 'delete', { ifBusy: 'leave' })).toMatchObject({ status: 202 });
    await t.afterMarker();
    await scene.enqueue('meanwhile', local, { cpu: 2 });
    await scene.untilExplained('waiting', /is inactive/);
    await scene.checkpoint('deleted with work running');
    await scene.expectShown(queue, { state: 'deleting', counts: { ...busy, pending: 2 } });

    await scene.cancel('running');
    await scene.untilActive(local, 'ClusterQueueDoesNotExist');
    for (const job of ['waiting', 'meanwhile']) await scene.untilExplained(job, /doesn't exist/);
    await scene.checkpoint('that work has gone');
    await t.expect.poll(() => scene.shown(queue)).toBeUndefined();
    await scene.expectShown(local, { state: 'inactive', counts: counts({ pending: 2 }) });
  },
});

export const deleteLocalQueue = defineCase({
  id: 'delete-local-queue',
  title: "a deleted LocalQueue's work stays visible as having no queue, and resumes when the queue returns",
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    await scene.run('running', queue);
    await scene.enqueue('waiting', queue);
    await scene.expectShown(queue, { counts: counts({ pending: 1, admitted: 1 }) });
    t.expect(await scene.ask(queue, 'delete')).toMatchObject({ status: 409 });

    await scene.act(queue, 'delete', { ifBusy: 'leave' });
    await scene.untilCondition('waiting', 'QuotaReserved', /doesn't exist/);
    await scene.setQuota(parent, 2);
    await scene.checkpoint('deleted');
    await scene.expectShown(parent, { state: 'open', counts: counts({ admitted: 1 }) });
    const listed = async () => (await t.api.workloads({ namespace: t.namespace, sort: 'name' })).workloads;
    await t.expect.poll(listed).toMatchObject([
      { owner: { name: 'running' }, state: 'admitted', queue: queue.id, queueMissing: true },
      { owner: { name: 'waiting' }, state: 'pending', queue: queue.id, queueMissing: true },
    ]);

    await scene.addLocalQueue(queue.name, parent);
    await scene.untilStarted('waiting');
    await scene.checkpoint('made again');
    await scene.expectShown(queue, { state: 'open', counts: counts({ admitted: 2 }) });
  },
});
