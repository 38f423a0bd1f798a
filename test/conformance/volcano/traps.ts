import { PODS } from '@/lib/kube/types';
import type { Attention } from '@/lib/model/queues/attention';
import { QUEUES } from '@/sandbox/volcano/kinds';
import { volcanoQueue } from '@/sandbox/volcano/objects';
import { defineCase } from '../harness';
import { Scene, V1_16, V1_7 } from './scene';

export const lostPod = defineCase({
  id: 'lost-pod-while-closed',
  title: 'a job that loses a pod in a closed queue is terminated, or waits for Open',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('job', 'team', { replicas: 2 });
    await scene.expectShown('team', { counts: { admitted: 1 } });
    const { effects, codes } = await scene.preview('team', 'close');
    t.expect(effects).toEqual({ keepsRunning: ['job'] });
    t.expect(codes).toContain(t.release === V1_7 ? 'lostPodTerminates' : 'podsNotReplaced');
    await scene.act('team', 'close');
    await t.afterMarker();

    await scene.losePod('job');
    if (t.release === V1_7) {
      await scene.untilPhase('job', 'Terminated');
      await scene.untilState('team', 'Closed');
      await t.afterMarker();
      return t.checkpoint('after losing a pod', await scene.show('team'));
    }
    const pods = async () =>
      (await scene.pods('job')).map(({ spec }) => (spec?.nodeName ? 'placed' : 'waiting'));
    await t.until('a replacement pod', async () => (await pods()).includes('waiting'));
    await t.afterMarker();
    t.checkpoint('after losing a pod', { state: await scene.stateOf('team'), pods: await pods() });
    await scene.act('team', 'open');
    await t.until('the replacement to be placed', async () => !(await pods()).includes('waiting'));
  },
});

export const finishedGroup = defineCase({
  id: 'finished-podgroup',
  title: "a finished pod's PodGroup keeps a queue Closing, and is named",
  releases: [V1_7, V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.runPod('plain', 'team');
    await scene.act('team', 'close');
    await t.sandbox.nodes.finish({ namespace: t.namespace });
    const group = await t.until('its group to count it', async () => {
      const found = await scene.groupOf('plain');
      return found?.status?.succeeded ? found : undefined;
    });
    await t.afterMarker();
    t.checkpoint('the pod has finished', {
      state: await scene.stateOf('team'),
      plain: await scene.showPod('plain'),
    });
    await scene.expectShown('team', {
      state: 'closing',
      progress: { stalled: true },
      blockers: [{ code: 'finishedGroups', objects: [{ kind: 'PodGroup', name: group.metadata.name }] }],
    });
    const concerns = async () => (await t.api.get<Attention>('/api/v1/attention')).body.concerns;
    await t.expect
      .poll(async () => (await concerns()).filter(({ queue }) => queue === scene.idOf('team')))
      .toMatchObject([{ code: 'finishedWorkHolds', title: 'Close stalled' }]);

    await t.kube.delete(PODS, { namespace: t.namespace, name: 'plain' });
    await scene.expectShown('team', { state: 'closed', blockers: [] });
  },
});

export const childClosedAgain = defineCase({
  id: 'child-closed-again',
  title: 'a parent reopens a child that was closed on purpose after it',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('parent');
    await scene.addQueue('child', { parent: 'parent' });
    await scene.expectShown('parent', { children: [scene.idOf('child')] });
    const followers = [{ id: scene.idOf('child') }];
    t.expect(await scene.preview('parent', 'close')).toMatchObject({
      followers,
      codes: t.expect.arrayContaining(['childrenFollow']),
    });
    await scene.act('parent', 'close');
    await scene.expectShown('child', { state: 'closed', inheritedFrom: scene.idOf('parent') });

    t.expect((await scene.preview('child', 'close')).codes).toContain('reopensWithParent');
    await scene.commandQueue('child', 'CloseQueue');
    await t.afterMarker();
    t.expect(await scene.preview('parent', 'open')).toMatchObject({ followers, codes: ['childrenReopen'] });
    await scene.act('parent', 'open');
    t.checkpoint('parent opened', await scene.show('child'));
  },
});

export const gitOps = defineCase({
  id: 'gitops',
  title: "a GitOps tool's apply cannot undo a close, but fails while the queue is Closing",
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const name = scene.nameOf('team');
    const sync = (weight: number) =>
      t.refusal(
        t.kube.apply(QUEUES, { name }, volcanoQueue(name, { weight }), {
          fieldManager: 'argocd-controller',
          force: true,
        }),
      );
    await scene.addQueue('team');
    await sync(2);
    await scene.run('job', 'team');
    await scene.expectShown('team', { counts: { admitted: 1 } });
    t.expect((await scene.preview('team', 'close')).codes).toContain('syncFails');

    await scene.act('team', 'close');
    t.checkpoint('a sync while Closing', await sync(3));
    await scene.remove('job');
    await scene.expectShown('team', { state: 'closed', counts: { admitted: 0 } });
    const answer = await sync(3);
    await t.afterMarker();
    t.checkpoint('a sync while Closed', { answer, state: await scene.stateOf('team') });

    const { warnings } = await scene.preview('team', 'delete');
    t.expect(warnings).toContainEqual({ code: 'gitOpsOwned', message: t.expect.stringContaining('Argo CD') });
  },
});

export const repair = defineCase({
  id: 'repair',
  title: 'Sluice names the field manager that locks a queue, and Repair frees it',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    const address = { name: scene.nameOf('team'), subresource: 'status' };
    await scene.addQueue('team');
    await t.kube.patch(QUEUES, address, { status: { state: 'Closed' } }, { fieldManager: 'by-hand' });
    await scene.expectShown('team', {
      state: 'closed',
      stoppedBy: { outside: true, by: 'by-hand' },
      warnings: [{ code: 'stateLocked', message: t.expect.stringContaining('by-hand') }],
    });
    t.expect((await scene.preview('team', 'open')).codes).toContain('stateLocked');

    await scene.act('team', 'repair');
    await t.afterMarker();
    t.checkpoint('repaired', await scene.show('team'));
    await scene.act('team', 'open');
    t.checkpoint('opened', await scene.show('team'));
    await scene.expectShown('team', { state: 'open', warnings: [] });
  },
});
