import { JOBS } from '@/sandbox/kubernetes/types';
import { job } from '@/sandbox/kueue/objects';
import { removeCrds } from '@/sandbox/support/crds';
import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { RELEASES } from './scene';

const POLICIES = {
  group: 'admissionregistration.k8s.io',
  version: 'v1',
  plural: 'validatingadmissionpolicies',
};

export const closeFaults = defineCase({
  id: 'close-faults',
  title:
    'nothing reads closed without the policy, and neither an API server restart nor lost CRDs block a job',
  releases: [...RELEASES],
  needs: ['shared-objects', 'controller'],
  alone: true,
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    const open = await scene.addLocalQueue('open', parent);
    await scene.expectPreview(queue, 'close', {});
    await scene.act(queue, 'close');
    await scene.expectShown(queue, { state: 'closed' });
    await scene.untilRefusing(queue);

    await t.kube.delete(POLICIES, { name: 'closed-queues.sluice.dev' });
    await scene.untilAccepting(queue);
    await scene.note('without the policy');
    await scene.expectShown(queue, {
      state: 'open',
      own: { closed: true },
      warnings: [{ code: 'closeNotEnforced', message: t.expect.stringContaining('sluice install') }],
    });
    t.expect(await scene.ask(open, 'close')).toMatchObject({
      status: 422,
      body: { detail: t.expect.stringContaining('sluice install') },
    });
    await scene.install();
    await scene.expectShown(queue, { state: 'closed', warnings: [] });

    await t.sandbox.apiServer.restart();
    t.checkpoint('the API server has restarted', {
      open: await scene.tryJob(open.name),
      unlabelled: await scene.tryJob(undefined),
      closed: await scene.untilRefusing(queue),
    });

    const kueue = t.sandbox.backend('kueue');
    await kueue.stop();
    try {
      await removeCrds(t.kube, kueue.domain);
      // The API server drops Kueue's webhooks a moment after they are deleted.
      await scene.untilAccepting(queue);
      const submit = (name: string) => t.refusal(t.create(JOBS, job(t.namespace, name, { queue: name })));
      t.checkpoint("Kueue's CRDs are gone", {
        open: await submit(open.name),
        closed: await submit(queue.name),
      });
      await t.expect.poll(() => scene.shown(queue)).toBeUndefined();
    } finally {
      await kueue.install();
      await kueue.startController();
    }
    await t.until('Sluice to find Kueue again', async () =>
      (await t.api.queues()).sources.some(({ status }) => status === 'live'),
    );
  },
});
