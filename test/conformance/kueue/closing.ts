import { NAMESPACES, PODS } from '@/lib/kube/types';
import { type Job, JOB_KIND, JOBS } from '@/sandbox/kubernetes/types';
import { job, plainPod } from '@/sandbox/kueue/objects';
import { QUEUE_LABEL } from '@/sandbox/kueue/types';
import { controlledBy } from '@/sandbox/support/objects';
import { defineCase } from '../harness';
import { ActionScene } from './action-scene';
import { counts, RELEASES } from './scene';

const CRON_JOBS = { ...JOBS, plural: 'cronjobs' };
const CRON_JOB_KIND = { ...JOB_KIND, kind: 'CronJob' };

export const closeLocalQueue = defineCase({
  id: 'close-local-queue',
  title: 'a closed LocalQueue refuses new work with the reason, and is closed once its backlog has finished',
  releases: [...RELEASES],
  needs: ['shared-objects', 'nodes'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('team', { cpu: 1 });
    const other = await scene.addLocalQueue('other', parent);
    const elsewhere = t.name('elsewhere');
    await t.create(NAMESPACES, { metadata: { name: elsewhere } });
    await scene.run('running', queue);
    // Its pods name the queue too, and are made only after the close.
    const backlog = job(t.namespace, 'waiting', { queue: queue.name });
    (backlog.spec as Job['spec']).template.metadata = { labels: backlog.metadata.labels };
    const waiting = await t.create(JOBS, backlog);
    await scene.enqueue('neighbour', other, { cpu: 2 });
    const { metadata, spec } = job(t.namespace, 'nightly', { queue: queue.name });
    const cronJob = await t.create(CRON_JOBS, {
      ...CRON_JOB_KIND,
      metadata: scene.address('nightly'),
      spec: {
        schedule: '@daily',
        suspend: true,
        jobTemplate: { metadata: { labels: metadata.labels }, spec },
      },
    });

    await scene.expectPreview(queue, 'close', {
      effects: { keepsRunning: ['running'], waits: ['waiting'] },
      destructive: false,
    });
    const reason = 'Moving to "h100".\nAsk in #gpu';
    await scene.act(queue, 'close', { reason });
    const newJob = await scene.untilRefusing(queue);
    t.expect(newJob.message).toContain('is closed to new work: Moving to "h100". Ask in #gpu');
    const label = (name: string, labels: object) =>
      t.refusal(t.kube.patch(JOBS, scene.address(name), { metadata: { labels } }, { dryRun: true }));
    const pod = plainPod(t.namespace, 'probe', { queue: queue.name });
    await scene.note('closing', {
      newJob,
      plainPod: await t.refusal(t.kube.create(PODS, pod, { dryRun: true })),
      relabelled: await label('neighbour', { [QUEUE_LABEL]: queue.name }),
      ofCronJob: await scene.tryJob(queue.name, { ownerReferences: controlledBy(CRON_JOB_KIND, cronJob) }),
      ofAcceptedWork: await scene.tryJob(queue.name, { ownerReferences: controlledBy(JOB_KIND, waiting) }),
      editOfBacklog: await label('waiting', { edited: 'true' }),
      movedOut: await label('waiting', { [QUEUE_LABEL]: other.name }),
      otherQueue: await scene.tryJob(other.name),
      otherNamespace: await scene.tryJob(queue.name, {}, elsewhere),
    });
    await scene.expectShown(queue, {
      state: 'closing',
      stoppedBy: { outside: false, reason },
      progress: { message: '2 of 2 still to finish', stalled: false },
    });
    await scene.expectShown(other, { state: 'open' });

    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: 'running' });
    await scene.untilStarted('waiting');
    await scene.expectShown(queue, { state: 'closing', progress: { message: '1 of 2 still to finish' } });
    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: 'waiting' });
    await scene.expectShown(queue, { state: 'closed', counts: counts() });
    await scene.untilCondition('waiting', 'Finished', /^True Succeeded/);

    await scene.act(queue, 'open');
    await scene.untilAccepting(queue);
    await scene.note('opened');
  },
});

export const closeClusterQueue = defineCase({
  id: 'close-cluster-queue',
  title: 'a closed ClusterQueue closes its LocalQueues, later ones too, and Open leaves their own marks',
  releases: [...RELEASES],
  needs: ['shared-objects'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: queue, LocalQueue: local } = await scene.addQueues('team', { cpu: 1 });
    const { LocalQueue: other } = await scene.addQueues('other', { cpu: 1 });
    const retired = await scene.addLocalQueue('retired', queue);
    await scene.run('running', local);
    await scene.expectPreview(retired, 'close', {});
    await scene.act(retired, 'close', { reason: 'Retired' });

    await scene.expectPreview(queue, 'close', {
      effects: { keepsRunning: ['running'] },
      followers: t.expect.arrayContaining([
        { id: local.id, effect: 'follows' },
        { id: retired.id, effect: 'keeps its own stop' },
      ]),
    });
    await scene.act(queue, 'close', { reason: 'Rack move' });
    const later = await scene.addLocalQueue('later', queue);
    await scene.note('closing', {
      later: await scene.untilRefusing(later),
      team: await scene.untilRefusing(local),
      other: await scene.tryJob(other.name),
    });
    t.expect((await scene.untilRefusing(retired)).message).toMatch(/: Retired$/);
    await scene.expectShown(local, { state: 'closing', inheritedFrom: queue.id, own: { closed: false } });

    // Each sets its own switch.
    await scene.act(queue, 'hold');
    await scene.expectShown(queue, { state: 'held', own: { closed: true, stop: 'hold' } });
    await scene.setStopPolicy(queue, 'None');
    await scene.cancel('running');
    await scene.expectShown(queue, { state: 'closed', stoppedBy: { reason: 'Rack move' } });

    await scene.act(queue, 'open');
    await Promise.all([scene.untilAccepting(local), scene.untilAccepting(later)]);
    await scene.note('opened', { retired: await scene.untilRefusing(retired).then(({ status }) => status) });
    await scene.expectShown(retired, { state: 'closed', stoppedBy: { reason: 'Retired' } });
  },
});

export const defaultQueue = defineCase({
  id: 'default-queue-actions',
  title: 'a job that names no queue waits behind a held ClusterQueue, is refused by Close, escapes on Delete',
  releases: [...RELEASES],
  needs: ['shared-objects'],
  async run(t) {
    const scene = await ActionScene.withAddOns(t);
    const { ClusterQueue: parent, LocalQueue: queue } = await scene.addQueues('default', { cpu: 1 });
    const bypass = (fate: string) => ({
      warnings: {
        defaultQueueBypass: t.expect.stringContaining(`While it is ${fate}, jobs in ${t.namespace}`),
      },
    });
    await scene.expectPreview(queue, 'hold', bypass('stopped'));
    await scene.expectPreview(queue, 'delete', bypass('gone'));
    await scene.expectPreview(parent, 'hold', {});
    await scene.act(parent, 'hold');
    await scene.enqueue('behind-hold', undefined);
    await scene.note('its ClusterQueue is held');
    await scene.cancel('behind-hold');
    await scene.act(parent, 'open');

    await scene.expectPreview(queue, 'close', { warnings: { defaultQueueRefuses: t.expect.any(String) } });
    await scene.act(queue, 'close');
    await scene.untilRefusing(queue);
    await scene.note('closed', { unlabelled: await scene.tryJob(undefined) });

    await scene.act(queue, 'delete');
    await t.afterMarker();
    await scene.run('after-delete', undefined);
    await scene.note('deleted');
  },
});
