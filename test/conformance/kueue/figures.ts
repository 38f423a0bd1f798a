import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { defineCase } from '../harness';
import { ReasonScene } from './reason-scene';
import { REAL_ONLY } from './reasons';
import { RELEASES } from './scene';

export const demandByFlavor = defineCase({
  id: 'demand-by-flavor',
  title: 'waiting work counts under the flavors that Kueue tries for it, and under no other',
  releases: [...RELEASES],
  realOnly: REAL_ONLY,
  async run(t) {
    const scene = new ReasonScene(t);
    const old = await scene.addFlavorWith('old', { nodeLabels: { cpu: 'old' } });
    const fast = await scene.addFlavorWith('fast', { nodeLabels: { cpu: 'fast' } });
    const spot = await scene.addFlavorWith('spot', { nodeTaints: [{ key: 'spot', effect: 'NoSchedule' }] });
    const queue = await scene.addPool('team', { [old]: 0, [fast]: 0, [spot]: 0 });
    const matchExpressions = [{ key: 'cpu', operator: 'NotIn', values: ['fast'] }];
    const required = { nodeSelectorTerms: [{ matchExpressions }] };
    const pods = {
      anywhere: {},
      selects: { nodeSelector: { cpu: 'fast' } },
      avoids: { affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } } },
      tolerates: { nodeSelector: { cpu: 'old' }, tolerations: [{ key: 'spot', operator: 'Exists' }] },
    };
    // Powers of two, so that a sum tells who is in it.
    for (const [index, [name, pod]] of Object.entries(pods).entries()) {
      await scene.addWorkload(name, 'team', { pod, requests: { cpu: 2 ** index } });
      await scene.expectReason(name, /assign flavors/, 'neverFits');
    }
    scene.noteWords('the flavors that Kueue tried');
    t.expect((await t.api.queue(queue.id))?.quota.map(({ waiting }) => waiting)).toEqual([
      1 + 4 + 8,
      1 + 2,
      8,
    ]);
  },
});

export const lendingReach = defineCase({
  id: 'lending-reach',
  title: "a held queue's quota is free to others across the tree, and its warnings name that tree",
  releases: [...RELEASES],
  realOnly: REAL_ONLY,
  async run(t) {
    const scene = new ReasonScene(t);
    const { kueue } = scene;
    const [company, east, west] = [t.name('company'), t.name('east'), t.name('west')];
    for (const name of [east, west]) await t.create(kueue.cohorts, kueue.cohort(name, { parent: company }));
    const flavor = await scene.addFlavorWith('plain', {});
    const lender = await scene.addPool('lender', { [flavor]: 4 }, { cohort: east });
    await scene.addPool('borrower', { [flavor]: 1 }, { cohort: west });
    await t.expect
      .poll(async () => JSON.stringify((await scene.ask(lender, 'hold', { dryRun: true })).body))
      .toContain(`others in the cohort ${company} can take up to 4 cpu`);
    await scene.act(lender, 'hold');
    await scene.addWorkload('borrows', 'borrower', { requests: { cpu: 3 } });
    await scene.work.expectShown('borrows', { state: 'admitted' });

    const { body } = await t.api.get<QuotaTrees>(`/api/v1/quota?resource=cpu&q=${flavor}`);
    const rows = body.pools.flatMap((pool) => pool.rows).filter(({ id }) => id);
    t.expect(rows).toMatchObject([
      { free: 0, quota: { lendable: 4 }, note: { code: 'admitsNothing' } },
      { free: 2, quota: { lendable: 0, borrowed: 2 } },
    ]);
    t.expect(await scene.shown(lender)).toMatchObject({ cohort: east, cohortParents: [company] });
    await scene.addWorkload('the-rest', 'borrower', { requests: { cpu: 2 } });
    await scene.work.expectShown('the-rest', { state: 'admitted' });
    await scene.addWorkload('one-more', 'borrower');
    await scene.expectReason('one-more', /more needed/, 'quotaShort');
    scene.noteWords('all that was free is taken');
  },
});

export const inactiveLends = defineCase({
  id: 'inactive-lends',
  title: 'an inactive queue has nothing free, and still lends',
  releases: [...RELEASES],
  realOnly: REAL_ONLY,
  async run(t) {
    const scene = new ReasonScene(t);
    const { kueue } = scene;
    const [cohort, flavor] = [t.name('all'), await scene.addFlavorWith('plain', {})];
    const quota = { [flavor]: { cpu: 4 }, [t.name('missing')]: { cpu: 4 } };
    await t.create(kueue.clusterQueues, kueue.clusterQueue(t.name('broken'), { quota, cohort }));
    await scene.addPool('peer', { [flavor]: 0 }, { cohort });
    const rows = async () =>
      (await t.api.get<QuotaTrees>(`/api/v1/quota?resource=cpu&q=${flavor}`)).body.pools[0]?.rows.slice(1);
    await t.expect
      .poll(rows)
      .toMatchObject([{ state: 'inactive', free: 0, quota: { lendable: 4 } }, { free: 4 }]);
    await scene.addWorkload('borrows', 'peer', { requests: { cpu: 4 } });
    await scene.work.expectShown('borrows', { state: 'admitted' });
    t.checkpoint('borrowed from the inactive queue', (await scene.work.find('borrows'))?.requests);
  },
});
