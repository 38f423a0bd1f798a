// The speed of the admission model alone, in processor time: `npx tsx bench/admission.ts [PART OF A TITLE]`.

import { modelOfManifests } from '@/lib/schedulers/admission';

interface Load {
  title: string;
  queues: number;
  /** Submitted to each queue before the first step. Each step then ends one job and submits another. */
  jobs: number;
  steps: number;
  replays: number;
  preemption?: object;
  priorities?: number;
  fair?: boolean;
}

const RECLAIM = { reclaimWithinCohort: 'Any', withinClusterQueue: 'LowerPriority' };
const COHORT = { queues: 100, jobs: 50, steps: 1000, replays: 3 };
const LOADS: Load[] = [
  { title: 'One queue, 100 jobs', queues: 1, jobs: 100, steps: 200, replays: 2000 },
  { title: '100 queues, 5,000 jobs', ...COHORT },
  { title: 'The same, with reclaim', ...COHORT, preemption: RECLAIM },
  {
    title: 'The same, with reclaim and fair sharing',
    ...COHORT,
    preemption: RECLAIM,
    fair: true,
    steps: 30,
    replays: 1,
  },
  {
    title: 'The same, with reclaim and 3 priorities',
    ...COHORT,
    preemption: RECLAIM,
    priorities: 3,
    steps: 200,
    replays: 1,
  },
];
const SHAPES = 50;

function manifestsOf({ queues, preemption, fair }: Load): object[] {
  const resourceGroups = [{ flavors: [{ name: 'any', resources: [{ name: 'cpu', nominalQuota: 100 }] }] }];
  const spec = {
    namespaceSelector: {},
    cohortName: queues > 1 ? 'all' : undefined,
    resourceGroups,
    preemption,
  };
  return [
    { kind: 'Configuration', fairSharing: fair ? {} : undefined },
    ...Array.from({ length: queues }, (_, at) => [
      { kind: 'ClusterQueue', metadata: { name: `q${at}` }, spec },
      { kind: 'LocalQueue', metadata: { name: `q${at}` }, spec: { clusterQueue: `q${at}` } },
    ]).flat(),
  ];
}

function microseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

for (const load of LOADS.filter(({ title }) => title.includes(process.argv[2] ?? ''))) {
  const { model, queueOf } = modelOfManifests(manifestsOf(load));
  let seed = 1;
  const below = (limit: number): number => (seed = (seed * 48271) % 2147483647) % limit;
  const first = load.queues * load.jobs;
  const shapes = Array.from({ length: first + load.steps }, () =>
    model.shapeOf({
      queue: queueOf('default', `q${below(load.queues)}`) ?? '',
      priority: below(load.priorities ?? 1),
      requests: { cpu: 1 + below(1 + below(SHAPES)) },
    }),
  );
  let [setUp, stepped, evictions] = [0, 0, 0];
  for (let replay = 0; replay < load.replays; replay++) {
    const running: number[] = [];
    const begun = microseconds();
    const state = model.start({
      admitted: (job) => running.push(job),
      evicted: (job) => (evictions += running.splice(running.indexOf(job), 1).length),
    });
    for (const [job, shape] of shapes.slice(0, first).entries()) state.submit(job, shape, job);
    state.settle(0);
    const ready = microseconds();
    for (const [step, shape] of shapes.slice(first).entries()) {
      state.remove(running.splice(below(running.length), 1)[0] ?? 0);
      state.settle(2 * step + 1);
      state.submit(first + step, shape, first + step);
      state.settle(2 * step + 2);
    }
    setUp += ready - begun;
    stepped += microseconds() - ready;
  }
  const changes = 2 * load.steps * load.replays;
  console.log(
    `${load.title}: ${(setUp / load.replays).toFixed(0)} µs to start, ${(stepped / changes).toFixed(2)} µs for a change and its settling, ${(evictions / changes).toFixed(2)} preemptions each`,
  );
}
