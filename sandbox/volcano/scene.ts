import { addAmounts, parseAmounts } from '@/lib/model/common/quantity';
import type { Sandbox } from '..';
import type { Scene, Stream } from '../demo/scene';
import { POD_SCRIPT } from '../kubernetes/nodes';
import { STAND_IN_WRITE } from '../support/cache';
import { waitFor } from '../support/wait';
import { COMMANDS, JOBS, POD_GROUPS, type PodGroup, type Queue, QUEUES, type QueueSpec } from './kinds';
import { command, referenceTo, volcanoJob, volcanoQueue } from './objects';

const GPU = 'nvidia.com/gpu';
const CORES_PER_GPU = 8;
const GIB_PER_CORE = 4;
const NODE_SELECTOR = { pool: 'hpc' };

function hardware(gpus: number, cores: number = gpus * CORES_PER_GPU): Record<string, string> {
  return {
    cpu: String(cores),
    memory: `${cores * GIB_PER_CORE}Gi`,
    ...(gpus > 0 && { [GPU]: String(gpus) }),
  };
}

/** Parents come before their children. */
const TREE: Record<string, QueueSpec> = {
  science: { weight: 6, capability: hardware(48, 640), deserved: hardware(40, 512) },
  'protein-folding': { parent: 'science', weight: 3, capability: hardware(32), deserved: hardware(24) },
  climate: { parent: 'science', weight: 2, capability: hardware(16), deserved: hardware(16) },
  genomics: { parent: 'science', capability: hardware(0, 192), deserved: hardware(0, 128) },
  autonomy: { weight: 4, capability: hardware(32), deserved: hardware(24) },
  simulation: { parent: 'autonomy', weight: 2, capability: hardware(24), deserved: hardware(16) },
  mapping: { parent: 'autonomy', capability: hardware(8), deserved: hardware(8) },
  'spark-legacy': { capability: hardware(0, 64) },
  hackathon: { capability: hardware(8) },
};

interface Team extends Pick<Stream, 'namespace' | 'backlog' | 'everySeconds' | 'limit'> {
  queue: string;
  names: string[];
  pod: Record<string, string>;
  replicas: number[];
  runSeconds: [number, number];
  /** One lost pod restarts the whole job, as MPI jobs need. */
  restarts?: boolean;
}

function streamOf({ queue, names, pod, replicas, runSeconds, restarts, ...flow }: Team): Stream {
  return {
    ...flow,
    resource: JOBS,
    past: {
      queue: `volcano:${queue}`,
      grantedBy: `volcano:${queue}`,
      cohort: TREE[queue]?.parent,
      kinds: { work: 'Job', apiVersion: 'batch.volcano.sh/v1alpha1' },
      namesPreemptor: false,
      job: (draw) => ({
        name: draw.name(names),
        user: '',
        requests: addAmounts({}, parseAmounts(pod), draw.pick(replicas)),
        runSeconds: draw.between(...runSeconds),
      }),
    },
    job: (draw) =>
      volcanoJob({
        namespace: flow.namespace,
        name: draw.name(names),
        queue,
        replicas: draw.pick(replicas),
        requests: pod,
        nodeSelector: NODE_SELECTOR,
        policies: restarts ? [{ event: 'PodEvicted', action: 'RestartJob' }] : undefined,
        ttlSecondsAfterFinished: 60,
        podAnnotations: {
          [POD_SCRIPT.runSeconds]: String(draw.between(...runSeconds)),
          [POD_SCRIPT.stopSeconds]: String(draw.between(2, 8)),
        },
      }),
  };
}

const TEAMS: Team[] = [
  {
    namespace: 'biology',
    queue: 'protein-folding',
    names: ['fold-batch', 'docking-screen', 'binder-design'],
    pod: hardware(4),
    replicas: [1, 2],
    runSeconds: [50, 370],
    backlog: 9,
    everySeconds: 36,
    limit: 16,
  },
  {
    namespace: 'earth-science',
    queue: 'climate',
    names: ['ocean-ensemble', 'downscale', 'nowcast-train'],
    pod: hardware(4),
    replicas: [2],
    runSeconds: [90, 570],
    restarts: true,
    backlog: 4,
    everySeconds: 140,
    limit: 7,
  },
  {
    namespace: 'sequencing',
    queue: 'genomics',
    names: ['align-reads', 'call-variants', 'assemble'],
    pod: hardware(0, 32),
    replicas: [1],
    runSeconds: [25, 395],
    backlog: 4,
    everySeconds: 52,
    limit: 14,
  },
  {
    namespace: 'driving-sim',
    queue: 'simulation',
    names: ['replay-night', 'sensor-render', 'policy-rollout'],
    pod: hardware(4),
    replicas: [1, 1, 2],
    runSeconds: [30, 490],
    backlog: 7,
    everySeconds: 60,
    limit: 13,
  },
  {
    namespace: 'maps',
    queue: 'mapping',
    names: ['lidar-stitch', 'lane-extract'],
    pod: hardware(2),
    replicas: [1],
    runSeconds: [60, 360],
    backlog: 2,
    everySeconds: 90,
    limit: 6,
  },
];

async function close({ kube }: Sandbox, name: string): Promise<void> {
  const target = referenceTo('Queue', await kube.get(QUEUES, { name }));
  await kube.create(COMMANDS, command('default', 'CloseQueue', target), STAND_IN_WRITE);
}

export const volcanoScene: Scene = {
  streams: TEAMS.map(streamOf),

  async setUp({ kube }) {
    // Old releases have no tree, and refuse its fields.
    const isFlat = !(await kube.list(QUEUES)).some(({ metadata }) => metadata.name === 'root');
    for (const [name, spec] of Object.entries(TREE)) {
      const queue = volcanoQueue(name, isFlat ? { weight: spec.weight, capability: spec.capability } : spec);
      // A real webhook's cache may not hold the parent yet.
      await waitFor(`the queue ${name}`, () => kube.create(QUEUES, queue, STAND_IN_WRITE));
    }
    await waitFor("Volcano's queues to open", async () =>
      (await kube.list<Queue>(QUEUES)).every(({ status }) => status?.state === 'Open'),
    );
  },

  /** Leaves one queue Closed, and one Closing behind a job that never ends. */
  async afterBacklog(sandbox) {
    const { kube } = sandbox;
    const job = { namespace: 'default', name: 'history-server', queue: 'spark-legacy' };
    await kube.create(
      JOBS,
      volcanoJob({ ...job, requests: hardware(0, 8), nodeSelector: NODE_SELECTOR }),
      STAND_IN_WRITE,
    );
    await waitFor(`${job.name} to run`, async () =>
      (await kube.list<PodGroup>(POD_GROUPS, job)).some(
        ({ spec, status }) => spec?.queue === job.queue && status?.phase === 'Running',
      ),
    );
    await Promise.all([close(sandbox, job.queue), close(sandbox, 'hackathon')]);
  },
};

/** Room for every queue's capability at once. */
export const VOLCANO_POOL = { name: 'hpc', count: 12, labels: NODE_SELECTOR, allocatable: hardware(8, 128) };
