import { parse } from 'yaml';
import { PODS } from '@/lib/kube/types';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

export const deleteQueue = defineCase({
  id: 'delete',
  title: 'Sluice refuses to delete a busy queue, and deletes an idle one',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('precious', 'team');
    await scene.expectShown('team', { counts: { admitted: 1 } });
    const refused = await scene.ask('team', 'delete');
    t.expect(refused.status).toBe(409);
    t.expect(JSON.stringify(refused.body)).toContain('precious');
    await t.afterMarker();
    t.checkpoint('refused', await scene.show('team'));
    await scene.expectShown('team', { state: 'open' });

    await scene.remove('precious');
    await scene.expectShown('team', { counts: { admitted: 0 } });
    if (t.release === V1_3) {
      const refusal = await t.refusal(t.kube.delete(QUEUES, { name: scene.nameOf('team') }));
      t.expect(refusal).toMatchObject({
        message: t.expect.stringContaining('only queue with state `Closed`'),
      });
    }
    await scene.act('team', 'delete');
    t.expect(await scene.stateOf('team')).toBe('gone');
  },
});

export const deleteLeaving = defineCase({
  id: 'delete-leave',
  title: 'a job that is left behind is terminated at its next pod event, as the preview says',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const workloads = async () =>
      (await t.api.workloads({ namespace: t.namespace, q: 'stranded' })).workloads;
    await scene.addQueue('team');
    await scene.run('stranded', 'team', { replicas: 2 });
    // Lets the job's own start-up events pass, as any one of them would already end it.
    await t.afterMarker();
    await scene.expectShown('team', { counts: { admitted: 1 } });
    const leave = { ifBusy: 'leave' } as const;
    t.expect(await scene.preview('team', 'delete', leave)).toMatchObject({
      effects: { lost: ['stranded'] },
      codes: ['deleteTerminates'],
    });
    await scene.act('team', 'delete', leave);
    await t.afterMarker();
    t.checkpoint('stranded', await scene.show('team'));
    await t.expect.poll(workloads).toMatchObject([{ queue: scene.idOf('team'), state: 'admitted' }]);

    await scene.losePod('stranded');
    await scene.untilPhase('stranded', 'Terminated');
    await t.afterMarker();
    t.checkpoint('after losing a pod', await scene.show('team'));
    await t.expect.poll(workloads).toMatchObject([{ state: 'failed' }]);
  },
});

export const deleteCancelling = defineCase({
  id: 'delete-cancel',
  title: 'a delete that cancels takes all the work and its pods, and its manifest applies again',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', { ...roomFor(2), weight: 5 });
    await scene.run('aborted', 'team');
    await scene.commandJob('aborted', 'AbortJob');
    await scene.untilPhase('aborted', 'Aborted');
    await Promise.all([scene.run('running', 'team'), scene.runPod('plain', 'team')]);
    await scene.enqueue('waiting', 'team');
    await scene.expectShown('team', { counts: { pending: 1, admitted: 2, suspended: 1 } });
    const { spec } = await scene.queue('team');

    const { effects, plan } = await scene.preview('team', 'delete', { ifBusy: 'cancel' });
    t.expect(effects).toEqual({ cancelled: ['aborted', 'plain', 'running', 'waiting'] });
    const { manifest } = await scene.act('team', 'delete', { ifBusy: 'cancel', plan });
    await t.until(
      'the pods to go',
      async () => (await t.kube.list(PODS, { namespace: t.namespace })).length === 0,
    );
    t.checkpoint('deleted', { ...(await scene.show('team')), groups: (await scene.groups()).length });

    await scene.createOnceAccepted(QUEUES, parse(manifest ?? ''));
    await scene.run('again', 'team');
    t.expect((await scene.queue('team')).spec).toEqual(spec);
    t.checkpoint('applied again', await scene.show('team'));
  },
});
