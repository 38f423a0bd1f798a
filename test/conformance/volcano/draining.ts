import { PODS } from '@/lib/kube/types';
import { POD_SCRIPT } from '@/sandbox/kubernetes/nodes';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { runSluice, startSluice } from '@/test/support/sluice';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

const SLOW_TO_STOP = { podAnnotations: { [POD_SCRIPT.stopSeconds]: 'never' } };

export const drainAndResume = defineCase({
  id: 'drain-and-resume',
  title: 'Drain aborts what its preview names, and Open resumes just that',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', roomFor(2));
    await scene.run('paused', 'team');
    await scene.commandJob('paused', 'AbortJob');
    await scene.untilPhase('paused', 'Aborted');
    await scene.run('running', 'team', { replicas: 2 });
    await scene.enqueue('waiting', 'team');
    await scene.expectShown('team', { counts: { pending: 1, admitted: 1, suspended: 1 } });

    const aborted = t.release === V1_16 ? ['running'] : ['running', 'waiting'];
    const preview = await scene.preview('team', 'drain');
    t.expect(preview.effects).toEqual({
      evicted: aborted,
      ...(t.release === V1_16 && { frozen: ['waiting'] }),
    });
    t.expect(preview).toMatchObject({ destructive: true, freed: { cpu: 0.02 } });
    await scene.act('team', 'drain', { plan: preview.plan });
    // `done` promises that the hardware is free by now.
    t.expect((await scene.pods('running')).filter(({ status }) => status?.phase === 'Running')).toEqual([]);
    await scene.expectShown('team', {
      state: 'drained',
      counts: { admitted: 0, suspended: aborted.length + 1 },
    });
    await scene.untilPhase('running', 'Aborted');
    await t.afterMarker();
    t.checkpoint('drained', await scene.show('team'));

    t.expect((await scene.preview('team', 'open')).effects.resumed).toEqual(aborted);
    await scene.act('team', 'open');
    await t.kube.patch(QUEUES, { name: scene.nameOf('team') }, { spec: roomFor(3) });
    await Promise.all([scene.untilRunning('running'), scene.untilRunning('waiting')]);
    await t.afterMarker();
    t.checkpoint('opened', { ...(await scene.show('team')), retries: await scene.retries() });
    await scene.expectShown('team', { state: 'open', warnings: [], counts: { admitted: 2, suspended: 1 } });
  },
});

export const drainBlockers = defineCase({
  id: 'drain-blockers',
  title: 'Drain leaves a job without retries and a plain pod running, and names them',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const blockedBy = (code: string, name: string) => ({ code, stuck: true, objects: [{ name }] });
    await scene.addQueue('team');
    await Promise.all([
      scene.run('fine', 'team'),
      scene.run('spent', 'team', { maxRetry: 1 }),
      scene.runPod('plain', 'team'),
    ]);
    await scene.expectShown('team', { counts: { admitted: 3 } });

    const preview = await scene.preview('team', 'drain');
    t.expect(preview.effects).toEqual({ evicted: ['fine'], blocks: ['plain', 'spent'] });
    t.expect(preview.codes).toEqual(t.expect.arrayContaining(['unresumable', 'noCommand']));
    t.expect(preview.offers).toMatchObject([{ consent: 'abortUnresumable', count: 1 }]);
    t.expect((await scene.ask('team', 'drain', 0, { plan: preview.plan })).status).toBe(202);
    await scene.untilPhase('fine', 'Aborted');
    await scene.expectShown('team', {
      state: 'draining',
      progress: { remaining: 2, total: 3, stalled: true },
      blockers: [blockedBy('noCommand', 'plain'), blockedBy('unresumable', 'spent')],
    });
    await t.afterMarker();
    t.checkpoint('without consent', { ...(await scene.show('team')), plain: await scene.showPod('plain') });

    const consent = { consent: ['abortUnresumable' as const] };
    t.expect((await scene.preview('team', 'drain', consent)).effects).toEqual({
      lost: ['spent'],
      blocks: ['plain'],
    });
    t.expect((await scene.ask('team', 'drain', 0, consent)).status).toBe(202);
    await scene.untilPhase('spent', 'Aborted');
    await t.kube.delete(PODS, { namespace: t.namespace, name: 'plain' });
    await scene.expectShown('team', { state: 'drained', blockers: [] });
    await scene.untilState('team', 'Closed');

    await scene.expectShown('team', { actions: { open: { allowed: true } } });
    const opening = await scene.preview('team', 'open');
    t.expect(opening.effects).toEqual({ resumed: ['fine'] });
    t.expect(opening.codes).toContain('staysAborted');
    await scene.act('team', 'open');
    await scene.untilRunning('fine');
    await t.afterMarker();
    t.checkpoint('opened', await scene.show('team'));

    await scene.commandJob('spent', 'ResumeJob');
    await scene.untilPhase('spent', 'Failed');
  },
});

export const drainTree = defineCase({
  id: 'drain-tree',
  title: "draining a parent aborts its children's jobs, and Open resumes them",
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('parent');
    await scene.addQueue('child', { parent: 'parent' });
    await scene.run('job', 'child');
    await scene.expectShown('parent', { subtreeCounts: { admitted: 1 } });
    t.expect(await scene.preview('parent', 'drain')).toMatchObject({
      effects: { evicted: ['job'] },
      followers: [{ id: scene.idOf('child') }],
    });

    await scene.act('parent', 'drain');
    await scene.expectShown('child', { state: 'drained', inheritedFrom: scene.idOf('parent') });
    await scene.untilPhase('job', 'Aborted');
    await t.afterMarker();
    t.checkpoint('drained', await scene.show('child'));

    await scene.act('parent', 'open');
    await scene.untilRunning('job');
    t.checkpoint('opened', await scene.show('child'));
    await scene.expectShown('child', { state: 'open', counts: { admitted: 1, suspended: 0 } });
  },
});

export const drainAcrossRestart = defineCase({
  id: 'drain-across-restart',
  title: 'a drain waits for slow pods, and a restarted Sluice still follows and undoes it',
  releases: [V1_7, V1_16],
  needs: ['shared-objects', 'nodes'],
  // From here on, actions are kept in the cluster.
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    const id = scene.idOf('team');
    const { kubeconfig, nodes } = t.sandbox;
    await runSluice(['install', '--kubeconfig', kubeconfig]);
    await scene.addQueue('team');
    await scene.run('slow', 'team', SLOW_TO_STOP);

    let sluice = await startSluice({ kubeconfig });
    const expectShown = (shown: object) => t.expect.poll(() => sluice.api.queue(id)).toMatchObject(shown);
    const waiting = { state: 'draining', stoppedBy: { outside: false, reason: 'New drivers' } };
    const slowPod = t.expect.arrayContaining([
      t.expect.objectContaining({ code: 'podsTerminating', count: 1 }),
    ]);
    try {
      await expectShown({ historyKept: true, counts: { admitted: 1 } });
      t.expect((await sluice.api.act(id, { action: 'drain', reason: 'New drivers' })).status).toBe(202);
      await expectShown({ ...waiting, blockers: slowPod, counts: { admitted: 0, suspended: 1 } });
      await sluice.stop('SIGKILL');

      await t.afterMarker();
      t.checkpoint('a pod is still ending', await scene.show('team'));
      sluice = await startSluice({ kubeconfig });
      await expectShown({ ...waiting, blockers: slowPod });

      await nodes.release({ namespace: t.namespace, owner: 'slow' });
      await expectShown({ state: 'drained', actions: { open: { allowed: true } } });
      t.expect((await sluice.api.act(id, { action: 'open', waitSeconds: 60 })).body).toMatchObject({
        outcome: 'done',
      });
      await scene.untilRunning('slow');
      t.checkpoint('opened', await scene.show('team'));
    } finally {
      await sluice.stop();
    }
  },
});
