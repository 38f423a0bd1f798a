// Kueue with settings that change its reasons and figures. The finer reasons are the default from v0.20.

import type { KubeObject } from '@/lib/kube/types';
import type { QuotaTrees } from '@/lib/model/queues/quota-tree';
import { conformanceSuite, defineCase } from './harness';
import { ReasonScene } from './kueue/reason-scene';
import { REAL_ONLY, reasonCases } from './kueue/reasons';
import { marker } from './kueue/scene';

const undeclared = defineCase({
  id: 'ignore-undeclared',
  title: 'a resource without quota keeps nothing out when Kueue is told to ignore it',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new ReasonScene(t);
    await scene.addPool('team', { [await scene.addFlavorWith('plain', {})]: 1 });
    const requests = { cpu: 1, 'example.com/fpga': 1 };
    await scene.addWorkload('first', 'team', { requests });
    await scene.work.expectShown('first', { state: 'admitted' });
    await scene.addWorkload('second', 'team', { requests });
    await scene.expectReason('second', /more needed/, 'quotaShort');
    scene.noteWords('only cores are short');
    await t.kube.delete(scene.kueue.workloads, scene.address('first'));
    await scene.work.expectShown('second', { state: 'admitted' });
  },
});

const fairShares = defineCase({
  id: 'fair-sharing',
  title: 'the weights and shares of ClusterQueues and Cohorts are shown, an infinite one too',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new ReasonScene(t);
    const { kueue } = scene;
    const [company, lab] = [t.name('company'), t.name('lab')];
    await t.create(kueue.cohorts, {
      ...kueue.cohort(lab),
      spec: { parentName: company, fairSharing: { weight: '500m' } },
    });
    const flavor = await scene.addFlavorWith('plain', {});
    await scene.addPool('lender', { [flavor]: 10 }, { cohort: company });
    await scene.addPool('weighty', { [flavor]: 0 }, { cohort: lab, fairSharing: { weight: 2 } });
    await scene.addPool('weightless', { [flavor]: 0 }, { cohort: company, fairSharing: { weight: 0 } });
    await scene.addWorkload('a', 'weighty', { requests: { cpu: 4 } });
    await scene.addWorkload('b', 'weightless');

    const shares = async () => {
      const { body } = await t.api.get<QuotaTrees>(`/api/v1/quota?resource=cpu&q=${flavor}`);
      const rows = body.pools.flatMap((pool) => pool.rows);
      return Object.fromEntries(
        rows.map(({ name, fairSharing }) => [name.replace(t.name(''), ''), fairSharing]),
      );
    };
    await t.expect.poll(shares).toEqual({
      lab: { weight: 0.5, weightedShare: 800 },
      lender: { weight: 1, weightedShare: 0 },
      weighty: { weight: 2, weightedShare: 200 },
      weightless: { weight: 0, weightedShare: null },
    });
    t.checkpoint("the Cohort's status", (await t.kube.get<KubeObject>(kueue.cohorts, { name: lab })).status);
  },
});

const byUsage = defineCase({
  id: 'admission-fair-sharing',
  title: 'the oldest work need not head a StrictFIFO queue that serves its LocalQueues by their usage',
  releases: ['v0.19.2'],
  async run(t) {
    const scene = new ReasonScene(t);
    const admissionScope = { admissionMode: 'UsageBasedAdmissionFairSharing' };
    const cores = { [await scene.addFlavorWith('plain', {})]: 4 };
    const queue = await scene.addPool('busy', cores, { queueingStrategy: 'StrictFIFO', admissionScope });
    await scene.addLocalQueue('idle', queue);
    await scene.addWorkload('running', 'busy', { requests: { cpu: 4 } });
    await scene.work.expectShown('running', { state: 'admitted' });
    await scene.addWorkload('oldest', 'busy', { requests: { cpu: 3 }, priority: 1 });
    await scene.expectReason('oldest', /more needed/, 'quotaShort');
    await scene.addWorkload('second', 'busy');
    await scene.addWorkload('newest', 'idle', { requests: { cpu: 2 } });
    // Under StrictFIFO, Kueue tries nothing but the head.
    await scene.expectReason('newest', /more needed/, 'quotaShort', /may be ahead of it/);
    await scene.work.expectWhy('second', 'behindHead');
    scene.noteWords('the newest was tried');
  },
});

conformanceSuite({
  scheduler: 'kueue',
  standIns: [],
  real: {
    featureGates: { UnadmittedWorkloadsObservability: true, UnadmittedWorkloadsExplicitStatus: true },
    config: {
      fairSharing: { preemptionStrategies: ['LessThanOrEqualToFinalShare'] },
      admissionFairSharing: { usageHalfLifeTime: '10s', usageSamplingInterval: '1s' },
      resources: { quotaCheckStrategy: 'IgnoreUndeclared' },
    },
  },
  cases: [...reasonCases, undeclared, fairShares, byUsage].map((each) => ({
    ...each,
    id: `settings/${each.id}`,
    releases: ['v0.19.2'],
    realOnly: REAL_ONLY,
    needs: ['settings'],
  })),
  marker,
});
