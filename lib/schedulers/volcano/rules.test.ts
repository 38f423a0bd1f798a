import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { KubeObject } from '@/lib/kube/types';
import {
  exactly,
  groupOfJob,
  job,
  object,
  queue,
  TEAM as ID,
  volcanoRules,
} from '@/test/support/volcano-rules';
import { refusalOf } from './plan/availability';
import { quotaOf } from './quota';
import { readQueue } from './read/queue';
import { ANY_RELEASE, type Release } from './release';
import { queueStatusOf } from './status';

const SEEDED = { seed: 1 };

function cluster(release?: Release, team = queue('team')) {
  const rules = volcanoRules({ release, queues: [team] });
  const addJob = (one: KubeObject, phase?: string) =>
    rules.addJob(one, phase === undefined ? undefined : { phase });
  return { ...rules, addJob, addGroup: rules.addGroups };
}

describe('reading', () => {
  it.each([
    ['Pending', undefined, 'pending'],
    ['Pending', '', 'pending'],
    ['Pending', 'Pending', 'pending'],
    ['Pending', 'Inqueue', 'admitted'],
    ['Running', 'Running', 'admitted'],
    ['Running', 'Unknown', 'admitted'],
    ['Running', 'Completed', 'admitted'],
    ['Aborting', undefined, 'suspended'],
    ['Aborted', undefined, 'suspended'],
    ['Completed', 'Running', 'succeeded'],
    ['Terminated', undefined, 'failed'],
    ['constructor', undefined, 'pending'],
  ])('takes a %s job whose PodGroup is %j for one %s workload', (phase, groupPhase, state) => {
    const { store, addJob } = cluster();
    addJob(job('a', phase), groupPhase);
    expect(store.workOf(ID)).toMatchObject([{ uid: 'uid-a', state }]);
  });

  it('puts a PodGroup without a queue in `default`, and counts each resource once', () => {
    const { store, addGroup } = cluster();
    const minResources = {
      cpu: '2',
      'requests.cpu': '2',
      'limits.cpu': '4',
      'count/pods': '2',
      pods: '2',
      'requests.nvidia.com/gpu': '1',
    };
    addGroup(object('a', { minResources }, undefined));
    expect(store.workOf('volcano:default').map(({ requests }) => requests)).toEqual([
      { cpu: 2, 'nvidia.com/gpu': 1 },
    ]);
  });

  it('gives the same work whatever the order of arrival, and none once all has gone', () => {
    const objects = [
      job('a', 'Running'),
      groupOfJob('a', { phase: 'Running' }),
      job('b', 'Aborted'),
      job('c', 'Pending'),
      groupOfJob('c', { phase: 'Pending' }),
    ];
    const order = fc.shuffledSubarray(objects, { minLength: objects.length });
    fc.assert(
      fc.property(order, order, (arriving, leaving) => {
        const { store, groups, jobs } = cluster();
        const feedOf = ({ metadata }: KubeObject) => (metadata.ownerReferences ? groups : jobs);
        for (const one of arriving) feedOf(one).upsert(one, one.metadata.name);
        expect(store.tally(ID).counts).toEqual({ pending: 1, reserved: 0, admitted: 1, suspended: 1 });
        for (const one of leaving) feedOf(one).remove(one.metadata.name);
        expect([...store.allWork()]).toEqual([]);
      }),
      SEEDED,
    );
  });

  it('shows and plans around objects whose fields hold anything at all', () => {
    const odd = (...fields: string[]) =>
      fc.oneof(
        fc.jsonValue({ maxDepth: 1 }),
        fc.record(Object.fromEntries(fields.map((field) => [field, fc.jsonValue({ maxDepth: 2 })])), {
          requiredKeys: [],
        }),
      );
    const spec = odd(
      'parent',
      'capability',
      'deserved',
      'guarantee',
      'tasks',
      'policies',
      'minResources',
      'minMember',
      'maxRetry',
      'queue',
    );
    const status = odd('state', 'phase', 'allocated', 'retryCount', 'failed');
    fc.assert(
      fc.property(spec, status, (oddSpec, oddStatus) => {
        const { store, schedulerState, addGroup, addJob, plan } = cluster(
          ANY_RELEASE,
          queue('team', oddSpec, oddStatus),
        );
        addJob(object('odd-job', oddSpec, oddStatus));
        addGroup(object('odd-group', oddSpec, oddStatus));
        addJob(job('good', 'Running'), 'Running');
        expect([...store.allWork()]).toHaveLength(3);
        expect(['unknown', 'inactive']).toContain(queueStatusOf(schedulerState, store.queue(ID)!).state);
        expect(
          quotaOf(schedulerState, store.queue(ID)!, store.tally(ID)).filter(({ used }) => Number.isNaN(used)),
        ).toEqual([]);
        expect(plan('drain').affected.map(({ work }) => work.name)).toContain('good');
      }),
      SEEDED,
    );
  });

  it.each([
    [4, 0],
    [5, null],
  ])('reads a cpu capability of 0 on 1.%i as %s, and 0 GPUs as a real zero', (minor, limit) => {
    const { store, schedulerState } = cluster(
      exactly(minor),
      queue('team', { capability: { cpu: '0', 'nvidia.com/gpu': '0' } }),
    );
    expect(quotaOf(schedulerState, store.queue(ID)!, store.tally(ID)).map((quota) => quota.limit)).toEqual([
      limit,
      0,
    ]);
  });
});

describe('planning', () => {
  it.each([
    ['1.6', exactly(6), 'waits', 'keepsRunning', ['cannotReopen']],
    [
      '1.9',
      exactly(9),
      'lost',
      'atRisk',
      ['backlogTerminated', 'restartTerminates', 'lostPodTerminates', 'cannotReopen'],
    ],
    ['1.11', exactly(11), 'lost', 'atRisk', ['backlogTerminated', 'restartTerminates', 'lostPodTerminates']],
    ['1.12', exactly(12), 'frozen', 'atRisk', ['backlogFrozen', 'restartTerminates', 'podsNotReplaced']],
    [
      'an unknown version',
      ANY_RELEASE,
      'atRisk',
      'atRisk',
      [
        'backlogTerminated',
        'backlogFrozen',
        'restartTerminates',
        'lostPodTerminates',
        'podsNotReplaced',
        'cannotReopen',
      ],
    ],
  ])('tells what a close does on %s', (_, release, waiting, restarting, codes) => {
    const { addJob, plan } = cluster(release);
    addJob(job('waiting', 'Pending'), 'Pending');
    addJob(job('restarting', 'Running', { tasks: [{ policies: [{ action: 'RestartJob' }] }] }), 'Running');
    const { affected, warnings } = plan('close');
    expect(Object.fromEntries(affected.map(({ work, effect }) => [work.name, effect]))).toEqual({
      waiting,
      restarting,
    });
    expect(warnings.map(({ code }) => code)).toEqual(codes);
  });

  it('aborts exactly the jobs that a drain shows as stopped, and none for good without consent', () => {
    const phases = fc.constantFrom(
      ['Pending', 'Pending'],
      ['Pending', 'Inqueue'],
      ['Running', 'Running'],
      ['Aborting'],
      ['Aborted'],
      ['Completed'],
    );
    const work = fc.array(fc.tuple(phases, fc.nat(3)), { maxLength: 8 });
    fc.assert(
      fc.property(work, fc.integer({ min: 3, max: 16 }), fc.boolean(), (drawn, minor, consents) => {
        const { addJob, plan } = cluster(exactly(minor));
        drawn.forEach(([[phase, groupPhase], retries], index) =>
          addJob(job(`j${index}`, phase, {}, { retryCount: retries }), groupPhase),
        );
        const { affected, stages } = plan('drain', { consent: consents ? ['abortUnresumable'] : [] });
        const aborted = stages.flatMap(({ writes }) => writes.flatMap(({ stops }) => stops ?? []));
        const expected = drawn.flatMap(([[, groupPhase], retries], index) => {
          const stops = groupPhase && (groupPhase !== 'Pending' || minor < 12);
          return stops && (consents || retries < 2) ? [`uid-j${index}`] : [];
        });
        expect(aborted.toSorted()).toEqual(expected);
        const effectOf = (uid: string) => affected.find((one) => one.work.uid === uid)?.effect;
        expect(aborted.filter((uid) => !['evicted', 'lost'].includes(effectOf(uid) ?? ''))).toEqual([]);
        expect(
          affected.filter(({ work, effect }) => effect === 'evicted' && !aborted.includes(work.uid)),
        ).toEqual([]);
      }),
      SEEDED,
    );
  });

  it('never offers Hold, and ends on queues that are their own ancestors', () => {
    const { store, schedulerState, plan } = cluster(exactly(15), queue('team', { parent: 'other' }));
    store.putQueue(readQueue(queue('other', { parent: 'team' })));
    expect(refusalOf(schedulerState, store.queue(ID)!, 'hold')?.reason).toContain('cannot hold');
    expect(plan('close').followers).toEqual([{ id: 'volcano:other', effect: 'is closed too' }]);
  });
});
