import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import type { QuotaBranch } from '@/lib/schedulers/scheduler';
import {
  asks,
  explained,
  GPU,
  holds,
  podSet,
  pool,
  resourceGroups,
  withStatus,
} from '@/test/support/kueue-pools';
import { CLUSTER_QUEUE, kubeObject, localQueue, NOW } from '@/test/support/kueue-rules';

const SEEDED = { seed: 1 };
const cohort = (name: string, spec = {}, status = {}) => kubeObject(name, spec, status);
const flatten = (branches: QuotaBranch[]): QuotaBranch[] =>
  branches.flatMap((one) => [one, ...flatten(one.children)]);

function cluster(queues: KubeObject[], work: KubeObject[] = [], cohorts: KubeObject[] = []) {
  const rules = explained([...queues, localQueue()], work);
  const { driver, store, put } = rules;
  for (const one of cohorts) put('cohorts', one);
  const rows = () => driver.quota.trees(GPU, true).flatMap(({ roots }) => flatten(roots));
  return {
    ...rules,
    rows,
    row: (name: string) => rows().find((one) => one.name === name),
    quota: () => driver.quota.ofQueue(store.queue(CLUSTER_QUEUE)!, store.tally(CLUSTER_QUEUE)),
  };
}

describe('waiting demand', () => {
  it('counts each pod set under the flavors that it could take, through any changes', () => {
    const KINDS = [
      { pod: {}, takes: ['a100', 'h100'] },
      { pod: { nodeSelector: { gpu: 'h100' } }, takes: ['h100'] },
      { pod: { nodeSelector: { gpu: 'b200' } }, takes: [] },
      { pod: { tolerations: [{ key: 'spot', operator: 'Exists' }] }, takes: ['a100', 'h100', 'spot'] },
      { pod: {}, more: { topologyRequest: { required: 'rack' } }, takes: ['racks'] },
      { pod: {}, more: { topologyRequest: { podIndexLabel: 'index' } }, takes: ['a100', 'h100'] },
    ];
    const part = fc.record({ kind: fc.constantFrom(...KINDS), gpus: fc.nat(8), count: fc.nat(3) });
    const change = fc.tuple(fc.nat(4), fc.option(fc.array(part, { minLength: 1, maxLength: 3 })));
    fc.assert(
      fc.property(fc.array(change, { maxLength: 12 }), (changes) => {
        const { put, feed, quota } = cluster([pool({ a100: 0, h100: 0, spot: 0, racks: 0 })]);
        for (const gpu of ['a100', 'h100'])
          put('resourceflavors', kubeObject(gpu, { nodeLabels: { gpu } }, {}));
        put(
          'resourceflavors',
          kubeObject('spot', { nodeTaints: [{ key: 'spot', effect: 'NoSchedule' }] }, {}),
        );
        put('resourceflavors', kubeObject('racks', { topologyName: 'racks' }, {}));
        for (const [number, parts] of changes) {
          const podSets = parts?.map(({ kind, gpus, count }, index) =>
            podSet(gpus, kind.pod, { name: `p${index}`, count, ...kind.more }),
          );
          if (podSets) put('workloads', asks(`w${number}`, 0, { podSets }));
          else feed('workloads').remove(`w${number}`);
        }
        const left = [...new Map(changes).values()].flatMap((parts) => parts ?? []);
        for (const { flavor = '', waiting } of quota()) {
          const able = left.filter(({ kind }) => (kind.takes as string[]).includes(flavor));
          expect(waiting).toBe(able.reduce((sum, { gpus, count }) => sum + gpus * count, 0));
        }
      }),
      SEEDED,
    );
  });
});

describe('free and lendable quota', () => {
  const inactive = { conditions: [{ type: 'Active', status: 'False', reason: 'FlavorNotFound' }] };
  const inCohort = (spec = {}, metadata = {}) =>
    pool({ a100: 16 }, { cohortName: 'all', ...spec }, 'pool', metadata);

  it.each<[string, KubeObject, KubeObject[], number]>([
    ['inactive', withStatus(inCohort(), inactive), [], 16],
    ['held', inCohort({ stopPolicy: 'Hold' }), [], 16],
    ['being deleted', inCohort({}, { deletionTimestamp: NOW }), [], 16],
    ['closed to every namespace', inCohort({ namespaceSelector: undefined }), [], 16],
    ['in a cycle', inCohort(), [cohort('all', { parentName: 'all' })], 0],
  ])('is not free to a queue that is %s', (_, queue, cohorts, freeToPeer) => {
    const { row } = cluster([queue, pool({ a100: 0 }, { cohortName: 'all' }, 'peer')], [], cohorts);
    expect(row('pool')).toMatchObject({
      free: 0,
      note: { code: 'admitsNothing' },
      quota: { lendable: freeToPeer },
    });
    expect(row('peer')?.free).toBe(freeToPeer);
  });

  it('is lendable exactly as far as a peer could borrow it', () => {
    fc.assert(
      fc.property(
        fc.nat(8),
        fc.option(fc.nat(8), { nil: undefined }),
        fc.nat(12),
        (nominalQuota, limit, used) => {
          const lendingLimit = limit && Math.min(limit, nominalQuota);
          const { row } = cluster(
            [
              pool({ a100: { nominalQuota, lendingLimit } }, { cohortName: 'lab' }),
              pool({ a100: 0 }, { cohortName: 'all' }, 'peer'),
            ],
            [holds('job', used)],
            [cohort('lab', { parentName: 'all' })],
          );
          expect([row('pool')?.quota.lendable, row('lab')?.quota.lendable]).toEqual([
            row('peer')?.free,
            row('peer')?.free,
          ]);
        },
      ),
      SEEDED,
    );
  });

  it('keeps in the tree what is held of a flavor that the queue no longer has', () => {
    const { rows } = cluster([pool({ h100: 4 }, { cohortName: 'all' })], [holds('job', 2)]);
    expect(rows().filter(({ quota }) => quota.flavor === 'a100')).toMatchObject([
      { name: 'all', free: 0, quota: { used: 2 } },
      { name: 'pool', free: 0, quota: { used: 2, nominal: 0 } },
    ]);
  });
});

describe('a tree of cohorts', () => {
  const QUEUES = [
    pool({ a100: 4 }, { cohortName: 'east' }),
    pool({ a100: 0 }, { cohortName: 'west' }, 'peer'),
  ];
  const WEST = cohort('west', { parentName: 'company' });

  it('shows every cohort, whatever its parents, members and quota', () => {
    const names = ['a', 'b', 'c', 'd', 'e'];
    const name = fc.constantFrom(...names);
    const spec = fc.record({
      parentName: fc.option(name),
      resourceGroups: fc.constantFrom([], resourceGroups({ l4: 1 })),
    });
    fc.assert(
      fc.property(fc.dictionary(name, spec), name, (specs, cohortName) => {
        const cohorts = Object.entries(specs).map(([one, fields]) => cohort(one, fields));
        const shown = cluster([pool({ a100: 1 }, { cohortName })], [], cohorts).rows();
        const named = [
          cohortName,
          ...Object.entries(specs).flatMap(([one, { parentName }]) => [one, parentName ?? one]),
        ];
        expect(new Set(shown.map((row) => row.name))).toEqual(new Set([...named, 'pool']));
      }),
      SEEDED,
    );
  });

  it('is named in warnings as far up as the quota is lent', () => {
    const warnings = (east: object, action: 'hold' | 'delete') =>
      cluster(QUEUES, [], [cohort('east', { parentName: 'company', ...east }), WEST])
        .plan(CLUSTER_QUEUE, action)
        .warnings.map(({ message }) => message);
    expect(warnings({}, 'hold')).toEqual([
      expect.stringMatching(/cohort company can take .* stop all of company/),
    ]);
    expect(warnings({}, 'delete')).toEqual([
      expect.stringMatching(/^The cohort company loses 4 .* through east/),
    ]);
    const keeps = { resourceGroups: resourceGroups({ a100: { nominalQuota: 0, lendingLimit: 0 } }) };
    expect(warnings(keeps, 'hold')).toEqual([]);
  });

  it('has its cycle named by the cohorts that form it', () => {
    const parents = { east: 'hen', hen: 'egg', egg: 'hen' };
    const { queueStatus, rows } = cluster(
      QUEUES,
      [],
      Object.entries(parents).map(([name, parentName]) => cohort(name, { parentName })),
    );
    expect(queueStatus(CLUSTER_QUEUE).warnings).toMatchObject([
      { message: expect.stringMatching(/^The parents of egg and hen /) },
    ]);
    expect(
      rows()
        .flatMap(({ name, note }) => (note?.code === 'cohortCycle' ? name : []))
        .sort(),
    ).toEqual(['egg', 'hen']);
  });

  it('takes a cycle from Kueue, where Kueue reports one', () => {
    const conditions = [
      { type: 'Active', status: 'False', reason: 'CohortCycleDetected', message: 'A cycle' },
    ];
    const { queueStatus, why } = cluster([withStatus(QUEUES[0]!, { conditions })], [asks('job', 9)]);
    expect(queueStatus(CLUSTER_QUEUE)).toMatchObject({
      state: 'inactive',
      cause: 'A cycle. Correct the parentName of a Cohort above it.',
      warnings: [],
    });
    expect(why()).toMatchObject({ code: 'queueInactive', message: expect.not.stringContaining('never') });
  });
});

describe('what the status adds', () => {
  const effective = (gpus: Record<string, number>) => ({
    effectiveQuotas: { resourceGroups: resourceGroups(gpus) },
  });

  it("takes effective quotas in place of the spec's, even an empty list", () => {
    const queue = pool({ a100: 1 }, { cohortName: 'all' });
    const all = cohort('all', { resourceGroups: resourceGroups({ a100: 1 }) }, effective({ a100: 4 }));
    const { row, why, put, quota } = cluster(
      [withStatus(queue, effective({ a100: 8 }))],
      [asks('job', 12)],
      [all],
    );
    expect([row('pool')?.quota.nominal, row('all')?.own, why()?.code]).toEqual([8, 4, 'inLine']);
    put('clusterqueues', withStatus(queue, { effectiveQuotas: { resourceGroups: [] } }));
    expect(quota()).toEqual([]);
    put('clusterqueues', queue);
    expect(why()?.code).toBe('neverFits');
  });

  it('follows a weighted share without judging all work again', () => {
    const queue = pool({ a100: 1 }, { cohortName: 'all', fairSharing: { weight: '500m' } });
    const { row, put, store } = cluster([queue]);
    const before = store.revision.queues;
    put('clusterqueues', withStatus(queue, { fairSharing: { weightedShare: 250 } }));
    put(
      'cohorts',
      cohort('all', {}, JSON.parse('{ "fairSharing": { "weightedShare": 9223372036854775807 } }')),
    );
    expect([row('pool')?.fairSharing, row('all')?.fairSharing, store.revision.queues]).toEqual([
      { weight: 0.5, weightedShare: 250 },
      { weight: 1, weightedShare: null },
      before,
    ]);
  });
});
