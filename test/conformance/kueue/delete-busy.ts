import { IN_USE } from '@/sandbox/kueue/types';
import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { counts, RELEASES } from './scene';

const CANCEL = { ifBusy: 'cancel' } as const;
const LEAVE = { ifBusy: 'leave' } as const;

export const deleteCancel = defineCase({
  id: 'delete-cancel',
  title: 'Delete names the work that it refuses over, cancels just that, and its manifest applies again',
  releases: [...RELEASES],
  needs: ['nodes'],
  async run(t) {
    const scene = new ActionScene(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('team', { cpu: 3 });
    const other = await scene.addLocalQueue('other', parent);
    await scene.edit(queue, { metadata: { labels: { audited: 'yes' } } });
    await Promise.all([
      scene.run('running', queue),
      scene.runPod('plain', queue),
      scene.run('bystander', other),
    ]);
    await scene.enqueue('waiting', queue, { cpu: 3 });

    const left = { keepsRunning: ['plain', 'running'], stranded: ['waiting'] };
    await scene.expectPreview(
      queue,
      'delete',
      { effects: left, warnings: { escapesDrain: t.expect.any(String) } },
      LEAVE,
    );
    t.expect(await scene.ask(queue, 'delete')).toMatchObject({
      status: 409,
      body: { code: 'busy', detail: t.expect.stringContaining(`${t.namespace}/waiting`) },
    });
    await scene.note('refused');

    const cancelled = {
      effects: { cancelled: ['plain', 'running', 'waiting'] },
      freed: { cpu: 2 },
      destructive: true,
    };
    const { plan, manifest } = await scene.expectPreview(queue, 'delete', cancelled, CANCEL);
    await scene.act(queue, 'delete', { ...CANCEL, plan });
    await scene.untilGone('plain', 'running', 'waiting');
    await scene.note('cancelled');
    await scene.expectShown(parent, { counts: counts({ admitted: 1 }), quota: [{ used: 1 }] });

    await scene.applyAgain(queue, manifest);
    await scene.run('anew', queue);
    await scene.note('applied again');
    await scene.expectShown(queue, { state: 'open', labels: { audited: 'yes' }, history: [] });
  },
});

export const cohortShrinks = defineCase({
  id: 'cohort-shrinks',
  title: 'deleting a ClusterQueue takes its quota from the cohort, and its manifest gives it back',
  releases: [...RELEASES],
  async run(t) {
    const scene = new ActionScene(t);
    const cohort = t.name('cohort');
    const lender = await scene.addQueues('lender', { cpu: 2, cohort });
    const borrower = await scene.addQueues('borrower', { cpu: 1, cohort });
    await scene.run('borrowing', borrower.LocalQueue, { cpu: 3 });
    await scene.enqueue('entitled', lender.LocalQueue);
    const cores = (count: number) => `${count} cpu in ${t.name('flavor')}`;
    await scene.expectPreview(borrower.ClusterQueue, 'hold', {
      effects: { keepsRunning: ['borrowing'] },
      warnings: {
        borrowedUnreclaimable: `It has borrowed ${cores(2)}, which the lenders cannot reclaim while it is held. Already waiting for quota of their own: ${t.name('lender')} (${cores(1)}).`,
        stillLends: t.expect.stringContaining(cores(1)),
      },
    });

    const shrinks = `The cohort ${cohort} loses ${cores(2)}. Borrowing from the cohort now: ${t.name('borrower')} (${cores(2)}).`;
    const { manifest } = await scene.expectPreview(
      lender.ClusterQueue,
      'delete',
      { effects: { cancelled: ['entitled'] }, warnings: { cohortShrinks: shrinks } },
      CANCEL,
    );
    await scene.act(lender.ClusterQueue, 'delete', CANCEL);
    await t.afterMarker();
    await scene.note('deleted');

    await scene.cancel('borrowing');
    await scene.submit('same-size', borrower.LocalQueue, { cpu: 3 });
    await scene.untilCondition('same-size', 'QuotaReserved', /> maximum capacity/);
    await scene.note('what ran before no longer fits');
    await scene.applyAgain(lender.ClusterQueue, manifest);
    await scene.untilStarted('same-size');
    await scene.note('applied again');
  },
});

export const deleteFollowed = defineCase({
  id: 'delete-followed',
  title: 'a new Sluice follows a delete through running work, a drain and a finalizer that it leaves alone',
  releases: [...RELEASES],
  needs: ['shared-objects'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: queue, LocalQueue: local } = await scene.addQueues('team', { cpu: 2 });
    const finalizer = 'example.com/billing';
    await scene.edit(queue, { metadata: { finalizers: [IN_USE, finalizer] } });
    await Promise.all([scene.run('first', local), scene.run('second', local)]);
    const expected = {
      effects: { keepsRunning: ['first', 'second'] },
      warnings: { deleteWaits: t.expect.any(String) },
    };
    await scene.expectPreview(queue, 'delete', expected, LEAVE);
    t.expect(await scene.ask(queue, 'delete', LEAVE)).toMatchObject({ status: 202 });
    await scene.cancel('first');
    await scene.note('deleted');

    const kept = { code: 'finalizer', message: `The finalizer ${finalizer} has not been removed.` };
    await scene.inNewSluice(async () => {
      await scene.expectShown(queue, {
        state: 'deleting',
        progress: { message: '1 of 2 still holding quota' },
        blockers: [{ code: 'holdsQuota', objects: [{ name: 'second' }] }, kept],
      });
      await scene.expectPreview(queue, 'drain', { effects: { evicted: ['second'] } });
      await scene.act(queue, 'drain');
      await scene.expectShown(queue, { state: 'deleting', progress: { remaining: 0 }, blockers: [kept] });
    });
    await scene.note('drained');

    await scene.edit(queue, { metadata: { finalizers: null } });
    await t.expect.poll(() => scene.shown(queue)).toBeUndefined();
  },
});

export const deleteHurried = defineCase({
  id: 'delete-hurried',
  title: 'Drain and cancel each end a delete that waits for work, and answer done',
  releases: [...RELEASES],
  async run(t) {
    const scene = new ActionScene(t);
    for (const [name, action, options] of [
      ['drained', 'drain', {}],
      ['cancelled', 'delete', CANCEL],
    ] as const) {
      const { ClusterQueue: queue, LocalQueue: local } = await scene.addQueues(name, { cpu: 1 });
      await scene.run(name, local);
      await t.kube.delete(queue.resource, queue);
      await scene.expectShown(queue, { state: 'deleting', counts: counts({ admitted: 1 }) });
      await scene.act(queue, action, options);
      await t.until(`${name} to go`, async () => !(await scene.read(queue)));
    }
    await scene.note('both are gone');
  },
});
