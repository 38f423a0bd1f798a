import { PODS } from '@/lib/kube/types';
import { GROUP_ANNOTATION, POD_GROUPS } from '@/sandbox/volcano/kinds';
import { plainPod, podGroup } from '@/sandbox/volcano/objects';
import { defineCase } from '../harness';
import { expectFound } from '../support/job-search';
import { Scene, V1_16 } from './scene';

export const podsWithoutGroup = defineCase({
  id: 'unqueued-pods',
  title:
    'pods get no PodGroup in a closed or missing queue, nor one that they name, and are found with the reason',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    const { namespace } = t;
    await scene.addQueue('open');
    await scene.addQueue('shut');
    await scene.act('shut', 'close');
    await t.until('the webhook to see the close', () =>
      t.kube
        .create(
          POD_GROUPS,
          podGroup({ namespace, name: 'probe' }, { queue: scene.nameOf('shut'), minMember: 1 }),
          { dryRun: true },
        )
        .then(
          () => false,
          () => true,
        ),
    );
    const pod = (name: string, queue: string) =>
      plainPod({ namespace, name, queue: scene.nameOf(queue), requests: { cpu: '10m' } });
    await t.create(PODS, pod('locked-out', 'shut'));
    await t.create(PODS, pod('lost', 'nowhere'));
    const metadata = { namespace, name: 'lonely', annotations: { [GROUP_ANNOTATION]: 'gang' } };
    await t.create(PODS, { ...pod('lonely', 'open'), metadata });
    // The controller and the scheduler have passed those three once a later pod runs.
    await scene.runPod('later', 'open');

    const codes = { 'locked-out': 'queueClosed', lost: 'queueMissing', lonely: 'groupMissing' };
    for (const [name, code] of Object.entries(codes)) {
      t.checkpoint(name, await scene.showPod(name));
      await expectFound(t, `pod/${name}`, { unqueued: { code } });
    }
    t.checkpoint(
      'groups',
      (await scene.groups()).map((group) => group.metadata.ownerReferences?.[0]?.name),
    );

    await scene.act('shut', 'open');
    await t.create(
      POD_GROUPS,
      podGroup({ namespace, name: 'gang' }, { queue: scene.nameOf('open'), minMember: 1 }),
    );
    for (const name of ['locked-out', 'lonely'])
      await expectFound(t, `pod/${name}`, { counts: { admitted: 1 } });
  },
});
