import { parse } from 'yaml';
import type { CreateAnswer } from '@/lib/model/quota/change';
import { JOBS } from '@/sandbox/kubernetes/types';
import type { ClusterQueue } from '@/sandbox/kueue/types';
import { CHANGES } from '../../support/quota';
import { type CaseContext, defineCase } from '../harness';
import { quotaTrial } from '../support/quota-trial';
import { type Pair, Scene } from './scene';

function setUp(t: CaseContext) {
  const scene = new Scene(t);
  const running = async () =>
    (await scene.workloads())
      .flatMap(({ metadata, status }) => (status?.admission ? metadata.ownerReferences![0]!.name : []))
      .filter((name) => !name.startsWith('marker'))
      .sort();
  const nominalOf = async ({ ClusterQueue: queue }: Pair) =>
    Number(
      ((await scene.read(queue)) as ClusterQueue).spec.resourceGroups![0]!.flavors[0]!.resources[0]!
        .nominalQuota,
    );
  return { scene, change: quotaTrial(t, running), nominalOf };
}

const cores = ({ ClusterQueue: { id } }: Pair, nominal: number) => ({
  changes: [{ queue: id, resource: 'cpu', nominal }],
});

export const raiseAndCut = defineCase({
  id: 'quota-raise-and-cut',
  title: 'a raise starts what the preview named, a cut evicts nothing, and a timed change is put back',
  releases: ['v0.19.2'],
  async run(t) {
    const { scene, change, nominalOf } = setUp(t);
    const team = await scene.addQueues('team', { cpu: 2 });
    await scene.run('first', team.LocalQueue, { cpu: 2 });
    await scene.enqueue('fits', team.LocalQueue, { cpu: 2 });
    await scene.enqueue('large', team.LocalQueue, { cpu: 3 });
    t.expect((await change('raise', cores(team, 4))).effects).toEqual({ starts: ['fits'] });

    const cut = await change('cut', cores(team, 1));
    t.expect(cut.effects).toEqual({ overQuota: ['first', 'fits'], neverFits: ['large'] });
    await scene.untilExplained('large', /maximum capacity/);
    t.expect((await change('undo', {}, `${CHANGES}/${cut.record}/undo`)).effects).toEqual({});

    const until = new Date(Date.now() + 3600_000).toISOString();
    t.expect((await change('timed', { ...cores(team, 7), until })).effects).toEqual({ starts: ['large'] });
    const soon = new Date(Date.now() + 5_000).toISOString();
    t.expect((await t.api.post(CHANGES, { ...cores(team, 7), until: soon })).status).toBeLessThan(300);
    await t.expect.poll(() => nominalOf(team)).toBe(4);
    await scene.checkpoint('put back');
  },
});

export const moveAndReclaim = defineCase({
  id: 'quota-move-and-reclaim',
  title: 'a move within a cohort and a cut under reclaim start and preempt what the preview named',
  releases: ['v0.19.2'],
  async run(t) {
    const { scene, change } = setUp(t);
    const [cohort, low] = [t.name('cohort'), t.name('low')];
    await t.create(scene.kueue.priorityClasses, scene.kueue.priorityClass(low, -1));
    const giver = await scene.addQueues('giver', { cpu: 6, cohort });
    const taker = await scene.addQueues('taker', {
      cpu: { nominalQuota: 2, borrowingLimit: 0 },
      cohort,
      preemption: { reclaimWithinCohort: 'Any' },
    });
    await scene.run('cheap', giver.LocalQueue, { cpu: 2, priorityClass: low });
    await scene.run('dear', giver.LocalQueue, { cpu: 2 });
    await scene.run('own', taker.LocalQueue, { cpu: 2 });
    await scene.enqueue('second', taker.LocalQueue, { cpu: 2 });
    const move = {
      moves: [{ from: giver.ClusterQueue.id, to: taker.ClusterQueue.id, resource: 'cpu', amount: 2 }],
    };
    t.expect((await change('move of idle quota', move)).effects).toEqual({ starts: ['second'] });

    await scene.enqueue('third', taker.LocalQueue, { cpu: 2 });
    const { effects, preview } = await change('move of used quota', move);
    t.expect(effects).toEqual({
      starts: ['third'],
      preempted: ['cheap'],
      preemptible: ['cheap'],
      overQuota: ['cheap'],
    });
    t.expect(preview.preemptors).toEqual([{ queue: giver.ClusterQueue.id, by: [taker.ClusterQueue.id] }]);

    await scene.cancel('cheap');
    await scene.cancel('third');
    t.expect((await change('cut', cores(giver, 0))).effects).toEqual({
      preemptible: ['dear'],
      overQuota: ['dear'],
    });
    await scene.run('fourth', taker.LocalQueue, { cpu: 2 });
    await scene.untilCondition('dear', 'QuotaReserved', /^False/);
    t.checkpoint('reclaimed', { dear: (await scene.workload('dear'))?.status?.admission ?? null });
  },
});

export const createTeam = defineCase({
  id: 'create-team',
  title: 'a new team passes its check, and its sample job is admitted',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new Scene(t);
    const [name, flavor] = [t.name('team'), t.name('flavor')];
    await scene.addFlavor('flavor');
    const quota = [
      { flavor, resource: 'cpu', nominal: '2 cores' },
      { flavor, resource: 'memory', nominal: '1.5 GiB' },
    ];
    const request = { name, scheduler: 'kueue', namespaces: [t.namespace], quota };
    const create = (more: object) => t.api.post<CreateAnswer>('/api/v1/queues', { ...request, ...more });
    await t.expect.poll(async () => (await create({ dryRun: true })).body.offers).toEqual([]);
    const { body } = await create({ waitSeconds: 60 });
    try {
      t.expect(body, body.detail).toMatchObject({ outcome: 'done', checks: [{ status: 'ok' }] });
      const { metadata } = await t.create(JOBS, parse(body.sampleJob));
      await t.until(
        'the sample to be admitted',
        async () => (await scene.workload(metadata.name))?.status?.admission,
      );
      const { spec } = await t.kube.get<ClusterQueue>(scene.kueue.clusterQueues, { name });
      t.checkpoint('created', { groups: spec.resourceGroups, selector: spec.namespaceSelector });
    } finally {
      await t.kube.delete(scene.kueue.clusterQueues, { name });
    }
  },
});
