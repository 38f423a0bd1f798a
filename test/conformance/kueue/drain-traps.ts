import type { Job } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import type { Workload } from '@/sandbox/kueue/types';
import { isTrue } from '@/sandbox/support/conditions';
import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { counts, RELEASES } from './scene';

export const drainTakesAlong = defineCase({
  id: 'drain-takes-along',
  title: 'Drain takes held LocalQueues along and orphans on consent, and a new Sluice puts both back',
  releases: [...RELEASES],
  needs: ['shared-objects', 'nodes'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: queue, LocalQueue: open } = await scene.addQueues('team', { cpu: 4 });
    const held = await scene.addLocalQueue('held', queue);
    const gone = await scene.addLocalQueue('gone', queue);
    await scene.run('in-team', open, { cpu: 2 });
    await scene.run('in-held', held);
    await scene.run('orphan', gone, { script: { stopSeconds: 'never' } });
    await scene.untilOnNodes('orphan');
    await scene.act(held, 'hold', { reason: 'Over budget' });
    await scene.act(gone, 'delete', { ifBusy: 'leave' });
    await t.afterMarker();

    const heldQueuesTakenAlong = t.expect.stringContaining('drains 1 held LocalQueue too');
    const { plan } = await scene.expectPreview(queue, 'drain', {
      effects: { evicted: ['in-held', 'in-team'], blocks: ['orphan'] },
      warnings: { heldQueuesTakenAlong, orphansBlock: t.expect.any(String) },
      impact: { evicted: { namespaces: { [t.namespace]: 2 } } },
      freed: { cpu: 3 },
      destructive: true,
      offers: [{ consent: 'suspendOrphans', count: 1 }],
      followers: t.expect.arrayContaining([{ id: held.id, effect: 'is drained too' }]),
    });
    t.expect(await scene.ask(queue, 'drain', { plan, reason: 'New drivers' })).toMatchObject({ status: 202 });
    const stoppedBy = { outside: false, reason: 'New drivers' };
    await scene.expectShown(queue, {
      state: 'draining',
      stoppedBy,
      progress: { message: '1 of 3 still running', stalled: true },
      blockers: [{ code: 'orphaned', objects: [{ kind: 'Job', name: 'orphan' }] }],
      quota: [{ used: 1 }],
    });
    await scene.note('without consent');

    const consent = { consent: ['suspendOrphans' as const] };
    const orphansWait = t.expect.stringContaining('only once a LocalQueue of that name exists');
    const expected = {
      effects: { evicted: ['orphan'], waits: ['in-held', 'in-team'] },
      warnings: { orphansWait },
      freed: { cpu: 1 },
    };
    await scene.expectPreview(queue, 'drain', expected, consent);
    t.expect(await scene.ask(queue, 'drain', consent)).toMatchObject({ status: 202 });
    await scene.untilCondition('orphan', 'QuotaReserved', /^False/);
    await scene.note('with consent');

    await scene.inNewSluice(async () => {
      // The queue no longer counts the orphan, but its pod is still on the hardware.
      await scene.expectShown(queue, {
        state: 'draining',
        stoppedBy,
        counts: counts({ pending: 2 }),
        blockers: [{ code: 'podsTerminating', count: 1 }],
      });
      await t.sandbox.nodes.release({ namespace: t.namespace, owner: 'orphan' });
      await scene.expectShown(queue, { state: 'drained' });
      await scene.expectShown(held, { state: 'drained', stoppedBy });
      await scene.expectPreview(queue, 'open', {
        effects: { mayStart: ['in-team'], waits: ['in-held'], resumed: ['orphan'] },
        warnings: { orphansWait },
        followers: t.expect.arrayContaining([{ id: held.id, effect: 'goes back on hold' }]),
      });
      await scene.act(queue, 'open');
    });
    await scene.untilStarted('in-team');
    await t.afterMarker();
    await scene.note('opened');
    await scene.expectShown(held, {
      state: 'held',
      stoppedBy: { outside: false, reason: 'Over budget' },
      warnings: [],
    });
    await scene.expectShown(queue, { state: 'open', warnings: [], actions: { open: { allowed: false } } });

    await scene.addLocalQueue('gone', queue);
    await scene.untilStarted('orphan');
    await scene.note('its LocalQueue has returned');
  },
});

export const drainWithoutJobs = defineCase({
  id: 'drain-without-jobs',
  title: 'Drain loses a plain Pod for good, and is blocked by a Workload that has no job',
  releases: [...RELEASES],
  needs: ['nodes'],
  async run(t) {
    const scene = new ActionScene(t);
    const { LocalQueue: queue } = await scene.addQueues('team', { cpu: 3 });
    const { template } = job(t.namespace, 'bare').spec as Job['spec'];
    const { workloads, apiVersion } = scene.kueue;
    const bare = scene.address('bare');
    const spec = { queueName: queue.name, podSets: [{ name: 'main', count: 1, template }] };
    await t.create(workloads, { apiVersion, kind: 'Workload', metadata: bare, spec });
    await Promise.all([scene.run('job', queue), scene.runPod('plain', queue)]);

    const { plan } = await scene.expectPreview(queue, 'drain', {
      effects: { evicted: ['job'], lost: ['plain'], blocks: ['bare'] },
      warnings: { plainPodsDeleted: t.expect.any(String), ownerlessBlock: t.expect.any(String) },
      freed: { cpu: 2 },
    });
    t.expect(await scene.ask(queue, 'drain', { plan })).toMatchObject({ status: 202 });
    await scene.untilGone('plain');
    await scene.expectShown(queue, {
      progress: { message: '1 of 3 still running', stalled: true },
      blockers: [{ code: 'ownerless', objects: [{ kind: 'Workload', name: 'bare' }] }],
    });
    await t.afterMarker();
    const { status } = await t.kube.get<Workload>(workloads, bare);
    const holding = ['Evicted', 'QuotaReserved'].filter((type) => isTrue(status?.conditions, type));
    await scene.note('draining', { 'Workload bare': holding });

    await t.kube.patch(workloads, bare, { spec: { active: false } }, { fieldManager: 'conformance' });
    await scene.expectShown(queue, { state: 'drained', counts: counts({ pending: 1, suspended: 1 }) });
    await scene.act(queue, 'open');
    await scene.untilStarted('job');
    await scene.note('opened');
  },
});

export const openUnderDrain = defineCase({
  id: 'open-under-drain',
  title: 'opening a held LocalQueue under a draining ClusterQueue exposes its work to that drain',
  releases: [...RELEASES],
  async run(t) {
    const scene = new ActionScene(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    await scene.run('shielded', queue);
    await scene.setStopPolicy(queue, 'Hold');
    await scene.setStopPolicy(parent, 'HoldAndDrain');
    await t.afterMarker();
    await scene.note('held');
    await scene.expectShown(parent, {
      stoppedBy: { outside: true, by: 'conformance' },
      blockers: [{ code: 'heldBelow', objects: [{ name: 'shielded' }] }],
    });

    const { plan } = await scene.expectPreview(queue, 'open', {
      effects: { atRisk: ['shielded'] },
      warnings: { parentStillStopped: t.expect.any(String) },
      destructive: true,
    });
    await scene.act(queue, 'open', { plan });
    // Kueue may evict it at once, or only at its next change.
    await t.afterMarker();
    await scene.untilExplained('shielded', /is inactive/);
    await scene.expectShown(parent, { state: 'drained', counts: counts({ pending: 1 }) });
    await scene.note('opened');
  },
});
