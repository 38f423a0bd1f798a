// Seeded scenarios for Kueue and for its model. A change here needs new recordings.

import { KUEUE, type Manifest } from '@/sandbox/kueue/objects';
import type { StopPolicy } from '@/sandbox/kueue/types';

export const GPU = 'example.com/gpu';
const CPU_FLAVORS = ['spot', 'reserved'];
const GPU_FLAVORS = ['a100', 'h100'];
export const FLAVORS = [
  ...CPU_FLAVORS.map((name) => KUEUE.flavor(name, { pool: name })),
  ...GPU_FLAVORS.map((name) => KUEUE.flavor(name)),
];

export interface PodSet {
  pods: number;
  /** Of one pod. */
  requests: Record<string, number>;
  pool: string | undefined;
}

export interface ScenarioJob {
  queue: string;
  priority: number;
  podSets: PodSet[];
}

export type Step =
  | { does: 'submit' | 'remove'; job: number }
  | { does: 'stop'; kind: 'ClusterQueue' | 'LocalQueue'; queue: string; policy: StopPolicy };

export interface Scenario {
  name: string;
  /** Cohorts and ClusterQueues. Each ClusterQueue has a LocalQueue of the same name. */
  objects: Manifest[];
  jobs: ScenarioJob[];
  steps: Step[];
}

export const SUITES = {
  classic: { seeds: { from: 1, count: 104 }, config: {} },
  fair: {
    seeds: { from: 1001, count: 104 },
    config: {
      fairSharing: { preemptionStrategies: ['LessThanOrEqualToFinalShare', 'LessThanInitialShare'] },
    },
  },
};
export type SuiteName = keyof typeof SUITES;

/** Not a library's generator, whose next release could change every scenario. */
function diceOf(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  const next = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  return {
    chance: (share: number) => next() < share,
    pick: <Item>(...items: Item[]) => items[Math.floor(next() * items.length)]!,
  };
}

export function scenarioOf(seed: number, length = 12, size?: number): Scenario {
  const { chance, pick } = diceOf(seed);
  const name = `s${seed}`;
  const queues = Array.from({ length: size ?? pick(1, 2, 2, 2, 3, 3, 3, 4) }, (_, at) => `${name}-q${at}`);
  const groups = [
    { resources: chance(0.25) ? ['cpu', 'memory'] : ['cpu'], flavors: CPU_FLAVORS.slice(0, pick(1, 1, 2)) },
    ...(chance(0.15) ? [{ resources: [GPU], flavors: GPU_FLAVORS.slice(0, pick(1, 2)) }] : []),
  ];

  const quotaOf = (resource: string, sizes: number[], lends: boolean) => {
    const nominalQuota = pick(...sizes);
    return {
      name: resource,
      nominalQuota,
      borrowingLimit: lends && chance(0.2) ? pick(0, 1, 2, 3) : undefined,
      lendingLimit: lends && chance(0.2) ? Math.min(nominalQuota, pick(0, 1, 2)) : undefined,
    };
  };
  const sharesOf = (sizes: number[], lends: boolean) => ({
    resourceGroups: groups.map(({ resources, flavors }) => ({
      coveredResources: resources,
      flavors: (chance(0.2) ? flavors.toReversed() : flavors).map((flavor) => ({
        name: flavor,
        resources: resources.map((resource) => quotaOf(resource, sizes, lends)),
      })),
    })),
    fairSharing: { weight: pick<string | number>(1, 1, 1, 1, 2, 3, '500m', 0) },
  });
  const manifest = (kind: string, called: string, spec: object): Manifest => ({
    apiVersion: KUEUE.apiVersion,
    kind,
    metadata: { name: called },
    spec,
  });

  const branches =
    queues.length > 2 && chance(0.6) ? [`${name}-left`, `${name}-right`].slice(0, pick(1, 2)) : [];
  const cohorts = [
    ...(queues.length > 1 && chance(0.25) ? [manifest('Cohort', name, sharesOf([1, 2, 3], false))] : []),
    ...branches.map((branch) =>
      manifest('Cohort', branch, { parentName: name, ...sharesOf([0, 0, 1, 2], true) }),
    ),
  ];
  const sizes =
    queues.length === 1 ? [4, 5, 6] : groups[0]!.flavors.length > 1 ? [0, 1, 2, 2, 3] : [0, 2, 2, 3, 4];
  const clusterQueues = queues.map((queue, at) => {
    const reclaimWithinCohort = pick('Never', 'LowerPriority', 'Any', 'Any');
    const [whenCanBorrow, whenCanPreempt] = [0.35, 0.6].map((odds) =>
      chance(odds) ? 'TryNextFlavor' : 'MayStopSearch',
    );
    const triesAll = whenCanBorrow === 'TryNextFlavor' && whenCanPreempt === 'TryNextFlavor';
    return manifest('ClusterQueue', queue, {
      ...sharesOf(sizes, queues.length > 1),
      namespaceSelector: {},
      cohortName: queues.length > 1 ? (branches[at >> 1] ?? name) : undefined,
      queueingStrategy: chance(0.25) ? 'StrictFIFO' : 'BestEffortFIFO',
      preemption: {
        withinClusterQueue: pick(
          'Never',
          'Never',
          'LowerPriority',
          'LowerPriority',
          'LowerOrNewerEqualPriority',
        ),
        reclaimWithinCohort,
        borrowWithinCohort:
          reclaimWithinCohort !== 'Never' && chance(0.3)
            ? { policy: 'LowerPriority', maxPriorityThreshold: pick(undefined, 0, 1) }
            : undefined,
      },
      flavorFungibility: {
        whenCanBorrow,
        whenCanPreempt,
        preference: triesAll
          ? pick(undefined, 'BorrowingOverPreemption', 'PreemptionOverBorrowing')
          : undefined,
      },
    });
  });

  const podSetOf = (counts: number[]): PodSet => ({
    pods: pick(...counts),
    requests: Object.fromEntries(
      groups
        .flatMap(({ resources }) => resources)
        .filter((resource) => resource === 'cpu' || chance(0.6))
        .map((resource) => [resource, resource === 'cpu' ? pick(1, 1, 1, 1, 0.5) : 1]),
    ),
    pool: groups[0]!.flavors.length > 1 && chance(0.2) ? pick(...CPU_FLAVORS) : undefined,
  });
  const jobs: ScenarioJob[] = [];
  const present: number[] = [];
  const steps: Step[] = [];
  let stopped: Extract<Step, { does: 'stop' }> | undefined;
  while (steps.length < length) {
    if (stopped && chance(0.35)) {
      steps.push({ ...stopped, policy: 'None' });
      stopped = undefined;
    } else if (!stopped && present.length > 2 && chance(0.06)) {
      const kind = pick('ClusterQueue' as const, 'LocalQueue' as const);
      stopped = { does: 'stop', kind, queue: pick(...queues), policy: pick('Hold', 'Hold', 'HoldAndDrain') };
      steps.push(stopped);
    } else if (present.length > 3 + (size ?? 0) && chance(present.length > 5 + 3 * (size ?? 0) ? 0.6 : 0.2)) {
      steps.push({ does: 'remove', job: present.splice(pick(0, 0, 1, 2, 3), 1)[0]! });
    } else {
      // The first queue fills the cohort early, so that the others have something to reclaim.
      const queue = jobs.length < 3 && chance(0.6) ? queues[0]! : pick(...queues);
      const podSets = chance(0.15) ? [podSetOf([1]), podSetOf([1, 2])] : [podSetOf([1, 1, 2, 2, 2, 3, 3, 4])];
      present.push(jobs.length);
      steps.push({
        does: 'submit',
        job: jobs.push({ queue, priority: pick(0, 0, 0, 1, 1, 2, 3), podSets }) - 1,
      });
    }
  }
  return { name, objects: [...cohorts, ...clusterQueues], jobs, steps };
}

export function scenariosOf(suite: SuiteName): Scenario[] {
  const { from, count } = SUITES[suite].seeds;
  return Array.from({ length: count }, (_, at) => scenarioOf(from + at));
}

export function localQueuesOf({ objects }: Scenario, namespace: string): Manifest[] {
  return objects
    .filter(({ kind }) => kind === 'ClusterQueue')
    .map(({ metadata: { name } }) => KUEUE.localQueue(namespace, name, name));
}

export function workloadOf(namespace: string, name: string, { queue, priority, podSets }: ScenarioJob) {
  return {
    apiVersion: KUEUE.apiVersion,
    kind: 'Workload',
    metadata: { name, namespace },
    spec: {
      queueName: queue,
      priority,
      podSets: podSets.map(({ pods, requests, pool }, at) => ({
        name: `set${at}`,
        count: pods,
        template: {
          spec: {
            restartPolicy: 'Never',
            nodeSelector: pool ? { pool } : undefined,
            containers: [
              {
                name: 'main',
                image: 'busybox',
                resources: {
                  requests: Object.fromEntries(Object.entries(requests).map(([key, n]) => [key, `${n}`])),
                },
              },
            ],
          },
        },
      })),
    },
  };
}

export function titleOf(step: Step): string {
  return step.does === 'stop' ? `${step.policy} ${step.kind} ${step.queue}` : `${step.does} ${step.job}`;
}

/** What a step came to, once all was at rest. */
export interface Outcome {
  /** By job: for each pod set, its flavor for cores and then that for GPUs. */
  running: Map<number, string[][]>;
  /** Preempted or drained in this step, even if admitted again. */
  evicted: number[];
}

/** A line of a recording, such as `submit 2 | runs 0=spot 2=spot+a100,reserved | evicted 1`. */
export function lineOf(step: Step, { running, evicted }: Outcome): string {
  const runs = [...running]
    .sort(([a], [b]) => a - b)
    .map(([job, podSets]) => `${job}=${podSets.map((flavors) => flavors.join('+')).join()}`);
  const gone = [...new Set(evicted)].sort((a, b) => a - b);
  return [
    titleOf(step),
    ['runs', ...runs].join(' '),
    ...(gone.length ? [`evicted ${gone.join(' ')}`] : []),
  ].join(' | ');
}

export function outcomeOf(line: string): Outcome {
  const [runs = [], evicted = []] = line
    .split(' | ')
    .slice(1)
    .map((part) => part.split(' ').slice(1));
  const running = runs.map((run): [number, string[][]] => {
    const [job, podSets = ''] = run.split('=');
    return [Number(job), podSets.split(',').map((flavors) => flavors.split('+'))];
  });
  return { running: new Map(running), evicted: evicted.map(Number) };
}

/** In place of a line, and the last of its scenario: Kueue went on preempting in circles. */
export const RESTLESS = 'never at rest';
