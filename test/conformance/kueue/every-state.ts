import { defineCase } from '../harness';
import { counts, RELEASES, Scene } from './scene';

export const everyState = defineCase({
  id: 'every-state',
  title: 'work in every state is counted once, under the right queues',
  releases: [...RELEASES],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const team = await scene.addQueues('team', { cpu: 2, cohort: t.name('cohort') });
    const checked = await scene.addQueues('checked', { cpu: 1, checks: [await scene.addCheck('check')] });
    const drained = await scene.addLocalQueue('drained', team.ClusterQueue);
    const gone = await scene.addLocalQueue('gone', team.ClusterQueue);

    await scene.run('succeeded', team.LocalQueue);
    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: 'succeeded' });
    await scene.run('evicted', drained);
    await scene.setStopPolicy(drained, 'HoldAndDrain');
    await scene.untilCondition('evicted', 'QuotaReserved', /is inactive/);
    await scene.run('deactivated', team.LocalQueue);
    await scene.setActive('deactivated', false);
    await scene.untilCondition('deactivated', 'QuotaReserved', /^False/);
    await scene.run('orphaned', gone);
    await t.kube.delete(gone.resource, gone);
    await scene.run('admitted', team.LocalQueue);
    await scene.enqueue('pending', team.LocalQueue);
    await scene.submit('reserved', checked.LocalQueue);
    await scene.untilCondition('reserved', 'QuotaReserved', /^True/);
    await scene.checkpoint('settled');

    const expected = {
      [team.ClusterQueue.id]: counts({ pending: 2, admitted: 2, suspended: 1 }),
      [team.LocalQueue.id]: counts({ pending: 1, admitted: 1, suspended: 1 }),
      [drained.id]: counts({ pending: 1 }),
      [checked.ClusterQueue.id]: counts({ reserved: 1 }),
      [checked.LocalQueue.id]: counts({ reserved: 1 }),
    };
    const { flavors, clusterQueues, localQueues, workloads } = scene.kueue;
    await t.keepObjects([flavors, clusterQueues, localQueues, workloads], expected);
  },
});
