import { JOBS } from '@/sandbox/volcano/kinds';
import { Workloads } from '@/test/support/workloads';
import { defineCase } from '../harness';
import { PRIORITY_CLASSES, roomFor, Scene, V1_16, V1_3, V1_7 } from './scene';

export const workActions = defineCase({
  id: 'work-actions',
  title: 'single jobs are prioritized, suspended, resumed and cancelled, and cannot be moved',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    const priorityClass = t.name('high');
    await t.create(PRIORITY_CLASSES, { metadata: { name: priorityClass }, value: 100 });
    await scene.addQueue('team', roomFor(1));
    await scene.run('early', 'team');
    await scene.enqueue('parked', 'team');
    await scene.enqueue('urgent', 'team');

    await work.expectRefused('urgent', 'move', { queue: 'default' }, /queue change/);
    await work.expectRefused('urgent', 'prioritize', { priority: 5 }, /not a number/);
    await work.act('urgent', 'prioritize', { priorityClass });
    await work.expectShown('urgent', { priority: 100, position: 1, positionEstimated: true });
    await work.expectShown('parked', { position: 2 });
    await t.afterMarker();
    const { metadata } = await scene.job('urgent');
    const move = await t.refusal(t.kube.patch(JOBS, metadata, { spec: { queue: 'default' } }));
    t.checkpoint('prioritized', {
      'class of the PodGroup': (await scene.groupOf('urgent'))?.spec?.priorityClassName,
      'a job can change its queue': move === 'accepted',
    });

    const { id, user } = await work.act('early', 'suspend', { reason: 'new driver' });
    await scene.untilRunning('urgent');
    await work.act('parked', 'suspend');
    await work.expectWhy('early', 'suspended', `Suspended by ${user}: new driver.`);
    await t.until('its pod to end', async () => (await scene.pods('early')).length === 0);
    await t.afterMarker();
    t.checkpoint('suspended', await scene.show('team'));

    const resumed = await work.send({ action: 'resume', filter: { suspension: id }, waitSeconds: 60 });
    t.expect(resumed.body).toMatchObject({ outcome: 'done', count: 1 });
    await work.act('urgent', 'cancel');
    await scene.untilRunning('early');
    await t.afterMarker();
    t.checkpoint('resumed and cancelled', { ...(await scene.show('team')), retries: await scene.retries() });

    // The job still carries the mark of the first suspension.
    await scene.commandJob('early', 'AbortJob');
    await work.expectWhy('early', 'suspended', 'It was aborted, and stays so until it is resumed.');
    t.expect((await t.api.workloads({ suspension: id })).total).toBe(0);
  },
});

export const whyWaiting = defineCase({
  id: 'why-waiting',
  title: 'work waits for quota, for nodes or in a closed queue, or can never fit',
  releases: [V1_7, V1_16],
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    await scene.addQueue('team', roomFor(2));
    await scene.addQueue('wide');
    await scene.run('running', 'team');
    await scene.submit('pair', 'team', { replicas: 2 });
    await scene.submit('huge', 'team', { replicas: 3 });
    await scene.submit('homeless', 'wide', { replicas: 2, nodeSelector: { pool: 'absent' } });
    await t.until('its pods', async () => (await scene.pods('homeless')).length === 2);

    await work.expectWhy('pair', 'quotaShort', 'Needs 0.02 cpu, 0.01 are free.');
    await work.expectWhy(
      'huge',
      'neverFits',
      `It can never fit: it needs 0.03 cpu, and ${t.name('team')} can have at most 0.02.`,
    );
    await work.expectShown('homeless', {
      state: 'admitted',
      why: { code: 'waitingForNodes', schedulerMessage: t.expect.stringContaining('in gang unschedulable') },
    });
    const whyInFull = async (name: string) => (await work.inFull(name)).workload.why;
    await t.expect.poll(async () => (await whyInFull('homeless'))?.message).toMatch(/^0 of 2 pods placed/);
    await t.expect
      .poll(async () => (await whyInFull('pair'))?.schedulerMessage)
      .toMatch(/quota insufficient/);
    await t.afterMarker();
    t.checkpoint('waiting', { team: await scene.show('team'), wide: await scene.show('wide') });

    await scene.remove('running');
    await scene.untilRunning('pair');
    await t.afterMarker();
    t.checkpoint('the queue has emptied', await scene.show('team'));
    await scene.act('team', 'close');
    await work.expectWhy('huge', 'queueClosed');
  },
});

export const withoutDryRun = defineCase({
  id: 'suspend-without-dry-run',
  title: 'a job is suspended although the webhooks refuse every dry run',
  releases: [V1_3],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('team');
    await scene.run('job', 'team');
    await new Workloads(t).act('job', 'suspend');
    await scene.untilPhase('job', 'Aborted');
  },
});
