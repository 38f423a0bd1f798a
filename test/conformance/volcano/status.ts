import { JOBS, POD_GROUPS, QUEUES } from '@/sandbox/volcano/kinds';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

export const counters = defineCase({
  id: 'status-counters',
  title: 'Sluice counts work whether or not the queue status does',
  releases: [V1_7, V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', roomFor(2));
    await scene.run('finished', 'team');
    await scene.endPods('finished');
    await scene.untilPhase('finished', 'Completed');
    await scene.run('aborted', 'team');
    await scene.commandJob('aborted', 'AbortJob');
    await scene.untilPhase('aborted', 'Aborted');
    await scene.run('running', 'team', { replicas: 2 });
    await scene.enqueue('waiting', 'team');
    const group = await scene.groupOf('waiting');
    t.checkpoint('why it waits', await scene.untilEvent(group!.metadata.name, 'quota insufficient'));
    await t.afterMarker();
    const { pending = 0, inqueue = 0, running = 0, allocated } = (await scene.queue('team')).status ?? {};
    t.checkpoint('the work', await scene.show('team'));
    t.checkpoint('the status', { pending, inqueue, running, allocated });
    await t.keepObjects([QUEUES, JOBS, POD_GROUPS], {
      [scene.idOf('team')]: { pending: 1, reserved: 0, admitted: 1, suspended: 1 },
    });
  },
});

export const statusEdit = defineCase({
  id: 'status-edit',
  title: 'an edit of status.state changes nothing, and Sluice does not pretend that it did',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    const edit = { spec: { weight: 7 }, status: { state: 'Closed' } };
    const answer = await t.refusal(t.kube.patch(QUEUES, { name: scene.nameOf('team') }, edit));
    await t.afterMarker();
    const { spec, status } = await scene.queue('team');
    t.checkpoint('after the edit', { answer, weight: spec?.weight, state: status?.state });

    // Sluice has seen the edit once it has seen the job that came after it.
    await scene.run('later', 'team');
    await scene.expectShown('team', { state: 'open', own: { closed: false }, counts: { admitted: 1 } });
  },
});

export const lockOut = defineCase({
  id: 'status-lock-out',
  title: 'a write to the status subresource locks the controller out until its field manager is removed',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    const name = scene.nameOf('team');
    await scene.addQueue('team');
    const closed = { status: { state: 'Closed' } };
    await t.kube.patch(QUEUES, { name, subresource: 'status' }, closed, { fieldManager: 'by-hand' });
    await scene.expectShown('team', { state: 'closed' });

    t.expect((await scene.ask('team', 'open', 1)).status).not.toBe(200);
    await scene.commandQueue('team', 'OpenQueue');
    t.checkpoint('the Event', await scene.untilEvent(name, 'from Closed to Open failed for Apply failed'));
    await t.afterMarker();
    t.checkpoint('locked out', await scene.show('team'));
    await scene.expectShown('team', { state: 'closed' });

    const { managedFields = [] } = (await scene.queue('team')).metadata;
    const path = `/metadata/managedFields/${managedFields.findIndex(({ manager }) => manager === 'by-hand')}`;
    await t.kube.patch(QUEUES, { name }, [
      { op: 'test', path: `${path}/manager`, value: 'by-hand' },
      { op: 'remove', path },
    ]);
    await scene.commandQueue('team', 'OpenQueue');
    await scene.untilState('team', 'Open');
    const owners = (await scene.queue('team')).metadata.managedFields
      ?.filter(({ fieldsV1 }) => JSON.stringify(fieldsV1).includes('"f:state"'))
      .map(({ manager, operation }) => `${manager} ${operation}`);
    t.checkpoint('repaired', { owners });
    await scene.expectShown('team', { state: 'open' });
  },
});
