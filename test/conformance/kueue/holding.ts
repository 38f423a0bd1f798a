import { QUEUE_LABEL } from '@/sandbox/kueue/types';
import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { counts, type QueueRef, RELEASES, Scene } from './scene';

function hold(id: string, kind: QueueRef['kind']) {
  return defineCase({
    id,
    title: `Hold on a ${kind} keeps running work, lets the rest wait and count, and Open starts it`,
    releases: [...RELEASES],
    async run(t) {
      const scene = new Scene(t);
      const queues = await scene.addQueues('team', { cpu: 2 });
      await scene.run('running', queues.LocalQueue);
      await scene.enqueue('waiting', queues.LocalQueue, { cpu: 2 });
      await scene.checkpoint('open');

      await scene.act(queues[kind], 'hold');
      await scene.enqueue('meanwhile', queues.LocalQueue);
      await scene.untilExplained('waiting', /is inactive/);
      // With room for all three, only the hold can be what keeps them waiting.
      await scene.setQuota(queues.ClusterQueue, 4);
      await scene.checkpoint('held');
      const held = counts({ pending: 2, admitted: 1 });
      const inheritedFrom = kind === 'ClusterQueue' && { inheritedFrom: queues.ClusterQueue.id };
      await scene.expectShown(queues.LocalQueue, { state: 'held', counts: held, ...inheritedFrom });
      await scene.expectShown(queues.ClusterQueue, { state: inheritedFrom ? 'held' : 'open', counts: held });

      await scene.act(queues[kind], 'open');
      await scene.untilStarted('waiting', 'meanwhile');
      await scene.checkpoint('opened');
      await scene.expectShown(queues.LocalQueue, { state: 'open', counts: counts({ admitted: 3 }) });
    },
  });
}

function loseReservation(id: string, kind: QueueRef['kind']) {
  return defineCase({
    id,
    title: `Hold on a ${kind} takes away a reservation that is not yet admitted`,
    releases: [...RELEASES],
    async run(t) {
      const scene = new Scene(t);
      const queues = await scene.addQueues('team', { cpu: 2, checks: [await scene.addCheck('check')] });
      await scene.submit('checked', queues.LocalQueue);
      await scene.untilCondition('checked', 'QuotaReserved', /^True/);
      await scene.checkpoint('reserved');
      await scene.expectShown(queues[kind], { counts: counts({ reserved: 1 }) });

      await scene.act(queues[kind], 'hold');
      await scene.untilCondition('checked', 'QuotaReserved', /is inactive/);
      await scene.setQuota(queues.ClusterQueue, 3);
      await scene.checkpoint('held');
      await scene.expectShown(queues[kind], { state: 'held', counts: counts({ pending: 1 }) });

      await scene.act(queues[kind], 'open');
      await scene.answer('checked', 'Ready');
      await scene.untilStarted('checked');
      await scene.checkpoint('opened, and the check passed');
      await scene.expectShown(queues[kind], { state: 'open', counts: counts({ admitted: 1 }) });
    },
  });
}

export const holdLocalQueue = hold('hold-local-queue', 'LocalQueue');
export const holdClusterQueue = hold('hold-cluster-queue', 'ClusterQueue');
export const localReservation = loseReservation('reservation-local-queue', 'LocalQueue');
export const clusterReservation = loseReservation('reservation-cluster-queue', 'ClusterQueue');

export const defaultQueue = defineCase({
  id: 'held-default-queue',
  title: 'while the LocalQueue named default is held, unlabelled jobs run outside Kueue',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { LocalQueue: queue } = await scene.addQueues('default', { cpu: 2 });
    const before = await scene.submit('before', undefined);
    await scene.untilStarted('before');
    await scene.act(queue, 'hold');
    const during = await scene.submit('during', undefined);
    await scene.untilStarted('during');
    const labelOf = ({ metadata }: typeof before) => metadata.labels?.[QUEUE_LABEL] ?? 'no label';
    t.checkpoint('labels', { before: labelOf(before), during: labelOf(during) });
    await scene.checkpoint('held');
    await scene.expectShown(queue, { state: 'held', counts: counts({ admitted: 1 }) });
  },
});

export const heldBorrower = defineCase({
  id: 'held-borrower',
  title: 'a held ClusterQueue still lends, and what a held one has borrowed cannot be reclaimed',
  releases: [...RELEASES],
  async run(t) {
    const scene = new ActionScene(t);
    const cohort = t.name('cohort');
    const lender = await scene.addQueues('lender', {
      cpu: 2,
      cohort,
      preemption: { reclaimWithinCohort: 'Any' },
    });
    const borrower = await scene.addQueues('borrower', { cpu: 1, cohort });
    await scene.expectShown(borrower.ClusterQueue, { state: 'open' });
    await scene.expectPreview(lender.ClusterQueue, 'hold', {
      warnings: { stillLends: t.expect.stringContaining(`up to 2 cpu in ${t.name('flavor')}`) },
    });
    await scene.act(lender.ClusterQueue, 'hold');
    await scene.run('borrowing', borrower.LocalQueue, { cpu: 3 });
    await scene.checkpoint('the lender is held');

    await scene.expectPreview(borrower.ClusterQueue, 'hold', {
      effects: { keepsRunning: ['borrowing'] },
      warnings: { borrowedUnreclaimable: t.expect.stringMatching(/borrowed 2 cpu .* No lender is waiting/) },
    });
    await scene.act(borrower.ClusterQueue, 'hold');
    await scene.act(lender.ClusterQueue, 'open');
    await scene.submit('entitled', lender.LocalQueue, { cpu: 2 });
    await scene.untilCondition('entitled', 'QuotaReserved', /insufficient unused quota/);
    await scene.checkpoint('the borrower is held');
    await scene.expectShown(lender.ClusterQueue, { state: 'open', counts: counts({ pending: 1 }) });

    await scene.act(borrower.ClusterQueue, 'open');
    await scene.untilStarted('entitled');
    await scene.untilCondition('borrowing', 'QuotaReserved', /2 more needed/);
    await scene.checkpoint('both are open');
    await scene.expectShown(borrower.ClusterQueue, { counts: counts({ pending: 1 }) });
    await scene.expectShown(lender.ClusterQueue, { counts: counts({ admitted: 1 }) });
  },
});
