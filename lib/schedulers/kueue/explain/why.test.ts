import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import { asks, explained, GPU, holds, podSet, pool, told, withStatus } from '@/test/support/kueue-pools';
import { ADMITTED, kubeObject, localQueue, RESERVED, workload } from '@/test/support/kueue-rules';

const SEEDED = { seed: 1 };

const TEAM = [pool({ a100: 8 }), localQueue()];
const JOB = asks('job', 8);

describe('why a Workload waits', () => {
  const inactive = withStatus(pool({ a100: 8 }), {
    conditions: [
      {
        type: 'Active',
        status: 'False',
        reason: 'FlavorNotFound',
        message: "Can't admit new workloads: no a100.",
      },
    ],
  });

  it.each<[string, KubeObject[], KubeObject[], string, string]>([
    ['no LocalQueue', [pool({})], [JOB], 'queueMissing', 'Its LocalQueue ns/team does not exist.'],
    ['no ClusterQueue', [localQueue()], [JOB], 'queueMissing', 'Its ClusterQueue pool does not exist.'],
    [
      'no queue named',
      TEAM,
      [asks('job', 1, { queueName: undefined })],
      'queueMissing',
      'It names no LocalQueue.',
    ],
    [
      'a held LocalQueue',
      [pool({ a100: 8 }), localQueue('team', { stopPolicy: 'Hold' })],
      [JOB],
      'queueHeld',
      'Its LocalQueue team is held, and starts nothing until it is opened.',
    ],
    [
      'a drained ClusterQueue',
      [pool({ a100: 8 }, { stopPolicy: 'HoldAndDrain' }), localQueue()],
      [JOB],
      'queueHeld',
      'Its ClusterQueue pool is drained, and starts nothing until it is opened.',
    ],
    [
      'a fault',
      [inactive, localQueue()],
      [JOB],
      'queueInactive',
      'Its ClusterQueue pool is inactive: no a100.',
    ],
    [
      'no namespace selector',
      [pool({ a100: 8 }, { namespaceSelector: undefined }), localQueue()],
      [JOB],
      'namespaceNotSelected',
      'Its ClusterQueue pool has no namespace selector, and so admits no namespace.',
    ],
    [
      'too little free',
      TEAM,
      [JOB, holds('other', 6)],
      'quotaShort',
      `Needs 8 ${GPU} in flavor a100, 2 are free.`,
    ],
    [
      'several flavors',
      [pool({ a100: 8, h100: 4, l4: 2 }), localQueue()],
      [JOB, holds('other', 8)],
      'quotaShort',
      `Needs 8 ${GPU} in flavor a100, none is free; or 8 ${GPU} in flavor h100, 4 are free; 1 other flavor cannot take it either.`,
    ],
    [
      'a cohort that is too small',
      [
        pool({ a100: 2 }, { cohortName: 'all' }),
        pool({ a100: 4 }, { cohortName: 'all' }, 'peer'),
        localQueue(),
      ],
      [JOB],
      'neverFits',
      `It can never fit, even with borrowing: it needs 8 ${GPU} in flavor a100, and pool can have at most 6.`,
    ],
    [
      'a small leader before its workers',
      TEAM,
      [asks('job', 0, { podSets: [podSet(2), podSet(4, {}, { name: 'workers' })] }), holds('other', 8)],
      'quotaShort',
      'Needs 6 nvidia.com/gpu in flavor a100, none is free.',
    ],
    [
      'pod sets that fit only one by one',
      TEAM,
      [asks('job', 0, { podSets: [podSet(5), podSet(5, {}, { name: 'more' })] })],
      'neverFits',
      `It can never fit: it needs 10 ${GPU} in flavor a100, and pool can have at most 8.`,
    ],
    [
      'partial admission',
      TEAM,
      [asks('job', 0, { podSets: [podSet(1, {}, { count: 16, minCount: 4 })] }), holds('other', 7)],
      'quotaShort',
      `Needs 4 ${GPU} in flavor a100, 1 is free.`,
    ],
    [
      'a backoff',
      TEAM,
      [
        withStatus(JOB, {
          conditions: [{ type: 'Evicted', status: 'True', reason: 'PodsReadyTimeout' }],
          requeueState: { requeueAt: '2027-01-01T12:05:00Z' },
        }),
      ],
      'backingOff',
      'It is backing off until 2027-01-01 12:05:00 UTC, because its pods were not ready in time.',
    ],
    [
      'a backoff that is over',
      TEAM,
      [withStatus(JOB, { requeueState: { requeueAt: '2027-01-01T11:00:00Z' } })],
      'inLine',
      'There is quota for it, and Kueue has yet to admit it.',
    ],
    [
      'a gate',
      TEAM,
      [told(JOB, 'AdmissionGated', 'gated')],
      'gated',
      'Its job or another controller keeps it out of the line for now.',
    ],
    [
      'a topology',
      TEAM,
      [told(JOB, 'TopologyPlacementFailed', 'no rack')],
      'waitingForNodes',
      'No set of nodes in the topology has room for its pods.',
    ],
    [
      'a check',
      TEAM,
      [
        withStatus(workload('job', RESERVED), {
          admissionChecks: [
            { name: 'budget', state: 'Ready' },
            { name: 'nodes', state: 'Pending' },
          ],
        }),
      ],
      'waitingForCheck',
      'It has its quota, and waits for the admission check nodes.',
    ],
  ])('%s', (_, queues, work, code, message) => {
    expect(explained(queues, work).why()).toMatchObject({ code, message });
  });

  it('has no reason for running or finished work', () => {
    const { why } = explained(TEAM, [holds('job', 1), workload('done', [...ADMITTED, 'Finished'])]);
    expect([why(), why('done')]).toEqual([undefined, undefined]);
  });

  it("quotes Kueue's message, unless it is about a queue that is well again", () => {
    const said = (message: string) =>
      explained(TEAM, [told(JOB, 'Pending', message), holds('other', 1)]).why()?.schedulerMessage;
    expect(said('1 more needed')).toBe('1 more needed');
    expect(said('LocalQueue team is inactive')).toBeUndefined();
  });

  it('follows the labels of the namespace, not an old message', () => {
    const picky = pool({ a100: 8 }, { namespaceSelector: { matchLabels: { tier: 'gpu' } } });
    const old = told(JOB, 'Pending', "Workload namespace doesn't match ClusterQueue selector");
    const { why, put } = explained([picky, localQueue()], [old]);
    expect(why()?.code).toBe('namespaceNotSelected');
    put('namespaces', kubeObject('ns', {}, {}, { labels: { tier: 'gpu' } }));
    expect(why()?.code).toBe('inLine');
  });

  it('leaves out the flavors that a node selector or a taint rules out', () => {
    const wants = (name: string, pod: object) => asks(name, 0, { podSets: [podSet(4, pod)] });
    const { why, put } = explained(
      [pool({ a100: 8, spot: 8 }), localQueue()],
      [
        holds('other', 8),
        wants('plain', {}),
        wants('tolerant', { tolerations: [{ key: 'spot', operator: 'Exists' }] }),
        wants('exotic', { nodeSelector: { gpu: 'b200' } }),
      ],
    );
    put('resourceflavors', kubeObject('a100', { nodeLabels: { gpu: 'a100' } }, {}));
    put('resourceflavors', kubeObject('spot', { nodeTaints: [{ key: 'spot', effect: 'NoSchedule' }] }, {}));
    expect(['plain', 'tolerant', 'exotic'].map((name) => why(name)?.code)).toEqual([
      'quotaShort',
      'inLine',
      'neverFits',
    ]);
  });

  it('names a held borrower only to those who may see it', () => {
    const queues = [
      pool({ a100: 8 }, { cohortName: 'all', preemption: { reclaimWithinCohort: 'Any' } }),
      pool({ a100: 0 }, { cohortName: 'all', stopPolicy: 'Hold' }, 'secret'),
      localQueue(),
    ];
    const work = [JOB, holds('guest', 4, 'secret')];
    expect(explained(queues, work).why()).toMatchObject({
      code: 'heldBorrower',
      queue: 'clusterqueue:secret',
    });
    const hidden = explained(queues, work, ({ name }) => name !== 'secret').why();
    expect(hidden?.code).toBe('heldBorrower');
    expect(JSON.stringify(hidden)).not.toContain('secret');
  });

  it('gives no figure and no position from a ClusterQueue that the viewer may not see', () => {
    const { why, place } = explained(TEAM, [JOB, holds('other', 6)], ({ kind }) => kind === 'LocalQueue');
    expect(why()).toEqual({
      code: 'inLine',
      message: 'It waits for quota in a ClusterQueue that cannot be read here.',
    });
    expect(place()).toBeUndefined();
  });

  it('says never, not now or in line, as the sums of a cohort have it', () => {
    const gpus = fc.integer({ min: 0, max: 12 });
    fc.assert(
      fc.property(gpus, gpus, gpus, fc.integer({ min: 1, max: 24 }), (own, peers, used, needed) => {
        const cohortName = 'all';
        const queues = [pool({ a100: own }, { cohortName }), pool({ a100: peers }, { cohortName }, 'peer')];
        const { why } = explained(
          [...queues, localQueue()],
          [asks('job', needed), holds('other', used, 'peer')],
        );
        const all = own + peers;
        expect(why()?.code).toBe(needed > all ? 'neverFits' : needed > all - used ? 'quotaShort' : 'inLine');
      }),
      SEEDED,
    );
  });
});

describe('the position in line', () => {
  const entry = fc.record({
    queueName: fc.constantFrom('team', 'other', 'held'),
    priority: fc.integer({ min: -1, max: 1 }),
    minute: fc.integer({ min: 10, max: 13 }),
  });

  it('merges the open LocalQueues by priority, age and UID, through any changes, with one StrictFIFO head', () => {
    const change = fc.tuple(fc.nat(9), fc.option(entry));
    fc.assert(
      fc.property(fc.array(change, { maxLength: 40, size: 'max' }), (changes) => {
        const { put, feed, place, why } = explained(
          [
            pool({ a100: 8 }, { queueingStrategy: 'StrictFIFO' }),
            localQueue(),
            localQueue('other'),
            localQueue('held', { stopPolicy: 'Hold' }),
          ],
          [],
        );
        for (const [number, one] of changes) {
          const creationTimestamp = `2027-01-01T00:${one?.minute}:00Z`;
          if (one) put('workloads', asks(`w${number}`, 1, one, { creationTimestamp }));
          else feed('workloads').remove(`w${number}`);
        }
        const left = [...new Map(changes)].flatMap(([number, one]) => (one ? { number, ...one } : []));
        const line = left
          .filter(({ queueName }) => queueName !== 'held')
          .sort((a, b) => b.priority - a.priority || a.minute - b.minute || a.number - b.number);
        for (const one of left) {
          const position = line.indexOf(one) + 1;
          expect(place(`w${one.number}`)).toEqual(position ? { position, estimated: true } : undefined);
          expect(why(`w${one.number}`)?.code).toBe(['queueHeld', 'inLine'][position] ?? 'behindHead');
        }
      }),
      SEEDED,
    );
  });

  it('is kept after a preemption, and lost after a timeout', () => {
    const evicted = (reason: string) =>
      withStatus(JOB, {
        conditions: [{ type: 'Evicted', status: 'True', reason, lastTransitionTime: '2027-01-01T02:00:00Z' }],
      });
    const younger = asks('younger', 1, {}, { creationTimestamp: '2027-01-01T01:00:00Z' });
    expect(explained(TEAM, [evicted('Preempted'), younger]).place()?.position).toBe(1);
    expect(explained(TEAM, [evicted('PodsReadyTimeout'), younger]).place()?.position).toBe(2);
  });
});
