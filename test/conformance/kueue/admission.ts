import { JOBS } from '@/sandbox/kubernetes/types';
import { QUEUE_LABEL } from '@/sandbox/kueue/types';
import { defineCase } from '../harness';
import { counts, RELEASES, Scene } from './scene';

export const order = defineCase({
  id: 'order',
  title: 'priority goes first; a head that does not fit blocks the rest under StrictFIFO only',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const priorityClass = t.name('high');
    await t.create(scene.kueue.priorityClasses, scene.kueue.priorityClass(priorityClass, 100));
    const strict = await scene.addQueues('strict', { cpu: 2, queueingStrategy: 'StrictFIFO' });
    const lenient = await scene.addQueues('lenient', { cpu: 2 });
    for (const { LocalQueue: queue } of [strict, lenient]) {
      await scene.run(`${queue.name}-running`, queue);
      await scene.enqueue(`${queue.name}-large`, queue, { cpu: 2, priorityClass });
      await scene.submit(`${queue.name}-small`, queue);
    }
    // Kueue keeps trying a StrictFIFO head, and during each try may leave it out of `pendingWorkloads`.
    scene.unnoted.add(strict.ClusterQueue).add(strict.LocalQueue);
    await scene.untilStarted('lenient-small');
    await scene.untilCondition('lenient-large', 'QuotaReserved', /more needed/);
    await scene.expectShown(strict.ClusterQueue, { counts: counts({ pending: 2, admitted: 1 }) });
    await scene.expectShown(lenient.ClusterQueue, { counts: counts({ pending: 1, admitted: 2 }) });
    // Its message tells of the last attempt, which may or may not have come after the small job's start.
    await scene.cancel('lenient-large');
    await scene.checkpoint('the large job does not fit');

    await scene.cancel('strict-running');
    await scene.untilStarted('strict-large');
    await scene.untilCondition('strict-small', 'QuotaReserved', /^False/);
    await scene.checkpoint('there is room for either');
  },
});

export const finishing = defineCase({
  id: 'finishing',
  title: 'finished work keeps its admission, frees its quota and is in no count',
  releases: [...RELEASES],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const { LocalQueue: queue } = await scene.addQueues('team', { cpu: 2 });
    await scene.run('good', queue);
    await scene.run('bad', queue);
    await scene.enqueue('next', queue, { cpu: 2 });
    await scene.enqueue('too-large', queue, { cpu: 3 });
    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: 'good' });
    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: 'bad' }, 'Failed');
    await scene.untilStarted('next');
    await scene.checkpoint('both have ended');
    await scene.expectShown(queue, { counts: counts({ pending: 1, admitted: 1 }) });
    const { workloads } = await t.api.workloads({
      namespace: t.namespace,
      state: 'succeeded,failed',
      sort: 'name',
    });
    t.expect(workloads).toMatchObject([
      { owner: { name: 'bad' }, state: 'failed' },
      { owner: { name: 'good' }, state: 'succeeded' },
    ]);
  },
});

export const deactivation = defineCase({
  id: 'deactivation',
  title: 'a deactivated Workload is evicted and counts as suspended, until it is active again',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    await scene.run('paused', queue);
    await scene.setActive('paused', false);
    await scene.untilCondition('paused', 'QuotaReserved', /^False/);
    await scene.checkpoint('deactivated');
    await scene.expectShown(queue, { counts: counts({ suspended: 1 }) });

    await scene.setActive('paused', true);
    await scene.untilStarted('paused');
    await scene.checkpoint('reactivated');
    await scene.expectShown(queue, { counts: counts({ admitted: 1 }) });
  },
});

export const checkVerdicts = defineCase({
  id: 'check-verdicts',
  title: 'an admission check that says Retry requeues the work, and one that says Rejected deactivates it',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { LocalQueue: queue } = await scene.addQueues('team', {
      cpu: 2,
      checks: [await scene.addCheck('check')],
    });
    await scene.submit('retried', queue);
    await scene.submit('rejected', queue);
    await scene.answer('retried', 'Retry');
    await scene.answer('rejected', 'Rejected');
    await scene.untilCondition('retried', 'Evicted', /^False/);
    await scene.untilCondition('rejected', 'QuotaReserved', /^False/);
    await scene.checkpoint('answered');
    await scene.expectShown(queue, { counts: counts({ reserved: 1, suspended: 1 }) });
  },
});

export const missingFlavor = defineCase({
  id: 'missing-flavor',
  title: 'a ClusterQueue is inactive until its flavor exists',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const queues = await scene.addQueues('team', { cpu: 1, flavor: 'late' });
    await scene.enqueue('waiting', queues.LocalQueue);
    await scene.checkpoint('missing');
    for (const queue of Object.values(queues)) {
      await scene.expectShown(queue, { state: 'inactive', counts: counts({ pending: 1 }) });
    }

    await scene.addFlavor('late');
    await scene.untilStarted('waiting');
    await scene.checkpoint('made');
    await scene.expectShown(queues.LocalQueue, { state: 'open', counts: counts({ admitted: 1 }) });
  },
});

export const refusals = defineCase({
  id: 'refusals',
  title: 'a running job and a LocalQueue cannot be moved, while a waiting job can',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const from = await scene.addQueues('from', { cpu: 1 });
    const to = await scene.addQueues('to', { cpu: 1 });
    await scene.run('running', from.LocalQueue);
    await scene.enqueue('waiting', from.LocalQueue);
    const move = (job: string) =>
      t.kube.patch(JOBS, scene.address(job), { metadata: { labels: { [QUEUE_LABEL]: 'to' } } });
    const { resource } = from.LocalQueue;
    t.checkpoint('answers', {
      'move a running job': await t.refusal(move('running')),
      'move a waiting job': await t.refusal(move('waiting')),
      'move a LocalQueue': await t.refusal(
        t.kube.patch(resource, from.LocalQueue, { spec: { clusterQueue: to.ClusterQueue.name } }),
      ),
    });
    await scene.untilStarted('waiting');
    await scene.checkpoint('moved');
    await scene.expectShown(from.LocalQueue, { counts: counts({ admitted: 1 }) });
    await scene.expectShown(to.LocalQueue, { counts: counts({ admitted: 1 }) });
  },
});
