import { parseQuantity } from '@/lib/model/common/quantity';
import type { Attention } from '@/lib/model/queues/attention';
import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { findCondition } from '@/sandbox/support/conditions';
import { type CaseContext, defineCase } from '../harness';
import { type QueueRef, RELEASES, Scene } from './scene';

const short = (t: CaseContext, name: string) => name.replace(t.name(''), '');

async function shownTree(t: CaseContext) {
  const { body } = await t.api.get<QuotaTrees>(`/api/v1/quota?resource=cpu&q=${t.name('flavor')}`);
  return body.pools
    .flatMap(({ rows }) => rows)
    .map(
      ({ depth, name, free, note, quota: { used, nominal, borrowed, lendable, limit, waiting } }) =>
        `${'>'.repeat(depth)}${short(t, name)}: ${used}/${nominal} borrowed ${borrowed} lendable ${lendable} limit ${limit} free ${free} waiting ${waiting}${note ? ` ${note.code}` : ''}`,
    );
}

async function concerns(t: CaseContext, { id }: QueueRef) {
  const { body } = await t.api.get<Attention>('/api/v1/attention');
  return body.concerns.filter(({ queue }) => queue === id).map(({ code }) => code);
}

export const cohortTree = defineCase({
  id: 'cohort-tree',
  title:
    'quota is lent along the whole tree, within its limits, and exactly what is shown as free can be had',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { kueue } = scene;
    const [company, research, product] = [t.name('company'), t.name('research'), t.name('product')];
    await t.create(
      kueue.cohorts,
      kueue.cohort(research, { parent: company, quota: { [t.name('flavor')]: { cpu: 1 } } }),
    );
    await t.create(kueue.cohorts, kueue.cohort(product, { parent: company }));
    const borrower = await scene.addQueues('borrower', { cpu: 2, cohort: research });
    const lender = await scene.addQueues('lender', {
      cpu: { nominalQuota: 4, lendingLimit: 1 },
      cohort: product,
    });
    await scene.addQueues('modest', { cpu: { nominalQuota: 1, borrowingLimit: 0 }, cohort: product });

    await scene.run('borrows', borrower.LocalQueue, { cpu: 4 });
    await scene.enqueue('one-over', borrower.LocalQueue, { cpu: 2 });
    await scene.enqueue('too-large', borrower.LocalQueue, { cpu: 6 });
    await scene.checkpoint('borrowing across the tree');
    await t.expect
      .poll(() => shownTree(t))
      .toEqual([
        'company: 4/8 borrowed 0 lendable 0 limit 8 free 1 waiting 8 cohortImplicit',
        '>product: 0/5 borrowed 0 lendable 2 limit null free 1 waiting 0',
        '>>lender: 0/4 borrowed 0 lendable 1 limit null free 4 waiting 0',
        '>>modest: 0/1 borrowed 0 lendable 1 limit 1 free 1 waiting 0',
        '>research: 4/3 borrowed 1 lendable 0 limit null free 1 waiting 8',
        '>>borrower: 4/2 borrowed 2 lendable 0 limit null free 1 waiting 8',
      ]);
    const [reported] = (await scene.read(borrower.ClusterQueue))!.status!.flavorsUsage![0]!.resources;
    t.expect((await t.api.queue(borrower.ClusterQueue.id))?.quota).toMatchObject([
      {
        used: parseQuantity(reported!.total),
        borrowed: parseQuantity(reported!.borrowed),
        heldBy: [{ namespace: t.namespace, amount: 4 }],
      },
    ]);
    await t.expect.poll(() => concerns(t, borrower.LocalQueue)).toEqual(['neverFits']);

    await scene.run('all-that-is-free', lender.LocalQueue, { cpu: 4 });
    await t.expect.poll(async () => (await shownTree(t))[0]).toMatch(/^company: 8\/8 .* free 0 /);
    // More quota anywhere in the tree decides for work that was not touched.
    await scene.setQuota(borrower.ClusterQueue, 3);
    await t.expect.poll(() => concerns(t, borrower.LocalQueue)).toEqual([]);
  },
});

export const cohortCycle = defineCase({
  id: 'cohort-cycle',
  title: 'a cycle of parents halts admission, although the queue reads as active',
  releases: [...RELEASES],
  async run(t) {
    const scene = new Scene(t);
    const { kueue } = scene;
    const [hen, egg] = [t.name('hen'), t.name('egg')];
    const { ClusterQueue: queue, LocalQueue } = await scene.addQueues('main', { cpu: 1, cohort: hen });
    await t.create(kueue.cohorts, kueue.cohort(hen, { parent: egg }));
    await t.create(kueue.cohorts, kueue.cohort(egg, { parent: hen }));
    await t.afterMarker();
    await scene.submit('fits', LocalQueue);
    await t.afterMarker();
    t.checkpoint('in the cycle', {
      active: findCondition((await scene.read(queue))?.status?.conditions, 'Active')?.status,
      admitted: Boolean((await scene.workload('fits'))!.status?.admission),
    });
    await scene.expectShown(queue, { state: 'open', warnings: [{ code: 'cohortCycle' }] });
    t.expect(await shownTree(t)).toContainEqual(t.expect.stringMatching(/free 0 waiting 1 cohortCycle$/));
    t.expect(await concerns(t, queue)).toEqual(['queueWarning']);

    await t.kube.patch(
      kueue.cohorts,
      { name: egg },
      { spec: { parentName: null } },
      { fieldManager: 'conformance' },
    );
    await scene.untilStarted('fits');
    await scene.expectShown(queue, { warnings: [] });
  },
});
