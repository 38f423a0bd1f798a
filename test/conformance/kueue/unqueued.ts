import { eventsAbout } from '@/lib/kube/events';
import { PODS } from '@/lib/kube/types';
import { manifestsOf } from '@/sandbox/owners';
import { defineCase } from '../harness';
import { expectFound } from '../support/job-search';
import { Scene } from './scene';

export const misspeltPriorityClass = defineCase({
  id: 'unqueued-priority-class',
  title: 'a Job whose priority class is missing gets no Workload and no event, and is found with that reason',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new Scene(t);
    const { LocalQueue } = await scene.addQueues('team', { cpu: 2 });
    const priorityClass = t.name('hihg');
    const job = await scene.submit('typo', LocalQueue, { priorityClass });
    await t.afterMarker();
    t.checkpoint('submitted', {
      suspended: job.spec.suspend,
      hasWorkload: Boolean(await scene.workload('typo')),
      warnings: (await eventsAbout(t.kube, job.metadata)).filter(({ type }) => type === 'Warning').length,
    });
    await expectFound(t, 'job/typo', { unqueued: { code: 'priorityClassMissing' } });

    await t.create(scene.kueue.priorityClasses, scene.kueue.priorityClass(priorityClass, 10));
    await scene.untilStarted('typo');
    await expectFound(t, 'job/typo', { counts: { admitted: 1 } });
  },
});

export const incompletePodGroup = defineCase({
  id: 'unqueued-pod-group',
  title: 'a pod group gets no Workload until its last pod exists, and is found with that reason',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new Scene(t);
    const { namespace } = t;
    await scene.addQueues('team', { cpu: 3 });
    const outline = { namespace, name: 'ring', queue: 'team', replicas: 3, requests: { cpu: 1 } };
    const [last, ...others] = manifestsOf('pod group', outline).toReversed();
    const pods = await Promise.all(others.map((pod) => t.create(PODS, pod)));
    const { reason, message } = await t.until('Kueue to warn of the group', async () => {
      const events = await Promise.all(pods.map(({ metadata }) => eventsAbout(t.kube, metadata)));
      return events.flat().find(({ type }) => type === 'Warning');
    });
    await t.afterMarker();
    const workloads = () => t.kube.list(scene.kueue.workloads, { namespace });
    t.checkpoint('two of three', { reason, message, workloads: (await workloads()).length });
    for (const name of ['podgroup/ring', 'pod/ring-1'])
      await expectFound(t, name, {
        unqueued: { code: 'groupIncomplete', pods: 2, schedulerMessage: message },
      });

    await t.create(PODS, last!);
    await expectFound(t, 'podgroup/ring', { counts: { admitted: 1 } });
    t.checkpoint(
      'complete',
      (await workloads()).map(({ metadata }) => metadata.name),
    );
  },
});
