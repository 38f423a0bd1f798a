import { expect, it } from 'vitest';
import type { Request } from '@/lib/forecast/admission';
import {
  group,
  HIERARCHY,
  PROPORTION,
  queue,
  TEAM,
  unschedulable,
  volcanoRules,
} from '@/test/support/volcano-rules';
import { volcanoAdmission } from '.';
import { admissionDriver } from './driver';
import type { VolcanoNeeds, VolcanoSetup } from './setup';

const GPU = 'nvidia.com/gpu';
const gpus = (count: number) => ({ minMember: 1, minResources: { [GPU]: count } });
const TEAM_OF_8 = queue('team', { capability: { [GPU]: 8, cpu: 0 } });
const TREE = [
  queue('division', { capability: { [GPU]: 8 } }),
  ...['team', 'other'].map((name) => queue(name, { parent: 'division' })),
];

function live(setting: Parameters<typeof volcanoRules>[0], ...groups: ReturnType<typeof group>[]) {
  const rules = volcanoRules({ queues: [TEAM_OF_8], plugins: PROPORTION, ...setting });
  rules.addGroups(...groups);
  const driver = admissionDriver(rules.schedulerState);
  const requestOf = (name: string) => driver.requestOf(rules.work(name)) as Request<VolcanoNeeds>;
  return { ...rules, requestOf, poolOf: () => driver.poolOf(rules.store.queue(TEAM)!) };
}

function replayOf(setup: unknown) {
  const model = volcanoAdmission(structuredClone(setup) as VolcanoSetup);
  const events: string[] = [];
  const state = model.start({
    admitted: (job) => events.push(`${job} starts`),
    evicted: (job) => events.push(`${job} stops`),
  });
  return { model, state, events };
}

it.each([
  ['it has no capability', { queues: [queue('team')] }, []],
  ['no plugin enforces it', { plugins: { ...PROPORTION, quota: 'none' as const } }, []],
  ['past use decides the order', { plugins: { ...PROPORTION, fairShare: 'all' as const } }, []],
  ['a parent may or may not bind it', { queues: TREE, plugins: undefined }, []],
  [
    'the cluster is full first',
    { nodes: [{ [GPU]: 6 }] },
    [group('placed', gpus(4), { phase: 'Inqueue' }), group('job', gpus(4))],
  ],
  [
    'a gang finds no nodes',
    {},
    [group('job', gpus(4), { phase: 'Inqueue', ...unschedulable('0/2 nodes are unavailable') })],
  ],
])('has no pool for a queue where %s', (_, setting, groups) => {
  expect(live(setting, ...groups).poolOf()).toBeUndefined();
});

it('keeps its pool while work comes, and says in the words of `why` what never fits', () => {
  const { poolOf, addGroups, requestOf, why } = live({});
  const pool = poolOf();
  addGroups(group('job', gpus(9)));
  expect(poolOf()).toBe(pool);
  expect(why('job')).toMatchObject({
    message: replayOf(pool!.setup).model.shapeOf(requestOf('job')).neverFits,
  });
});

it("shares a parent's capability by priority and age, and follows its stops", () => {
  const { model, state, events } = replayOf(live({ queues: TREE, plugins: HIERARCHY }).poolOf()!.setup);
  const shape = (name: string, count: number, priority = 0) =>
    model.shapeOf({ queue: `volcano:${name}`, priority, requests: { [GPU]: count } });
  state.restore(0, shape('other', 6), 0, 0, [['', { [GPU]: 6 }]]);
  for (const [at, one] of [shape('team', 4), shape('team', 2), shape('other', 4, 1)].entries())
    state.submit(at + 1, one, at);
  state.settle(1);
  state.remove(0);
  state.settle(2);
  state.setStop('volcano:division', 'drain');
  state.settle(3);
  state.setStop('volcano:division', 'none');
  state.settle(4);
  expect(events).toEqual(['2 starts', '3 starts', '2 stops', '3 stops', '3 starts', '1 starts']);
});

it('starts a gang with its least, and gives its other pods what room there is', () => {
  const { model, state } = replayOf(live({}).poolOf()!.setup);
  state.submit(
    0,
    model.shapeOf({ queue: TEAM, priority: 0, requests: { [GPU]: 12 }, needs: { least: { [GPU]: 2 } } }),
    0,
  );
  state.settle(0);
  expect(state.assignmentOf(0)?.booked).toEqual([['', { [GPU]: 8 }]]);
});
