import type { Job } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { defineCase } from '../harness';
import { RELEASES } from './scene';
import { WorkScene } from './work-scene';

export const whyWaiting = defineCase({
  id: 'why-waiting',
  title: 'each reason to wait is named, and the work starts once that reason is taken away',
  releases: [...RELEASES],
  async run(t) {
    const scene = new WorkScene(t);
    const { work } = scene;
    const flavor = t.name('flavor');
    const priorityClass = await scene.addPriorityClass('high', 100);
    const team = await scene.addQueues('team', { cpu: 4 });
    const strict = await scene.addQueues('strict', { cpu: 2, queueingStrategy: 'StrictFIFO' });
    const picky = await scene.addQueues('picky', { cpu: 1, namespaceSelector: { matchLabels: { a: 'b' } } });
    const broken = await scene.addQueues('broken', { cpu: 1, flavor: 'late' });
    const checked = await scene.addQueues('checked', { cpu: 1, checks: [await scene.addCheck('check')] });

    await scene.run('running', team.LocalQueue, { cpu: 3 });
    await scene.enqueue('short', team.LocalQueue, { cpu: 2 });
    await scene.enqueue('huge', team.LocalQueue, { cpu: 6 });
    await scene.enqueue('exotic', team.LocalQueue, { requests: { 'example.com/fpga': 1 } });
    await scene.enqueue('stray', { ...team.LocalQueue, name: 'nowhere' });
    await scene.run('in-the-way', strict.LocalQueue);
    await scene.enqueue('head', strict.LocalQueue, { cpu: 2, priorityClass });
    await scene.submit('behind', strict.LocalQueue);
    await scene.enqueue('unwelcome', picky.LocalQueue);
    await scene.enqueue('unlucky', broken.LocalQueue);
    await scene.submit('unchecked', checked.LocalQueue);
    await scene.untilCondition('unchecked', 'QuotaReserved', /^True/);
    await scene.note('waiting');

    const short = `Needs 2 cpu in flavor ${flavor}, 1 is free.`;
    const { name } = team.ClusterQueue;
    await work.expectShown('short', {
      why: {
        code: 'quotaShort',
        message: short,
        schedulerMessage: t.expect.stringContaining('1 more needed'),
      },
    });
    await work.expectWhy(
      'huge',
      'neverFits',
      `It can never fit: it needs 6 cpu in flavor ${flavor}, and ${name} can have at most 4.`,
    );
    await work.expectWhy(
      'exotic',
      'neverFits',
      `It can never fit: ${name} has no quota for example.com/fpga.`,
    );
    await work.expectWhy('stray', 'queueMissing');
    await work.expectShown('head', { position: 1, why: { code: 'quotaShort' } });
    await work.expectShown('behind', { position: 2, why: { code: 'behindHead' } });
    await work.expectWhy('unwelcome', 'namespaceNotSelected');
    await work.expectWhy('unlucky', 'queueInactive');
    await work.expectWhy('unchecked', 'waitingForCheck');

    await scene.setStopPolicy(team.LocalQueue, 'Hold');
    await scene.untilExplained('short', /LocalQueue team is inactive/);
    await work.expectWhy('short', 'queueHeld');
    await scene.setStopPolicy(team.LocalQueue, 'None');
    await work.expectWhy('short', 'quotaShort', short);
    t.expect((await work.find('short'))?.why?.schedulerMessage ?? '').not.toContain('inactive');

    await scene.setQuota(team.ClusterQueue, 6);
    await scene.cancel('head');
    await t.kube.patch(picky.ClusterQueue.resource, picky.ClusterQueue, {
      spec: { namespaceSelector: { matchLabels: null } },
    });
    await scene.addFlavor('late');
    await scene.answer('unchecked', 'Ready');
    await scene.untilStarted('short', 'behind', 'unwelcome', 'unlucky', 'unchecked');
    await work.expectWhy('huge', 'quotaShort', `Needs 6 cpu in flavor ${flavor}, 1 is free.`);
    await scene.note('the reasons are gone');
  },
});

export const whyReclaiming = defineCase({
  id: 'why-reclaiming',
  title: 'work waits for a held borrower, and then for the preempted work to stop',
  releases: [...RELEASES],
  async run(t) {
    const scene = new WorkScene(t);
    const { work, kueue } = scene;
    const cohort = t.name('pool');
    const lender = await scene.addQueues('lender', {
      cpu: 2,
      cohort,
      preemption: { reclaimWithinCohort: 'Any' },
    });
    const borrower = await scene.addQueues('borrower', { cpu: 0, cohort });
    // No job stands behind it to complete its eviction, so the preemption lasts.
    const { template } = job(t.namespace, 'guest', { requests: { cpu: 2 } }).spec as Job['spec'];
    await t.create(kueue.workloads, {
      apiVersion: kueue.apiVersion,
      kind: 'Workload',
      metadata: scene.address('guest'),
      spec: { queueName: 'borrower', podSets: [{ name: 'main', count: 1, template }] },
    });
    await work.expectShown('guest', { state: 'admitted' });
    await scene.setStopPolicy(borrower.ClusterQueue, 'Hold');
    await scene.enqueue('owner', lender.LocalQueue, { cpu: 2 });
    await scene.enqueue('greedy', lender.LocalQueue, { cpu: 3 });
    const guest = async () => ({ guest: (await work.find('guest'))?.detail ?? 'not evicted' });
    await t.afterMarker();
    await scene.note('the borrower is held', await guest());
    await work.expectShown('owner', { why: { code: 'heldBorrower', queue: borrower.ClusterQueue.id } });
    await work.expectShown('greedy', {
      why: { code: 'neverFits', message: t.expect.stringContaining('even with borrowing') },
    });

    await scene.setStopPolicy(borrower.ClusterQueue, 'None');
    await work.expectWhy('owner', 'waitingForPreemption');
    await work.expectWhy(
      'guest',
      'evicting',
      'Kueue is evicting this workload, because it was preempted. It holds its quota until the eviction ends.',
    );
    await scene.note('the borrower is open', await guest());

    await work.act('guest', 'cancel');
    await scene.untilStarted('owner');
    await scene.note('the preempted work has gone');
  },
});
