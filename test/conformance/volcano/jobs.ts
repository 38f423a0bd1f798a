import { PODS } from '@/lib/kube/types';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

export const completion = defineCase({
  id: 'completion',
  title: 'a finished job loses its PodGroup, leaves the counts and makes room',
  releases: [V1_3, V1_7, V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', roomFor(1));
    await scene.run('first', 'team');
    await scene.enqueue('second', 'team');
    await scene.expectShown('team', { counts: { pending: 1, admitted: 1 } });
    await scene.endPods('first');
    await scene.untilPhase('first', 'Completed');
    await scene.untilRunning('second');
    await t.afterMarker();
    t.checkpoint('first has finished', await scene.show('team'));
    await scene.expectShown('team', { counts: { pending: 0, admitted: 1, suspended: 0 } });
  },
});

export const abortAndResume = defineCase({
  id: 'abort-and-resume',
  title: 'an aborted job counts as suspended, and its third resume fails it',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('job', 'team');
    for (const resume of [1, 2, 3]) {
      await scene.commandJob('job', 'AbortJob');
      await scene.untilPhase('job', 'Aborted');
      await scene.expectShown('team', { counts: { pending: 0, admitted: 0, suspended: 1 } });
      await t.until('its pod to end', async () => (await scene.pods('job')).length === 0);
      if (resume === 1) t.checkpoint('aborted', await scene.show('team'));

      await scene.commandJob('job', 'ResumeJob');
      await (resume < 3 ? scene.untilRunning('job') : scene.untilPhase('job', 'Failed'));
      const { state, retryCount } = (await scene.job('job')).status ?? {};
      t.checkpoint(`resume ${resume}`, { phase: state?.phase, retryCount });
    }
    await scene.expectShown('team', { counts: { pending: 0, admitted: 0, suspended: 0 } });
  },
});

export const slowAbort = defineCase({
  id: 'abort-with-slow-pods',
  title: 'a queue reads Closed while the pods of its aborted job are still ending',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('job', 'team');
    const [pod] = await scene.pods('job');
    await t.kube.patch(PODS, pod!.metadata, { metadata: { finalizers: ['sluice.dev/test'] } });
    try {
      await scene.act('team', 'close');
      await scene.commandJob('job', 'AbortJob');
      await scene.untilState('team', 'Closed');
      await t.afterMarker();
      t.checkpoint('pods ending', await scene.show('team'));
    } finally {
      await t.kube.patch(PODS, pod!.metadata, { metadata: { finalizers: null } });
    }
    await scene.untilPhase('job', 'Aborted');
    t.checkpoint('pods ended', await scene.show('team'));
    await scene.expectShown('team', { state: 'closed', counts: { admitted: 0, suspended: 1 } });
  },
});

export const restartWhileClosed = defineCase({
  id: 'restart-while-closed',
  title: 'a running job that restarts in a closed queue is terminated',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('fragile', 'team', { policies: [{ event: 'PodEvicted', action: 'RestartJob' }] });
    await scene.expectShown('team', { counts: { admitted: 1 } });
    const { effects, codes } = await scene.preview('team', 'close');
    t.expect(effects).toEqual({ atRisk: ['fragile'] });
    t.expect(codes).toContain('restartTerminates');
    await scene.act('team', 'close');
    await t.afterMarker();

    await scene.losePod('fragile');
    await scene.untilPhase('fragile', 'Terminated');
    await scene.untilState('team', 'Closed');
    await t.afterMarker();
    t.checkpoint('after losing a pod', await scene.show('team'));
    await scene.expectShown('team', { state: 'closed', counts: { pending: 0, admitted: 0, suspended: 0 } });
  },
});
