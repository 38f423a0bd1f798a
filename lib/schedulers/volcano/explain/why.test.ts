import { describe, expect, it } from 'vitest';
import type { ClusterEvent } from '@/lib/model/common/schemas';
import {
  exactly,
  group,
  HIERARCHY,
  job,
  object,
  PROPORTION,
  queue,
  template,
  unschedulable,
  volcanoRules,
} from '@/test/support/volcano-rules';
import { readPlugins } from '../read/plugins';
import { refineWhy } from './why-events';

const GPU = 'nvidia.com/gpu';
const NOT_READY = '1/1 tasks in gang unschedulable: pod group is not ready, 1 Pending, 1 minAvailable';
const gpus = (count: number, more: object = {}) => ({
  minMember: 1,
  minResources: { [GPU]: count },
  ...more,
});
const using = (count: number) => ({ state: 'Open', allocated: { [GPU]: count } });
const team = (status?: object) => queue('team', { capability: { [GPU]: 8, cpu: 0 } }, status);

function explain(groups: ReturnType<typeof group>[], setting: Parameters<typeof volcanoRules>[0] = {}) {
  const rules = volcanoRules({ queues: [team()], ...setting });
  rules.addGroups(...groups);
  return rules.why('job');
}

it.each([
  ['a missing queue', group('job', { queue: 'gone' }), 'queueMissing'],
  ['more than the capability', group('job', gpus(9)), 'neverFits'],
  ['all of the capability', group('job', gpus(8)), 'inLine'],
  ['cores, of which 0 means no limit', group('job', { minResources: { cpu: 500 } }), 'inLine'],
  ['no nodes', group('job', {}, { phase: 'Inqueue' }), 'waitingForNodes'],
  ['a broken gang', group('job', {}, { phase: 'Unknown', running: 1 }), 'podsNotRunning'],
  ['running', group('job', {}, { phase: 'Running' }), undefined],
])('%s gives its code', (_, one, code) => expect(explain([one])?.code).toBe(code));

it('counts what is admitted but not yet placed as taken', () => {
  const groups = [group('job', gpus(8)), group('other', gpus(6), { phase: 'Inqueue' })];
  expect(explain(groups)).toMatchObject({ code: 'quotaShort', message: `Needs 8 ${GPU}, 2 are free.` });
});

it.each([
  [6, /^It is within/],
  [7, /is closed, and refuses its pods/],
  [12, /is closed, and starts nothing until it is opened/],
])('says what a closed queue does on 1.%i', (minor, message) => {
  const setting = { release: exactly(minor), queues: [team({ state: 'Closing' })] };
  expect(explain([group('job')], setting)?.message).toMatch(message);
});

describe("the scheduler's own words", () => {
  const REFUSED = '0/2 nodes are unavailable: 2 Insufficient cpu.';
  it.each([
    [
      `${NOT_READY}; Pending: 1 Unschedulable. Origin reason is job-0: ${REFUSED}`,
      undefined,
      'waitingForNodes',
    ],
    [`${NOT_READY}. Origin reason is job-0: In hyperNode s1: ${REFUSED}`, undefined, 'waitingForNodes'],
    [`${NOT_READY}. Origin reason is: the volume is locked`, undefined, 'schedulerRefused'],
    [NOT_READY.replace('1 minAvailable', '3 minAvailable'), undefined, 'podsNotRunning'],
    [NOT_READY.replace('Pending', 'Pipelined'), undefined, 'waitingForPreemption'],
    ['Not enough valid tasks for gang-scheduling, valid: 1, min: 2', 'NotEnoughTasks', 'podsNotRunning'],
    ['the licence server said no', 'LicenceDenied', 'schedulerRefused'],
  ])('%s', (said, reason, code) => {
    const status = { phase: 'Inqueue', running: 1, ...unschedulable(said, reason) };
    expect(explain([group('job', {}, status)])).toMatchObject({ code, schedulerMessage: said });
  });

  it('are the answer for pending work too, unless they only say that it is not ready', () => {
    const pending = (said: string) => explain([group('job', gpus(1), unschedulable(said))]);
    expect(pending(NOT_READY)?.code).toBe('inLine');
    expect(pending('over budget')).toMatchObject({
      code: 'schedulerRefused',
      message: 'Volcano refuses it: over budget.',
    });
  });

  it('are quoted only while Unschedulable is the later condition', () => {
    const said = (lastTransitionTime: string) => {
      const { conditions } = unschedulable('no room');
      const all = [...conditions, { type: 'Scheduled', status: 'True', lastTransitionTime }];
      return explain([group('job', {}, { phase: 'Unknown', running: 1, conditions: all })])?.schedulerMessage;
    };
    expect([said('2025-01-01T00:00:00Z'), said('2027-01-01T00:00:00Z')]).toEqual(['no room', undefined]);
  });

  it.each([
    ['Unschedulable', 'queue resource quota insufficient: insufficient cpu', 'quotaShort'],
    ['Unschedulable', 'resource in cluster is overused', 'waitingForNodes'],
    ['Unschedulable', 'resource quota insufficient, requested: map[cpu:2]', 'quotaShort'],
    ['Unschedulable', 'outside the booked hours', 'schedulerRefused'],
    ['Unschedulable', NOT_READY, 'inLine'],
  ])('are read from an event: %s, %s', (reason, message, code) => {
    const { addGroups, work, why } = volcanoRules();
    addGroups(group('job'));
    expect(refineWhy(work('job'), why('job'), [{ reason, message } as ClusterEvent])?.code).toBe(code);
  });

  it('tell of a job whose pods cannot be created', () => {
    const { addJob, work, why } = volcanoRules();
    addJob(job('job', 'Pending'), { phase: 'Inqueue' });
    const events = [{ reason: 'FailedCreate', message: 'exceeded quota: pods' } as ClusterEvent];
    expect(refineWhy(work('job'), why('job'), events)).toMatchObject({ code: 'schedulerRefused' });
  });
});

describe('a parent', () => {
  const queues = [
    queue('division', { capability: { [GPU]: 4 } }, using(4)),
    queue('team', { parent: 'division' }, using(0)),
  ];
  const why = (count: number, plugins?: typeof HIERARCHY) =>
    explain([group('job', gpus(count))], { queues, plugins });

  it('limits its children where hierarchy is on, and not where it is off', () => {
    expect(why(2, HIERARCHY)).toEqual({
      code: 'quotaShort',
      message: `Needs 2 ${GPU}, none is free in division, above its queue.`,
      queue: 'volcano:division',
    });
    expect(why(5, HIERARCHY)).toMatchObject({ code: 'neverFits', queue: 'volcano:division' });
    expect(why(5, PROPORTION)?.code).toBe('inLine');
  });

  it('is named with a hedge where the configuration cannot be read', () => {
    expect(why(5)).toMatchObject({ code: 'neverFits', message: expect.stringContaining('only if') });
  });

  it('is not named to someone who may not see it', () => {
    const rules = volcanoRules({ queues, plugins: HIERARCHY });
    rules.addGroups(group('job', gpus(2)), group('big', gpus(5)));
    for (const name of ['job', 'big'])
      expect(JSON.stringify(rules.why(name, (one) => one.name === 'team'))).not.toContain('division');
  });
});

describe('the nodes', () => {
  const nodes = [{ [GPU]: 8, cpu: 8 }, { [GPU]: 8, cpu: 8 }, { cpu: 64 }];
  const roomy = { nodes, queues: [queue('team')], plugins: PROPORTION };

  it.each([
    [gpus(24, { minMember: 3 }), `it needs 24 ${GPU}, and all the nodes together have 16`],
    [gpus(12), `one of its pods needs 12 ${GPU}, and the node that comes closest has 8`],
    [{ minResources: { 'nvidia.com/gpus': 1 } }, 'all the nodes together have 0'],
    [{ minResources: { [GPU]: 1, cpu: 16 } }, 'one of its pods needs 16 cpu'],
  ])('are too small for %j', (spec, message) => {
    expect(explain([group('job', spec, { phase: 'Inqueue' })], roomy)).toMatchObject({
      code: 'neverFits',
      message: expect.stringContaining(message),
    });
  });

  it('are no limit for a gang that can be spread, nor for a pod that the gang can do without', () => {
    expect(explain([group('job', gpus(16, { minMember: 2 }))], roomy)?.code).toBe('inLine');
    const { addJob, why } = volcanoRules(roomy);
    const tasks = [12, 1].map((count) => ({ replicas: 1, template: template({ [GPU]: count }) }));
    addJob(job('job', 'Pending', { minAvailable: 1, tasks }), { phase: 'Pending' }, { minMember: 1 });
    expect(why('job')?.code).toBe('inLine');
  });

  it("are not blamed for the queue's weighted share, nor for others' guarantees", () => {
    const waiting = { phase: 'Inqueue', ...unschedulable(NOT_READY) };
    const groups = [
      group('job', gpus(2), waiting),
      group('rival', gpus(16, { minMember: 16, queue: 'other' }), waiting),
    ];
    const queues = (other: object) => [queue('team', {}, using(4)), queue('other', other, using(0))];
    expect(explain(groups, { ...roomy, queues: queues({ weight: 3 }) })).toMatchObject({
      code: 'quotaShort',
      message: expect.stringContaining('weighted share of team, which is about 4 '),
    });
    expect(
      explain(groups, { ...roomy, queues: queues({ guarantee: { resource: { [GPU]: 11 } } }) })?.message,
    ).toBe(`Needs 2 ${GPU}, 1 is free: the rest of the cluster is guaranteed to other queues.`);
    expect(explain(groups, { queues: queues({}) })).toMatchObject({
      code: 'quotaShort',
      message: expect.stringContaining('likely'),
    });
  });

  it('are blamed once one queue has filled them', () => {
    const status = { phase: 'Inqueue', ...unschedulable(NOT_READY) };
    expect(
      explain([group('job', gpus(2), status)], { ...roomy, queues: [queue('team', {}, using(16))] }),
    ).toMatchObject({
      code: 'waitingForNodes',
    });
  });
});

describe('a flaw in the tree', () => {
  const tree = [queue('root'), queue('team', { parent: 'root' }), queue('lab', { parent: 'root' })];
  const flaws = {
    'work in a parent': [queue('child', { parent: 'lab' })],
    'a missing parent': [queue('lab', { parent: 'gone' })],
    'a cycle': [queue('lab', { parent: 'loop' }), queue('loop', { parent: 'lab' })],
  };

  it.each(Object.entries(flaws))('stops all scheduling: %s', (_, flawed) => {
    const under = (plugins?: typeof HIERARCHY) => {
      const rules = volcanoRules({ queues: [...tree, ...flawed], plugins });
      rules.addGroups(group('job'), group('done', { queue: 'lab' }, { phase: 'Completed' }));
      return rules;
    };
    expect(under(HIERARCHY).queueStatus('volcano:lab').warnings).toMatchObject([
      { code: 'schedulingHalted' },
    ]);
    expect(under(HIERARCHY).queueStatus().warnings).toEqual([]);
    expect(under(HIERARCHY).why('job')).toMatchObject({ code: 'schedulingHalted', queue: 'volcano:lab' });
    expect(JSON.stringify(under(HIERARCHY).why('job', ({ name }) => name === 'team'))).not.toMatch(
      /lab|loop|gone/,
    );
    expect(under(undefined).why('job')?.message).toContain('cannot read');
    expect(under(PROPORTION).queueStatus('volcano:lab').warnings).toEqual([]);
    expect(under(PROPORTION).why('job')?.code).toBe('inLine');
  });
});

describe('the configuration', () => {
  it.each([
    ['tiers: [{ plugins: [{ name: gang }, { name: proportion }] }]', PROPORTION],
    ['tiers: [{ plugins: [{ name: capacity, enableHierarchy: true }] }]', HIERARCHY],
    ['tiers: [{ plugins: [{ name: drf, enableHierarchy: true }] }]', { ...PROPORTION, quota: 'none' }],
    [
      'tiers: [{ plugins: [{ name: proportion }, { name: fairshare, arguments: { fairshare.targetQueues: "a, b" } }] }]',
      { ...PROPORTION, fairShare: ['a', 'b'] },
    ],
    ['tiers: [', undefined],
    ['tiers: 7', undefined],
  ])('reads %s', (text, plugins) => expect(readPlugins(text)).toEqual(plugins));

  it('gives no place in line where fairshare orders it, and no limit where no plugin holds to one', () => {
    const { addGroups, driver, work, why } = volcanoRules({
      queues: [team()],
      plugins: { quota: 'none', hierarchy: false, fairShare: 'all' },
    });
    addGroups(group('job', gpus(9)));
    expect(driver.explainer(() => true).place(work('job'))).toBeUndefined();
    expect(why('job')?.code).toBe('inLine');
  });
});

it('follows the limits of a NamespaceQueue, and its Ready condition', () => {
  const notReady = { state: 'Open', conditions: [{ type: 'Ready', status: 'False', message: 'no parent' }] };
  const { addGroups, why } = volcanoRules({
    queues: [
      team(),
      object('own', { parent: 'cluster/team' }, { state: 'Open' }),
      object('lost', {}, notReady),
    ],
    plugins: HIERARCHY,
  });
  addGroups(group('job', gpus(9, { queue: 'namespace/own' })), group('other', { queue: 'namespace/lost' }));
  expect(why('job')).toMatchObject({ code: 'neverFits', queue: 'volcano:team' });
  expect(why('other')).toMatchObject({ code: 'queueInactive', queue: 'namespacequeue:ns:lost' });
});
