import { volcanoAdmission } from '@/lib/schedulers/volcano/admission';
import { defineCase } from '../harness';
import { PRIORITY_CLASSES, roomFor, Scene, V1_16 } from './scene';

const HIGH = 100;
const JOBS = [
  { name: 'first', pods: 3, priority: 0 },
  { name: 'oldest', pods: 2, priority: 0 },
  { name: 'older', pods: 2, priority: 0 },
  { name: 'small', pods: 1, priority: 0 },
  { name: 'urgent', pods: 2, priority: HIGH },
];

export const admissionOrder = defineCase({
  id: 'admission-order',
  title: 'under a capability, work starts as the model says: by priority, then age, past what does not fit',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    const priorityClassName = t.name('high');
    await t.create(PRIORITY_CLASSES, { metadata: { name: priorityClassName }, value: HIGH });
    await scene.addQueue('team', roomFor(3));
    const queue = {
      id: 'team',
      name: 'team',
      parent: undefined,
      limits: { cpu: 0.03 },
      stop: 'none' as const,
    };
    const model = volcanoAdmission({ queues: [queue] });
    const replay = model.start({ admitted() {}, evicted() {} });

    async function compare(label: string): Promise<void> {
      replay.settle(0);
      const expected = JOBS.filter((_, job) => replay.assignmentOf(job)).map(({ name }) => name);
      for (const name of expected) await scene.untilRunning(name);
      await t.afterMarker();
      const admitted = (await scene.groups())
        .filter(
          ({ spec, status }) =>
            spec?.queue === scene.nameOf('team') && (status?.phase ?? 'Pending') !== 'Pending',
        )
        .map(({ metadata }) => metadata.ownerReferences?.[0]?.name)
        .sort();
      t.checkpoint(label, admitted);
      t.expect(admitted).toEqual(expected.sort());
    }

    for (const [job, { name, pods, priority }] of JOBS.entries()) {
      await scene.submit(name, 'team', { replicas: pods, ...(priority === HIGH && { priorityClassName }) });
      const { metadata } = await t.until(`${name} to have a PodGroup`, () => scene.groupOf(name));
      if (job === 0) await scene.untilRunning(name);
      // Volcano tells ages apart only by the second.
      if (name === 'oldest')
        await t.until('the next second', () => Date.now() >= Date.parse(metadata.creationTimestamp) + 1000);
      replay.submit(job, model.shapeOf({ queue: 'team', priority, requests: { cpu: pods / 100 } }), job);
      replay.settle(0);
    }
    await compare('the queue is full');
    for (const name of ['first', 'urgent']) {
      await scene.remove(name);
      replay.remove(JOBS.findIndex((job) => job.name === name));
      await compare(`${name} has ended`);
    }
  },
});
