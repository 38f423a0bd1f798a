// Jobs in states that the table does not reach, and what Kueue does where Sluice refuses.

import type { KubeObject } from '@/lib/kube/types';
import { QUEUE_LABEL } from '@/sandbox/kueue/types';
import { KINDS } from '@/sandbox/owners';
import { isTrue } from '@/sandbox/support/conditions';
import { type CaseContext, defineCase } from '../harness';
import { COMMON, KueueKinds } from './kueue-scene';
import { asCell, ask, type Cell, NAME, shownJob } from './table';

const CONFIG_MAPS = { group: '', version: 'v1', plural: 'configmaps' };

type Step = Parameters<typeof ask>[2];

function expectPreview(t: CaseContext, { place }: KueueKinds, step: Step, cell: Cell) {
  return t.expect
    .poll(async () => asCell(await ask(t.api, place, step, { dryRun: true }), cell))
    .toEqual(cell);
}

async function take(t: CaseContext, kinds: KueueKinds, step: Step, cell: Cell) {
  await expectPreview(t, kinds, step, cell);
  const { body } = await ask(t.api, kinds.place, step, { waitSeconds: 120 });
  t.expect(body.outcome, JSON.stringify(body)).toBe('done');
}

export const scalingUp = defineCase({
  ...COMMON,
  id: 'special/elastic-scaling-up',
  title: 'an elastic job that waits to scale up counts once, and runs on without quota when it is evicted',
  realOnly: 'no stand-in plays an elastic job',
  async run(t) {
    const kinds = await KueueKinds.open(t, 3);
    const { queue } = kinds.place;
    const [job] = (await kinds.submit('Job', { replicas: 2, elastic: true })) as [KubeObject];
    await kinds.until('Job', { held: 2, pods: 2, workloads: 1 });
    await t.kube.patch(KINDS.Job.resource, job.metadata, { spec: { parallelism: 5 } });
    await kinds.until('Job', { held: 2, pods: 2, workloads: 2 });
    await expectPreview(t, kinds, 'suspend', { refused: /Scale it back/ });
    t.expect((await t.api.queue(queue))?.counts).toMatchObject({ admitted: 1, pending: 0 });

    await expectPreview(t, kinds, 'drain', { blocks: 1, warns: ['elasticRunsOn'] });
    await t.api.act(queue, { action: 'drain' });
    await kinds.until('Job', { held: 0, pods: 2, workloads: 1 });
    await kinds.note('drained', 'Job');
    t.expect(await t.api.queue(queue)).toMatchObject({
      state: 'draining',
      progress: { message: '2 pods still running' },
    });

    // With its one slice left, a suspension does stop it.
    await take(t, kinds, 'suspend', { evicted: 1 });
    await t.expect.poll(async () => (await t.api.queue(queue))?.state).toBe('drained');
    await kinds.note('suspended', 'Job');
  },
});

export const variants = defineCase({
  ...COMMON,
  id: 'special/variants',
  title: 'under concurrent admission a job counts once, however many variants it has',
  realOnly: 'no stand-in plays concurrent admission',
  async run(t) {
    const concurrentAdmissionPolicy = { migration: { mode: 'TryPreferredFlavors' } };
    const kinds = await KueueKinds.open(t, 2, ['first', 'second'], { concurrentAdmissionPolicy });
    await kinds.submit('Job', { replicas: 2 });
    await kinds.until('Job', { held: 2, pods: 2, workloads: 1 });
    await kinds.submit('Job', { name: 'large', replicas: 3 });
    await t.until('the variants', async () => (await kinds.scene.workloads()).length === 6);
    await t.expect
      .poll(async () => (await t.api.queue(kinds.place.queue))?.counts)
      .toMatchObject({ admitted: 1, pending: 1 });
    await expectPreview(t, kinds, 'drain', { evicted: 1, waits: 1 });

    await take(t, kinds, 'suspend', { evicted: 1 });
    const reserving = async () =>
      (await kinds.scene.workloads()).filter(({ status }) => isTrue(status?.conditions, 'QuotaReserved'));
    await t.expect.poll(reserving).toEqual([]);
    await kinds.until('Job', { held: 0, pods: 0, workloads: 2 });
    await kinds.note('suspended', 'Job');
    await take(t, kinds, 'resume', { resumed: 1 });
    await kinds.until('Job', { held: 2, pods: 2, workloads: 2 });
    await take(t, kinds, 'cancel', { cancelled: 1 });
    await t.expect.poll(reserving).toEqual([]);
    await kinds.note('cancelled', 'Job');
  },
});

export const pendingPods = (['Pod', 'pod group'] as const).map((kind) =>
  defineCase({
    ...COMMON,
    id: `special/pending-${kind.toLowerCase().replace(' ', '-')}`,
    title: 'plain pods that still wait are suspended, moved and resumed without being deleted',
    async run(t) {
      const kinds = await KueueKinds.open(t, 2);
      const pods = kind === 'Pod' ? 1 : 2;
      await t.api.act(kinds.place.queue, { action: 'hold', waitSeconds: 120 });
      const submitted = await kinds.submit(kind, { replicas: pods });
      await take(t, kinds, 'suspend', { frozen: 1 });
      await take(t, kinds, 'move', { frozen: 1 });
      await kinds.note('suspended', 'Pod');
      await take(t, kinds, 'resume', { resumed: 1 });
      await kinds.until('Pod', { held: pods, pods, workloads: 1 });
      t.expect((await kinds.observe('Pod')).running).toEqual(
        submitted.map(({ metadata }) => metadata.uid).sort(),
      );
    },
  }),
);

export const unknownOwner = defineCase({
  ...COMMON,
  id: 'special/unknown-owner',
  title: 'an owner of a kind that Sluice does not know is named in the preview, and left alone',
  async run(t) {
    const kinds = await KueueKinds.open(t, 1);
    const { metadata } = await t.create(CONFIG_MAPS, {
      metadata: { namespace: t.namespace, name: 'pipeline' },
    });
    const ownerReferences = [
      { apiVersion: 'v1', kind: 'ConfigMap', name: metadata.name, uid: metadata.uid, controller: true },
    ];
    const [pod] = kinds.manifests('Pod');
    await t.create(KINDS.Pod.resource, { ...pod, metadata: { ...pod?.metadata, ownerReferences } });
    await kinds.until('Pod', { held: 1, pods: 1, workloads: 1 });
    await t.expect
      .poll(() => shownJob(t.api, t.namespace))
      .toMatchObject([{ shown: { kind: 'Pod', createdBy: 'ConfigMap' } }]);
    await expectPreview(t, kinds, 'drain', { lost: 1, warns: ['unknownOwner'] });
    await take(t, kinds, 'cancel', { cancelled: 1, warns: ['unknownOwner'] });
    await kinds.note('cancelled', 'Pod');
    t.expect((await t.kube.get(CONFIG_MAPS, metadata)).metadata.uid).toBe(metadata.uid);
  },
});

/** As the refused move would do it, past Sluice. */
async function relabel(t: CaseContext, kind: keyof typeof KINDS) {
  const labels = { [QUEUE_LABEL]: 'other' };
  await t.until('the label to be taken', () =>
    t.kube.patch(KINDS[kind].resource, { namespace: t.namespace, name: NAME }, { metadata: { labels } }),
  );
}

export const movedRayService = defineCase({
  ...COMMON,
  id: 'special/moved-rayservice',
  title: 'a RayService that is moved past Sluice holds quota and does not start',
  operator: 'kuberay',
  realOnly: 'no stand-in plays this kind',
  async run(t) {
    const kinds = await KueueKinds.open(t, 2);
    await kinds.submit('RayService');
    await kinds.until('RayService', { held: 2, pods: 2, workloads: 1 });
    await take(t, kinds, 'suspend', { evicted: 1 });
    await kinds.until('RayService', { held: 0, pods: 0, workloads: 1 });
    await relabel(t, 'RayService');
    const [{ metadata }] = (await kinds.workloads()) as [KubeObject];
    await t.kube.patch(kinds.scene.kueue.workloads, metadata, { spec: { queueName: 'other', active: true } });
    await kinds.until('RayService', { held: 2, pods: 0, workloads: 1 });
    await kinds.note('moved and resumed', 'RayService');
  },
});

export const movedLeaderWorkerSet = defineCase({
  ...COMMON,
  id: 'special/moved-leaderworkerset',
  title: 'a suspended LeaderWorkerSet that is moved past Sluice runs pods without quota',
  operator: 'lws',
  realOnly: 'no stand-in plays this kind',
  async run(t) {
    const kinds = await KueueKinds.open(t, 6);
    await kinds.submit('LeaderWorkerSet', { replicas: 3 });
    await kinds.until('LeaderWorkerSet', { held: 6, pods: 6, workloads: 3 });
    await take(t, kinds, 'suspend', { evicted: 3 });
    await kinds.until('LeaderWorkerSet', { held: 0, pods: 0, workloads: 3 });
    await relabel(t, 'LeaderWorkerSet');
    const { held } = (await t.until('a pod to run', async () => {
      const seen = await kinds.observe('LeaderWorkerSet');
      return seen.running.length > 0 && seen;
    })) as { held: number };
    t.checkpoint('a pod runs', { held });
  },
});
