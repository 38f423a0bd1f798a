import { runSluice } from '@/test/support/sluice';
import { defineCase } from '../harness';
import { applyStop, FAR_OFF, inAMoment } from '../harness/timed-stop';
import { Scene, V1_16, V1_7 } from './scene';

export const queueStop = defineCase({
  id: 'queue-stop',
  title: 'a QueueStop drains and restores in its window, and another deletes the queue once it is empty',
  releases: [V1_7, V1_16],
  needs: ['shared-objects'],
  // From here on, actions are kept in the cluster.
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    const id = scene.idOf('team');
    await runSluice(['install', '--kubeconfig', t.sandbox.kubeconfig]);
    await scene.addQueue('team');
    await scene.run('job', 'team');
    await scene.expectShown('team', { historyKept: true, counts: { admitted: 1 } });

    const window = await applyStop(t, 'window', id, { action: 'Drain', start: inAMoment(), end: FAR_OFF });
    await window.until('InEffect');
    await scene.untilPhase('job', 'Aborted');
    await scene.untilState('team', 'Closed');
    await t.afterMarker();
    t.checkpoint('drained', { ...(await scene.show('team')), stop: await window.standing() });

    await window.edit({ end: inAMoment() });
    await window.until('Restored');
    await scene.untilRunning('job');
    t.checkpoint('restored', { ...(await scene.show('team')), stop: await window.standing() });

    await scene.expectShown('team', { state: 'open', counts: { admitted: 1, suspended: 0 } });
    const retirement = await applyStop(t, 'retirement', id, { action: 'Close', then: 'Delete' });
    await retirement.until('InEffect');
    await t.afterMarker();
    t.checkpoint('one job is left', { ...(await scene.show('team')), stop: await retirement.standing() });

    await scene.endPods('job');
    await retirement.until('Deleted');
    t.checkpoint('deleted', { state: await scene.stateOf('team'), stop: await retirement.standing() });
  },
});
