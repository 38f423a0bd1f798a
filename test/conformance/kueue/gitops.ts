import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { RELEASES } from './scene';

export const gitOps = defineCase({
  id: 'gitops',
  title: 'a sync that states stopPolicy undoes a hold and is named; one that leaves it out undoes nothing',
  releases: [...RELEASES],
  needs: ['shared-objects'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    const fieldManager = 'argocd-controller';
    const sync = (stopPolicy?: 'None') => {
      const manifest = scene.kueue.localQueue(t.namespace, queue.name, parent.name, stopPolicy);
      const annotations = {
        'argocd.argoproj.io/tracking-id': `queues:kueue.x-k8s.io/LocalQueue:${queue.name}`,
      };
      const metadata = { ...manifest.metadata, annotations };
      return t.kube.apply(queue.resource, queue, { ...manifest, metadata }, { fieldManager, force: true });
    };
    await sync();
    await scene.expectPreview(queue, 'hold', {
      warnings: { gitOpsOwned: t.expect.stringMatching(/Argo CD application queues .* ignoreDifferences/) },
    });
    await scene.act(queue, 'hold', { reason: 'New drivers' });
    await scene.enqueue('waiting', queue);
    await sync();
    await scene.note('synced without stopPolicy');
    await scene.expectShown(queue, { state: 'held', stoppedBy: { outside: false, reason: 'New drivers' } });

    await sync('None');
    await scene.untilStarted('waiting');
    await scene.note('synced with stopPolicy');
    await scene.expectShown(queue, {
      state: 'open',
      warnings: [{ code: 'stopReverted', message: t.expect.stringContaining(`by ${fieldManager}`) }],
    });

    await scene.setStopPolicy(queue, 'Hold');
    await t.expect
      .poll(async () => (await scene.shown(queue))?.stoppedBy)
      .toEqual({ outside: true, by: 'conformance', at: t.expect.any(String) });

    await scene.expectShown(queue, { actions: { close: { allowed: true } } });
    await scene.act(queue, 'close');
    await sync('None');
    await scene.note('closed, then synced');
    await scene.expectShown(queue, { state: 'closing', warnings: [] });
  },
});
