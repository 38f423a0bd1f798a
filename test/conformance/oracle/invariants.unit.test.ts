// What must hold of the model in any scenario, far beyond those that were recorded.

import { expect, it } from 'vitest';
import type { Booked } from '@/lib/model/records';
import { misfitOf } from '@/lib/schedulers/kueue/admission/fit';
import { Ledger } from '@/lib/schedulers/kueue/quota/cohort-ledger';
import { growForest, type TreeNode } from '@/lib/schedulers/kueue/quota/cohort-tree';
import { ScenarioModel } from './model';
import { scenarioOf, type SuiteName, SUITES } from './scenarios';

const FIRST_SEED = Number(process.env.SLUICE_TEST_SEED ?? 5000);
const SCENARIOS = 120;
const STEPS = 40;

type Used = (queueId: string | undefined) => number;

/** As Kueue's manual words it, from the leaves up: what a node has to spare, or NaN if a limit is broken. */
function surplus(node: TreeNode, flavor: string, resource: string, used: Used): number {
  const spec = node.quotas.find((one) => one.flavor === flavor && one.resource === resource);
  const { nominal = 0, borrowingLimit = Infinity, lendingLimit = Infinity } = spec ?? {};
  const balance = node.children.reduce(
    (sum, child) => sum + surplus(child, flavor, resource, used),
    nominal - used(node.queueId),
  );
  return balance < (node.parent ? -borrowingLimit : 0) ? NaN : Math.min(balance, lendingLimit);
}

function check(seed: number, config: object): string[] {
  // Some have enough queues for the model's short cuts.
  const scenario = seed % 15 === 0 ? scenarioOf(seed, 3 * STEPS, 16) : scenarioOf(seed, STEPS);
  const played = new ScenarioModel(scenario, config);
  const { clusterQueues, cohorts, flavors } = played.setup;
  const { roots, byQueueId } = growForest(
    clusterQueues.map((queue) => ({ ...queue, kind: 'ClusterQueue' as const })),
    new Map(cohorts.map((cohort) => [cohort.name, cohort])),
  );
  const queueOf = (job: number) => clusterQueues.find(({ id }) => id === played.shapes[job]!.grantedBy)!;
  const present = new Set<number>();
  const stops = new Map<string, string>();
  const history: string[] = [];
  let before = new Map<number, Booked>();

  for (const [at, step] of scenario.steps.entries()) {
    const must = (holds: unknown, rule: string) => {
      if (!holds) throw new Error(`Seed ${seed}, step ${at}: ${rule}`);
    };
    if (step.does === 'stop') stops.set(step.queue, step.policy);
    else present[step.does === 'submit' ? 'add' : 'delete'](step.job);
    played.play(step, at);
    const running = new Map(played.running());
    const stopOf = (job: number) => stops.get(queueOf(job).name) ?? 'None';
    const usedOf =
      (flavor: string, resource: string): Used =>
      (id) =>
        [...running]
          .flatMap(([job, booked]) => (queueOf(job).id === id ? booked : []))
          .reduce((sum, [name, amounts]) => sum + (name === flavor ? (amounts[resource] ?? 0) : 0), 0);

    for (const { flavor, resource } of clusterQueues[0]!.quotas)
      for (const root of roots)
        must(surplus(root, flavor, resource, usedOf(flavor, resource)) >= 0, 'limits hold');
    for (const job of running.keys()) {
      must(present.has(job) && !played.shapes[job]!.neverFits, 'only work that can fit runs');
      must(
        stopOf(job) === 'None' || (stopOf(job) === 'Hold' && before.has(job)),
        'a stopped queue admits nothing',
      );
    }
    for (const job of before.keys())
      must(
        running.has(job) || !present.has(job) || played.evicted.some(([one]) => one === job),
        'evictions are told',
      );
    for (const [job, by] of played.evicted) {
      if (by === undefined) {
        must(stopOf(job) === 'HoldAndDrain', 'only a drain evicts without a preemptor');
        continue;
      }
      const { withinQueue, reclaim } = queueOf(by).policies;
      const policy = queueOf(job) === queueOf(by) ? withinQueue : reclaim;
      const lead = scenario.jobs[by]!.priority - scenario.jobs[job]!.priority;
      const isNewerEqual = policy === 'LowerOrNewerEqualPriority' && lead === 0 && by < job;
      must(
        policy === 'Any' || (policy !== 'Never' && lead > 0) || isNewerEqual,
        'preemption follows its policy',
      );
    }

    // A StrictFIFO head may keep others from borrowing, and with several flavors Kueue may park work that has room.
    const isPlain = clusterQueues.every(
      (queue) => !queue.strictOrder && queue.quotas.every((one) => one.flavor === 'spot'),
    );
    for (const job of isPlain ? present : []) {
      if (running.has(job) || stopOf(job) !== 'None') continue;
      const queue = queueOf(job);
      const room = (flavor: string, resource: string) =>
        new Ledger(flavor, resource, usedOf(flavor, resource)).free(byQueueId.get(queue.id)!);
      const offer = {
        quotas: queue.quotas,
        flavors: new Map(flavors),
        room,
        attempt: { uncovered: [], rejected: [] },
      };
      must(
        misfitOf(played.needs[job]!.podSets, offer),
        'work waits only while `why` finds it short of quota',
      );
    }
    before = running;
    history.push(JSON.stringify([[...running], played.evicted]));
  }
  return history;
}

it.each(Object.keys(SUITES) as SuiteName[])(
  'keeps to quotas, policies and stops, and repeats itself: %s',
  (suite) => {
    const histories = Array.from({ length: SCENARIOS }, (_, at) =>
      check(FIRST_SEED + at, SUITES[suite].config),
    );
    expect(histories.flat().filter((step) => !step.endsWith(',[]]')).length).toBeGreaterThan(SCENARIOS);
    for (const [at, history] of histories.slice(0, 10).entries())
      expect(check(FIRST_SEED + at, SUITES[suite].config)).toEqual(history);
  },
);
