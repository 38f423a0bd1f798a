import { parse, stringify } from 'yaml';
import type { CreateAnswer } from '@/lib/model/quota/change';
import { CONFIG_MAP, CONFIG_MAPS, configurationIn, configure } from '@/sandbox/volcano/configuration';
import { JOBS, QUEUES } from '@/sandbox/volcano/kinds';
import { CHANGES } from '../../support/quota';
import { type CaseContext, defineCase } from '../harness';
import { quotaTrial } from '../support/quota-trial';
import { PRIORITY_CLASSES, Scene, V1_16 } from './scene';

const GPU = 'nvidia.com/gpu';

function setUp(t: CaseContext) {
  const scene = new Scene(t);
  const running = async () =>
    (await scene.groups())
      .flatMap(({ metadata, status }) =>
        status?.phase === 'Running' && status.running ? metadata.ownerReferences![0]!.name : [],
      )
      .filter((name) => !name.startsWith('marker'))
      .sort();
  return { scene, change: quotaTrial(t, running) };
}

export const raiseAndCut = defineCase({
  id: 'quota-raise-and-cut',
  title: 'a raise starts what the preview named, a cut evicts nothing, and a timed change is put back',
  releases: [V1_16],
  async run(t) {
    const { scene, change } = setUp(t);
    const cores = (capability: string) => ({
      changes: [{ queue: scene.idOf('team'), resource: 'cpu', capability }],
    });
    await scene.addQueue('team', { capability: { cpu: '20m' } });
    await scene.run('first', 'team', { replicas: 2 });
    await scene.submit('fits', 'team', { replicas: 2 });
    await scene.submit('large', 'team', { replicas: 3 });
    await scene.expectShown('team', { counts: { pending: 2 } });
    t.expect((await change('raise', cores('40m'))).effects).toEqual({ starts: ['fits'] });
    t.expect((await change('cut', cores('10m'))).effects).toEqual({
      overQuota: ['first', 'fits'],
      neverFits: ['large'],
    });

    const [later, soon] = [3600_000, 5_000].map((ms) => () => new Date(Date.now() + ms).toISOString());
    t.expect((await change('timed', { ...cores('70m'), until: later!() })).effects).toEqual({
      starts: ['large'],
    });
    t.expect((await t.api.post(CHANGES, { ...cores('70m'), until: soon!() })).status).toBeLessThan(300);
    await t.expect.poll(async () => (await scene.queue('team')).spec?.capability).toEqual({ cpu: '10m' });
    await t.afterMarker();
    t.checkpoint('put back', await scene.show('team'));
  },
});

export const moveInTree = defineCase({
  id: 'quota-move-in-tree',
  title: 'a move between two branches passes the webhook at each write',
  releases: [V1_16],
  async run(t) {
    const { scene, change } = setUp(t);
    const share = { capability: { cpu: '20m' }, deserved: { cpu: '20m' } };
    for (const side of ['left', 'right']) {
      await scene.addQueue(side, share);
      await scene.addQueue(`${side}-team`, { ...share, parent: side });
    }
    await scene.run('own', 'right-team', { replicas: 2 });
    await scene.enqueue('next', 'right-team');
    await scene.expectShown('right-team', { counts: { pending: 1 } });
    const move = (from: string, to: string) => ({
      from: scene.idOf(from),
      to: scene.idOf(to),
      resource: 'cpu',
      amount: '10m',
    });
    const alone = await t.api.post(CHANGES, { moves: [move('left-team', 'right-team')] });
    t.expect(alone).toMatchObject({ status: 422, body: { detail: t.expect.stringContaining('adds up to') } });

    const { effects, steps } = await change('move', {
      moves: [move('left', 'right'), move('left-team', 'right-team')],
    });
    t.expect(effects).toEqual({ starts: ['next'] });
    t.checkpoint(
      'order',
      steps.map((step) => step.split(':')[0]),
    );
  },
});

export const cutUnderReclaim = defineCase({
  id: 'quota-cut-under-reclaim',
  title: 'with the reclaim action, a move of deserved quota stops and starts what the preview named',
  releases: [V1_16],
  needs: ['nodes', 'shared-objects'],
  realOnly: 'the stand-in does not reclaim',
  alone: true,
  async run(t) {
    const { scene, change } = setUp(t);
    const stock = configurationIn(await t.kube.get(CONFIG_MAPS, CONFIG_MAP))!;
    const tiers = [
      { plugins: [{ name: 'priority' }, { name: 'gang', enableReclaimable: false }] },
      { plugins: [{ name: 'predicates' }, { name: 'capacity' }] },
    ];
    await configure(t.kube, stringify({ actions: 'enqueue, allocate, reclaim', tiers }));
    try {
      // The two nodes have 1,000 each.
      const requests = { [GPU]: '1000' };
      await scene.addQueue('giver', { deserved: { [GPU]: '2000' }, reclaimable: true });
      await scene.addQueue('taker', { deserved: { [GPU]: '0' } });
      await t.create(PRIORITY_CLASSES, { metadata: { name: t.name('high') }, value: 1000 });
      await scene.run('dear', 'giver', { requests, priorityClassName: t.name('high') });
      await scene.run('cheap', 'giver', { requests });
      await scene.submit('owed', 'taker', { requests });
      await scene.untilRefused('owed', 1);
      const { effects, preview } = await change('move', {
        moves: [{ from: scene.idOf('giver'), to: scene.idOf('taker'), resource: 'GPUs', amount: '1000' }],
      });
      t.expect(effects).toEqual({
        starts: ['owed'],
        preempted: ['cheap'],
        preemptible: ['cheap'],
        overQuota: ['cheap'],
      });
      t.expect(preview.preemptors).toEqual([{ queue: scene.idOf('giver'), by: [scene.idOf('taker')] }]);
    } finally {
      await configure(t.kube, stock);
    }
  },
});

export const createQueue = defineCase({
  id: 'create-queue',
  title: 'a new queue under a parent passes its check, and its sample job runs',
  releases: [V1_16],
  async run(t) {
    const scene = new Scene(t);
    await scene.addQueue('parent');
    await scene.expectShown('parent', { state: 'open' });
    const [name, parent] = [t.name('team'), t.name('parent')];
    const request = {
      name,
      parent,
      scheduler: 'volcano',
      namespaces: [t.namespace],
      quota: [{ resource: 'cpu', capability: '500m' }],
    };
    const { body } = await t.api.post<CreateAnswer>('/api/v1/queues', { ...request, waitSeconds: 60 });
    t.expect(body, body.detail).toMatchObject({ outcome: 'done', checks: [{ status: 'ok' }] });
    try {
      const { metadata } = await scene.createOnceAccepted(JOBS, parse(body.sampleJob));
      await scene.untilRunning(metadata.name);
      t.checkpoint('created', await scene.show('team'));
      await scene.remove(metadata.name);
    } finally {
      await t.until('the queue to go', () => t.kube.delete(QUEUES, { name }).then(() => true));
    }
  },
});
