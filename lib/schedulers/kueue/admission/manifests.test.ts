import { expect, it } from 'vitest';
import { modelOfManifests } from '../../admission';

const object = (kind: string, name: string, spec: object = {}) => ({ kind, metadata: { name }, spec });
const gpus = (nominalQuota: unknown, name = 'a100') => [
  { coveredResources: ['gpu'], flavors: [{ name, resources: [{ name: 'gpu', nominalQuota }] }] },
];
const clusterQueue = (name: string, spec: object = {}) =>
  object('ClusterQueue', name, { namespaceSelector: {}, resourceGroups: gpus(4), ...spec });
const localQueue = (name: string) => object('LocalQueue', name, { clusterQueue: name });

/** Submits each job in turn, and tells what happened. */
function play(objects: unknown[], ...jobs: [queue: string, gpu: number, priority?: number][]): string[] {
  const { model, queueOf } = modelOfManifests(objects);
  const events: string[] = [];
  const state = model.start({
    admitted: (job) => events.push(`${job} starts`),
    evicted: (job, by) => events.push(`${by} preempts ${job}`),
  });
  for (const [job, [queue, gpu, priority = 0]] of jobs.entries()) {
    const shape = model.shapeOf({ queue: queueOf('default', queue)!, priority, requests: { gpu } });
    if (shape.neverFits) events.push(shape.neverFits);
    state.submit(job, shape, job);
    state.settle(job);
  }
  return events;
}

it.each([
  ['BestEffortFIFO by default', {}, ['0 starts', '2 starts']],
  ['StrictFIFO', { queueingStrategy: 'StrictFIFO' }, ['0 starts']],
  ['a hold', { stopPolicy: 'Hold' }, []],
])('reads %s', (_, spec, events) => {
  expect(play([clusterQueue('a', spec), localQueue('a')], ['a', 3], ['a', 2], ['a', 1])).toEqual(events);
});

it.each(['cohort', 'cohortName'])('lends and reclaims in a cohort that is named by %s', (field) => {
  const spec = { [field]: 'all', preemption: { reclaimWithinCohort: 'Any' } };
  const items = ['a', 'b'].flatMap((name) => [clusterQueue(name, spec), localQueue(name)]);
  expect(play([{ kind: 'List', items }], ['a', 8], ['b', 1], ['b', 9])).toEqual([
    '0 starts',
    '1 preempts 0',
    '1 starts',
    'It can never fit, even with borrowing: it needs 9 gpu in flavor a100, and b can have at most 8.',
  ]);
});

it.each([
  ['v1beta2', {}, true],
  ['v1beta1', { enable: true }, true],
  ['v1beta1', {}, false],
])('tells from a %s Configuration with fairSharing %j whether it is on', (version, fairSharing, isOn) => {
  const spec = { cohortName: 'all', resourceGroups: gpus(0), preemption: { reclaimWithinCohort: 'Any' } };
  const objects = [
    { apiVersion: `config.kueue.x-k8s.io/${version}`, kind: 'Configuration', fairSharing },
    object('Cohort', 'all', { resourceGroups: gpus(4) }),
    ...['a', 'b'].flatMap((name) => [clusterQueue(name, spec), localQueue(name)]),
  ];
  expect(play(objects, ['a', 2], ['a', 2], ['b', 2]).includes('2 preempts 1')).toBe(isOn);
});

it('admits nothing without a namespaceSelector, and says so', () => {
  expect(play([clusterQueue('a', { namespaceSelector: undefined }), localQueue('a')], ['a', 1])).toEqual([
    'a has no namespaceSelector, so it admits no namespace.',
  ]);
});

it('resolves names, and tells what it assumed', () => {
  const found = modelOfManifests([
    clusterQueue('a', { namespaceSelector: { matchLabels: { team: 'a' } } }),
    localQueue('a'),
    { ...object('WorkloadPriorityClass', 'high'), value: 100 },
    object('ConfigMap', 'other'),
    null,
  ]);
  expect([found.queueOf('default', 'a'), found.queueOf('other', 'a')]).toEqual([
    'localqueue:default:a',
    undefined,
  ]);
  expect([found.priorityOf('high'), found.priorityOf('low')]).toEqual([100, undefined]);
  expect(found.model.quotaOf(found.grantors[0]!.id, 'gpu')).toBe(4);
  expect(found.warnings).toEqual([
    'Namespace default is not defined, so ClusterQueue a is taken to select it.',
  ]);
});

it.each([
  [[], 'There is no ClusterQueue'],
  [['text'], 'Object 1 is no Kubernetes object'],
  [[{ kind: 'ClusterQueue' }], 'Object 1, a ClusterQueue, has no metadata.name'],
  [[clusterQueue('a'), clusterQueue('a')], 'ClusterQueue a is defined twice'],
  [
    [clusterQueue('a', { resourceGroups: gpus('many') })],
    /ClusterQueue a: .*nominalQuota: must be a quantity/,
  ],
  [[clusterQueue('a', { resourceGroups: [...gpus(1), ...gpus(1, 'h100')] })], 'listed twice'],
  [[clusterQueue('a', { queueingStrategy: 'FIFO' })], 'ClusterQueue a: spec.queueingStrategy'],
  [
    [clusterQueue('a'), localQueue('b')],
    'LocalQueue default/b names the ClusterQueue b, which is not defined',
  ],
  [[clusterQueue('a'), object('ResourceFlavor', 'h100')], 'ClusterQueue a names the ResourceFlavor a100'],
  [[clusterQueue('a'), object('Cohort', 'c', { parentName: 'c' })], 'Cohort c is among its own parents'],
])('refuses bad manifests, case %#', (objects, message) => {
  expect(() => modelOfManifests(objects)).toThrow(message);
});
