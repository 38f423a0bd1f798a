import { PODS } from '@/lib/kube/types';
import { GROUP_ANNOTATION, POD_GROUPS } from '@/sandbox/volcano/kinds';
import { plainPod, podGroup } from '@/sandbox/volcano/objects';
import { Workloads } from '@/test/support/workloads';
import { defineCase } from '../harness';
import { roomFor, Scene, V1_16 } from './scene';

export const leftoverGang = defineCase({
  id: 'leftover-gang',
  title: 'a PodGroup whose pods have gone reads Inqueue, and keeps its quota and its queue Closing',
  releases: [V1_16],
  needs: ['nodes'],
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    const { namespace } = t;
    const queue = scene.nameOf('team');
    await scene.addQueue('team', roomFor(2));
    const spec = { queue, minMember: 2, minResources: { cpu: '20m' } };
    await scene.createOnceAccepted(POD_GROUPS, podGroup({ namespace, name: 'gang' }, spec));
    for (const name of ['head', 'submitter']) {
      const podAnnotations = { [GROUP_ANNOTATION]: 'gang' };
      await t.create(PODS, plainPod({ namespace, name, queue, requests: { cpu: '10m' }, podAnnotations }));
    }
    const status = async () =>
      (await scene.groups()).find(({ metadata }) => metadata.name === 'gang')?.status;
    await t.until('the gang to run', async () => (await status())?.running === 2);
    await t.sandbox.nodes.finish({ namespace, name: 'submitter' });
    await t.kube.delete(PODS, { namespace, name: 'head' });
    await t.until('it to be let in again', async () => {
      const { phase, succeeded } = (await status()) ?? {};
      return phase === 'Inqueue' && succeeded;
    });
    await scene.enqueue('next', 'team');
    await t.afterMarker();
    const { phase, running = 0, succeeded } = (await status())!;
    t.checkpoint('its pods have gone', {
      gang: { phase, running, succeeded },
      ...(await scene.show('team')),
    });

    await work.expectWhy('gang', 'leftover');
    await work.expectWhy('next', 'quotaShort');
    await scene.remove('next');
    await scene.expectShown('team', { counts: { pending: 0 } });
    t.expect(await scene.preview('team', 'close')).toMatchObject({
      effects: { blocks: ['gang'] },
      codes: t.expect.arrayContaining(['leftovers']),
    });
    await scene.act('team', 'close');
    await scene.expectShown('team', { state: 'closing', blockers: [{ code: 'leftovers', stuck: true }] });
    await work.act('gang', 'cancel');
    await scene.untilState('team', 'Closed');
  },
});
