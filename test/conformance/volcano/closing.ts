import { POD_GROUPS, QUEUES } from '@/sandbox/volcano/kinds';
import { podGroup } from '@/sandbox/volcano/objects';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

export const closeAndOpen = defineCase({
  id: 'close-and-open',
  title: 'a queue goes Open, Closing, Closed and Open, and refuses jobs in between',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('first', 'team', { replicas: 2 });
    await scene.expectShown('team', { state: 'open', counts: { pending: 0, admitted: 1 } });

    await scene.act('team', 'close');
    await t.afterMarker();
    t.checkpoint('closed with a running job', await scene.show('team'));
    t.checkpoint('the Event', await scene.untilEvent(scene.nameOf('team'), 'Close queue'));
    t.checkpoint('a new job while Closing', await scene.trySubmit('team'));
    const edit = t.kube.patch(QUEUES, { name: scene.nameOf('team') }, { metadata: { labels: { a: 'b' } } });
    t.checkpoint('an edit while Closing', await t.refusal(edit));
    await scene.expectShown('team', { state: 'closing', own: { closed: true }, counts: { admitted: 1 } });

    await scene.remove('first');
    await scene.expectShown('team', { state: 'closed', counts: { pending: 0, admitted: 0 } });
    await t.afterMarker();
    const refusal = await scene.trySubmit('team');
    t.checkpoint('a new job while Closed', refusal);
    t.expect(refusal).toMatchObject({ message: t.expect.stringContaining('status is `Closed`') });

    await scene.act('team', 'open');
    await scene.run('second', 'team');
    t.checkpoint('opened', await scene.show('team'));
    await scene.expectShown('team', { state: 'open', own: { closed: false }, counts: { admitted: 1 } });
  },
});

export const closeIdle = defineCase({
  id: 'close-idle',
  title: 'an idle queue closes at once and refuses a job',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.act('team', 'close');
    await t.afterMarker();
    t.checkpoint('closed', { state: await scene.stateOf('team'), newJob: await scene.trySubmit('team') });
    t.expect((await scene.ask('team', 'close')).body).toMatchObject({ outcome: 'unchanged' });
  },
});

export const backlog = defineCase({
  id: 'backlog-of-closed-queue',
  title: 'waiting work runs, is terminated or freezes in a closed queue, by release',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team', roomFor(1));
    await scene.run('running', 'team');
    await scene.enqueue('waiting', 'team');
    await scene.expectShown('team', { counts: { pending: 1, admitted: 1 } });
    const { effects, plan } = await scene.preview('team', 'close');
    const fate = t.release === V1_16 ? 'frozen' : t.release === V1_7 ? 'lost' : 'waits';
    t.expect(effects).toEqual({ keepsRunning: ['running'], [fate]: ['waiting'] });
    await scene.act('team', 'close', { plan });
    await t.afterMarker();
    t.checkpoint('closed with a backlog', await scene.show('team'));
    await scene.expectShown('team', { state: 'closing', counts: { pending: 1, admitted: 1 } });

    await scene.remove('running');
    if (t.release === V1_3) {
      await scene.untilRunning('waiting');
      await scene.expectShown('team', { state: 'closing', counts: { pending: 0, admitted: 1 } });
    } else if (t.release === V1_7) {
      t.checkpoint('giving up', await scene.untilEvent('waiting', 'retry limit reached'));
      await scene.untilPhase('waiting', 'Terminated');
      await scene.expectShown('team', { state: 'closed', counts: { pending: 0, admitted: 0, suspended: 0 } });
      t.checkpoint('once there is room', await scene.show('team'));
    } else {
      await t.afterMarker();
      t.checkpoint('once there is room', await scene.show('team'));
      await scene.expectShown('team', {
        state: 'closing',
        counts: { pending: 1, admitted: 0 },
        blockers: [{ code: 'backlogFrozen', stuck: true, objects: [{ name: 'waiting' }] }],
      });
      await scene.act('team', 'open');
      await scene.untilRunning('waiting');
      t.checkpoint('opened', await scene.show('team'));
    }
  },
});

export const reopenClosing = defineCase({
  id: 'reopen-closing',
  title: 'a Closing queue reopens on current releases only, and Sluice claims no more',
  releases: [V1_3, V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('running', 'team');
    await scene.expectShown('team', { counts: { admitted: 1 } });
    t.expect((await scene.preview('team', 'close')).codes.includes('cannotReopen')).toBe(t.release !== V1_16);
    await scene.act('team', 'close');
    await scene.expectShown('team', { state: 'closing' });

    if (t.release === V1_16) {
      await scene.act('team', 'open');
    } else {
      t.expect((await scene.ask('team', 'open')).status).toBe(422);
      await scene.commandQueue('team', 'OpenQueue');
      t.checkpoint('the Event', await scene.untilEvent(scene.nameOf('team'), 'Open queue failed'));
    }
    await t.afterMarker();
    t.checkpoint('after Open', await scene.show('team'));
    await scene.expectShown('team', { state: t.release === V1_16 ? 'open' : 'closing' });
  },
});

export const leftoverGroup = defineCase({
  id: 'leftover-podgroup',
  title: 'a PodGroup without pods keeps a queue Closing',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const group = (name: string, minMember: number) =>
      podGroup({ namespace: t.namespace, name }, { queue: scene.nameOf('team'), minMember });
    await scene.addQueue('team');
    await scene.createOnceAccepted(POD_GROUPS, group('leftover', 1));
    await scene.expectShown('team', { counts: { pending: 0, admitted: 1 } });
    await scene.act('team', 'close');
    await t.afterMarker();
    const address = { namespace: t.namespace, name: 'leftover' };
    t.checkpoint('closed', {
      state: await scene.stateOf('team'),
      phase: (await scene.groups()).find(({ metadata }) => metadata.name === 'leftover')?.status?.phase,
      newGroup: await t.refusal(t.kube.create(POD_GROUPS, group('latecomer', 1), { dryRun: true })),
    });

    await t.kube.delete(POD_GROUPS, address);
    await scene.expectShown('team', { state: 'closed', counts: { admitted: 0 } });
  },
});
