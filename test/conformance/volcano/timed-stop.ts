import { runSluice } from '@/test/support/sluice';
import { stopsIn } from '@/test/support/stops';
import { defineCase } from '../harness';
import { applyStop, FAR_OFF, inAMoment } from '../harness/timed-stop';
import { roomFor, Scene, V1_16, V1_7 } from './scene';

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

export const deleteAfterBacklog = defineCase({
  id: 'delete-after-backlog',
  title: 'a delete that waits lets the backlog start, and only then closes the queue',
  releases: [V1_7, V1_16],
  needs: ['shared-objects'],
  alone: true,
  async run(t) {
    const scene = new Scene(t);
    await runSluice(['install', '--kubeconfig', t.sandbox.kubeconfig]);
    await scene.addQueue('team', roomFor(1));
    await scene.run('running', 'team');
    await scene.enqueue('waiting', 'team');
    await scene.expectShown('team', { historyKept: true, counts: { pending: 1, admitted: 1 } });
    const request = { ifBusy: 'wait' } as const;
    await t.expect
      .poll(async () => (await scene.ask('team', 'delete', 0, { ...request, dryRun: true })).status)
      .toBe(200);
    const { effects, codes, plan, destructive } = await scene.preview('team', 'delete', request);
    t.expect([effects, destructive]).toEqual([{ keepsRunning: ['running'], waits: ['waiting'] }, true]);
    t.expect(codes.filter((code) => code.startsWith('backlog'))).toEqual(['backlogFirst']);

    const { name } = (await scene.ask('team', 'delete', 0, { ...request, plan })).body.stop!;
    const entry = async () => (await stopsIn(t.kube).status(name))?.queues?.[0];
    await t.expect.poll(entry).toMatchObject({ message: t.expect.stringContaining('stays open') });
    await t.afterMarker();
    t.checkpoint('a job waits', await scene.show('team'));

    await scene.remove('running');
    await scene.untilRunning('waiting');
    await scene.untilState('team', 'Closing');
    t.checkpoint('the backlog has started', {
      ...(await scene.show('team')),
      newJob: await scene.trySubmit('team'),
    });

    if (t.release === V1_16) {
      // Its new pod would never be placed in a closed queue.
      const [lost] = await scene.pods('waiting');
      await scene.losePod('waiting');
      await t.until('a new pod to run', async () =>
        (await scene.pods('waiting')).some(
          ({ metadata, status }) => metadata.uid !== lost?.metadata.uid && status?.phase === 'Running',
        ),
      );
      await scene.untilRunning('waiting');
      await scene.untilState('team', 'Closing');
      t.checkpoint('a lost pod was replaced', await scene.show('team'));
    }

    await scene.endPods('waiting');
    await t.expect.poll(entry).toMatchObject({ result: 'Deleted' });
    t.checkpoint('deleted', {
      state: await scene.stateOf('team'),
      job: (await scene.job('waiting')).status?.state?.phase,
    });
  },
});
