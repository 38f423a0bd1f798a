import { QUEUES } from '@/sandbox/volcano/kinds';
import { defineCase } from '../harness';
import { Scene, V1_16, V1_3, V1_7 } from './scene';

export const deleteQueue = defineCase({
  id: 'delete',
  title: 'Sluice refuses to delete a busy queue, and deletes an idle one',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('precious', 'team');
    await scene.expectShown('team', { counts: { admitted: 1 } });
    const refused = await scene.ask('team', 'delete');
    t.expect(refused.status).toBe(409);
    t.expect(JSON.stringify(refused.body)).toContain('precious');
    await t.afterMarker();
    t.checkpoint('refused', await scene.show('team'));
    await scene.expectShown('team', { state: 'open' });

    await scene.remove('precious');
    await scene.expectShown('team', { counts: { admitted: 0 } });
    if (t.release === V1_3) {
      const refusal = await t.refusal(t.kube.delete(QUEUES, { name: scene.nameOf('team') }));
      t.expect(refusal).toMatchObject({
        message: t.expect.stringContaining('only queue with state `Closed`'),
      });
    }
    await scene.act('team', 'delete');
    t.expect(await scene.stateOf('team')).toBe('gone');
  },
});

export const deleteBusyOutside = defineCase({
  id: 'delete-busy-outside',
  title: 'Volcano lets a busy queue be deleted, then terminates its job at the next pod event',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const workloads = async () =>
      (await t.api.workloads({ namespace: t.namespace, q: 'stranded' })).workloads;
    await scene.addQueue('team');
    await scene.run('stranded', 'team', { replicas: 2 });
    // Lets the job's own start-up events pass, as any one of them would already end it.
    await t.afterMarker();
    t.checkpoint('delete', await t.refusal(t.kube.delete(QUEUES, { name: scene.nameOf('team') })));
    await t.afterMarker();
    t.checkpoint('stranded', await scene.show('team'));
    await t.expect.poll(workloads).toMatchObject([{ queue: scene.idOf('team'), state: 'admitted' }]);

    await scene.losePod('stranded');
    await scene.untilPhase('stranded', 'Terminated');
    await t.afterMarker();
    t.checkpoint('after losing a pod', await scene.show('team'));
    await t.expect.poll(workloads).toMatchObject([{ state: 'failed' }]);
  },
});
