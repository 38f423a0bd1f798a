// What the table leaves out: the claims of its warnings and refusals, and the commands that they give.

import { PODS } from '@/lib/kube/types';
import type { Pod } from '@/sandbox/kubernetes/types';
import { KINDS, manifestsOf, submit } from '@/sandbox/owners';
import { JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { Workloads } from '@/test/support/workloads';
import { type CaseContext, defineCase } from '../harness';
import { roomFor, Scene, V1_16 } from '../volcano/scene';
import { ask, NAME, type Place, type Step } from './table';
import { OTHER, TEAM, volcanoScene } from './volcano-scene';
import { JOB_FLOWS, jobFlow, ofKind } from './volcano-submissions';

const DEPLOYMENTS = KINDS.Deployment.resource;
const COMMON = { releases: [V1_16], needs: ['nodes'] } satisfies Partial<Parameters<typeof defineCase>[0]>;

/** The merge patch of the kubectl command with which a refusal ends. */
async function advisedPatch(t: CaseContext, place: Place, step: Step): Promise<object> {
  const { body } = await ask(t.api, place, step, { dryRun: true });
  return JSON.parse(/ -p '(.*)'$/.exec(body.detail)![1]!) as object;
}

export const closedService = defineCase({
  ...COMMON,
  id: 'services/closed-deployment',
  title: 'a Deployment keeps a queue Closing and gets no new pod there, until it is scaled to zero',
  async run(t) {
    const scene = new Scene(t);
    const address = { namespace: t.namespace, name: NAME };
    await scene.addQueue('team');
    await submit(
      t.kube,
      manifestsOf('Deployment', {
        ...address,
        scheduler: 'volcano',
        queue: scene.nameOf('team'),
        replicas: 4,
      }),
    );
    await new Workloads(t).expectShown(NAME, { topOwner: { kind: 'Deployment' }, requests: { cpu: 4 } });
    await t.until('its pods to run', async () => (await scene.groups())[0]?.status?.running === 4);
    await scene.expectShown('team', { quota: [{ used: 4, reserved: 0, heldBy: [{ amount: 4 }] }, {}] });
    await scene.act('team', 'close');
    await t.afterMarker();

    const pods = async () =>
      (await t.kube.list<Pod>(PODS, { namespace: t.namespace, labelSelector: `app=${NAME}` })).filter(
        ({ metadata }) => !metadata.deletionTimestamp,
      );
    const lost = (await pods())[0]!.metadata;
    await t.kube.delete(PODS, lost);
    await t.kube.patch(DEPLOYMENTS, address, { spec: { replicas: 5 } });
    await t.until('two new pods', async () => (await pods()).length === 5);
    await t.afterMarker();
    t.checkpoint('one lost and one added', (await pods()).map(({ status }) => status?.phase).sort());
    await scene.expectShown('team', {
      state: 'closing',
      blockers: [{ code: 'services', stuck: true, objects: [{ kind: 'Deployment', name: NAME }] }],
    });
    await new Workloads(t).expectWhy(NAME, 'queueClosed');

    await t.kube.patch(DEPLOYMENTS, address, { spec: { replicas: 0 } });
    await scene.untilState('team', 'Closed');
  },
});

export const advice = defineCase({
  ...COMMON,
  id: 'services/advice',
  title: "the commands that a refusal gives do change a Deployment's priority and queue",
  async run(t) {
    const scene = await volcanoScene(t, { submission: ofKind('Deployment', [], { replicas: 1 }), pods: 1 });
    const address = { namespace: t.namespace, name: NAME };
    await scene.submit();
    await new Workloads(t).expectShown(NAME, { topOwner: { kind: 'Deployment' } });
    const patches = [await advisedPatch(t, scene, 'move'), await advisedPatch(t, scene, 'priorityClass')];
    await t.kube.patch(DEPLOYMENTS, address, patches[0]!);
    await t.expect.poll(() => scene.observe()).toMatchObject({ queues: [scene.otherQueue], held: 1 });
    // The rollout needs room for one more pod.
    await t.kube.patch(QUEUES, { name: t.name(OTHER) }, { spec: { capability: { cpu: '2' } } });
    await t.kube.patch(DEPLOYMENTS, address, patches[1]!);
    await t.expect.poll(() => scene.observe()).toMatchObject({ priorities: [100], held: 1 });
    const { queues, priorities } = await scene.observe();
    t.checkpoint('after both', { queues, priorities });
  },
});

export const retryingJob = defineCase({
  ...COMMON,
  id: 'jobs/retry',
  title: "a batch Job's PodGroup reads Completed between its attempts, and a suspended one keeps its quota",
  realOnly: 'the stand-in does not back off',
  async run(t) {
    const scene = new Scene(t);
    const work = new Workloads(t);
    const address = { namespace: t.namespace, name: NAME };
    const phase = async () => (await scene.groupOf(NAME))?.status?.phase;
    await scene.addQueue('team', roomFor(1));
    const outline = { ...address, queue: scene.nameOf('team'), requests: { cpu: '10m' } };
    const [job] = manifestsOf('Job', { ...outline, scheduler: 'volcano' });
    await t.create(KINDS.Job.resource, { ...job, spec: { ...job!.spec, backoffLimit: 1 } });
    await scene.untilRunningPods(NAME, 1);
    await t.kube.patch(KINDS.Job.resource, address, { spec: { suspend: true } });
    await t.until('its PodGroup to be let in again', async () => (await phase()) === 'Inqueue');
    await t.afterMarker();
    t.checkpoint('suspended', await phase());
    await work.expectShown(NAME, {
      why: { code: 'leftover', message: t.expect.stringContaining('is suspended') },
    });
    await t.kube.patch(KINDS.Job.resource, address, { spec: { suspend: false } });
    await scene.untilRunningPods(NAME, 1);

    // In a closed queue, the next attempt waits for as long as the case needs.
    await scene.act('team', 'close');
    await t.afterMarker();
    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: NAME }, 'Failed');
    await t.until('its PodGroup to complete', async () => (await phase()) === 'Completed');
    await t.afterMarker();
    t.checkpoint('its first pod has failed', await phase());
    await work.expectShown(NAME, { state: 'admitted', why: { code: 'queueClosed' } });
    t.expect(await scene.ask('team', 'delete')).toMatchObject({ status: 409 });

    await scene.act('team', 'open');
    await scene.untilRunningPods(NAME, 1);
    await t.sandbox.nodes.finish({ namespace: t.namespace, owner: NAME });
    await work.expectShown(NAME, { state: 'succeeded' });
  },
});

export const flowRecreates = defineCase({
  ...COMMON,
  id: 'jobs/jobflow',
  title: 'a JobFlow creates a deleted job again, and takes its jobs along when it is deleted itself',
  realOnly: 'no stand-in plays this kind',
  async run(t) {
    const scene = new Scene(t);
    const { namespace } = t;
    const kinds = await volcanoScene(t, { submission: jobFlow(['left', 'right']), pods: 4, workloads: 2 });
    await kinds.submit();
    const { metadata } = await scene.job(`${NAME}-left`);
    await t.kube.delete(JOBS, metadata);
    // It looks at its jobs only when one of them changes.
    await t.until('the job to be made again', async () => {
      await t.kube.patch(
        JOBS,
        { namespace, name: `${NAME}-right` },
        { metadata: { labels: { seen: `${Date.now()}` } } },
      );
      return (await scene.job(metadata.name)).metadata.uid !== metadata.uid;
    });
    await scene.untilRunning(metadata.name);
    await t.afterMarker();
    t.checkpoint('after a job was deleted', await scene.show(TEAM));
    await t.kube.delete(JOB_FLOWS, { namespace, name: NAME });
    await t.expect.poll(() => kinds.observe()).toMatchObject({ exists: false, running: [] });
  },
});
