import { parseAmounts } from '@/lib/model/common/quantity';
import type { Sandbox } from '..';
import { JOBS } from '../kubernetes/types';
import { activateCheck, answerCheck } from '../kueue/checks';
import { type ClusterQueueOutline, job, KueueApi } from '../kueue/objects';
import type { Workload } from '../kueue/types';
import { findCondition } from '../support/conditions';
import { ControlLoop } from '../support/control-loop';
import { waitFor } from '../support/wait';
import type { Draw } from './draw';
import { cpuRequests, gpuQuota, gpuRequests, NODE_POOLS, POOL_LABEL } from './hardware';
import type { PastStream, Scene, Stream } from './scene';

const CHECK = 'capacity-reservation';
const CHECK_SECONDS = 40;
const FAILURE_RATE = 0.06;
const KEEP_FINISHED_SECONDS = 90;
const PRIORITIES = { low: 100, normal: 1_000, urgent: 10_000 };

const RECLAIMS = { reclaimWithinCohort: 'Any', withinClusterQueue: 'LowerPriority' };
const CLUSTER_QUEUES: Record<string, ClusterQueueOutline> = {
  'llm-pretraining': {
    cohort: 'research',
    quota: { h100: gpuQuota(64, 32) },
    queueingStrategy: 'StrictFIFO',
  },
  'llm-finetuning': { cohort: 'research', quota: { h100: gpuQuota(24, 8), a100: gpuQuota(16, 16) } },
  vision: { cohort: 'research', quota: { a100: gpuQuota(32, 16) }, preemption: RECLAIMS },
  speech: { cohort: 'research', quota: { a100: gpuQuota(24, 0) } },
  recommendations: {
    cohort: 'product',
    quota: { a100: gpuQuota(16, 8), l4: gpuQuota(8, 8) },
    preemption: RECLAIMS,
  },
  'batch-inference': { cohort: 'product', quota: { l4: gpuQuota(24, 0) } },
  'data-pipelines': { quota: { cpu: { cpu: 256, memory: '3Ti' } } },
  'cloud-burst': { quota: { a100: gpuQuota(16) }, checks: [CHECK] },
  // Its flavor does not exist yet, which makes it inactive.
  'b200-pilot': { quota: { b200: gpuQuota(16) } },
};

interface Team {
  /** `namespace/name` of its LocalQueue. */
  queue: string;
  clusterQueue: string;
  jobs: string[];
  users: string[];
  /** Pods, and GPUs for each. With none, a pod takes cores only. */
  sizes: [pods: number, gpus: number][];
  minutes: [shortest: number, longest: number];
  backlog: number;
  everySeconds: number;
}

// prettier-ignore
const TEAMS: Team[] = [
  { queue: 'foundation/pretraining', clusterQueue: 'llm-pretraining', jobs: ['pretrain-7b', 'pretrain-34b', 'moe-ablation', 'context-extension'], users: ['pretrain-bot', 'scaling'], sizes: [[2, 8], [2, 8], [4, 8], [1, 8]], minutes: [2, 16], backlog: 9, everySeconds: 110 },
  { queue: 'foundation/finetuning', clusterQueue: 'llm-finetuning', jobs: ['sft-chat', 'dpo', 'lora-code', 'reward-model'], users: ['posttrain', 'tuning-bot'], sizes: [[1, 4], [1, 8], [1, 2]], minutes: [1, 9], backlog: 14, everySeconds: 36 },
  { queue: 'alignment/evals', clusterQueue: 'llm-finetuning', jobs: ['eval-reasoning', 'eval-safety', 'eval-code'], users: ['eval-runner'], sizes: [[1, 1], [1, 2]], minutes: [0.4, 7.2], backlog: 8, everySeconds: 40 },
  { queue: 'vision/training', clusterQueue: 'vision', jobs: ['vit-large', 'diffusion-xl', 'segmenter', 'video-encoder'], users: ['imaging', 'video'], sizes: [[1, 4], [1, 8], [2, 4]], minutes: [1, 11], backlog: 10, everySeconds: 60 },
  { queue: 'vision/sweeps', clusterQueue: 'vision', jobs: ['lr-sweep', 'augment-sweep'], users: ['sweep-bot'], sizes: [[1, 1], [1, 2]], minutes: [1, 7], backlog: 16, everySeconds: 90 },
  { queue: 'speech/training', clusterQueue: 'speech', jobs: ['asr-multilingual', 'tts-vocoder', 'diarization'], users: ['audio'], sizes: [[1, 2], [1, 4]], minutes: [1, 9], backlog: 4, everySeconds: 80 },
  { queue: 'recsys/ranking', clusterQueue: 'recommendations', jobs: ['ranker-daily', 'two-tower', 'embedding-refresh'], users: ['ranking', 'scheduler-bot'], sizes: [[1, 2], [1, 4]], minutes: [1, 7], backlog: 17, everySeconds: 36 },
  { queue: 'search/embeddings', clusterQueue: 'batch-inference', jobs: ['embed-catalog', 'rerank-backfill', 'caption-images'], users: ['indexer'], sizes: [[1, 1], [2, 1], [1, 2]], minutes: [0.4, 7.2], backlog: 18, everySeconds: 28 },
  { queue: 'data-platform/etl', clusterQueue: 'data-pipelines', jobs: ['dedupe-crawl', 'tokenize', 'export-features', 'quality-filter'], users: ['airflow'], sizes: [[1, 0], [2, 0]], minutes: [0.5, 9.5], backlog: 8, everySeconds: 48 },
  { queue: 'recsys/overflow', clusterQueue: 'cloud-burst', jobs: ['ranker-backtest', 'ab-replay'], users: ['ranking'], sizes: [[1, 4]], minutes: [1, 5], backlog: 3, everySeconds: 90 },
  { queue: 'foundation/b200', clusterQueue: 'b200-pilot', jobs: ['nccl-burn-in', 'fp4-benchmark'], users: ['scaling'], sizes: [[1, 8]], minutes: [1, 7], backlog: 2, everySeconds: 1200 },
];
const HELD = { namespace: 'vision', name: 'sweeps' };

function addressOf({ queue }: Team): { namespace: string; name: string } {
  const [namespace = '', name = ''] = queue.split('/');
  return { namespace, name };
}

function pastOf(team: Team): PastStream | undefined {
  const { cohort, quota = {} } = CLUSTER_QUEUES[team.clusterQueue] ?? {};
  if (!NODE_POOLS.some(({ name }) => name in quota)) return undefined;
  return {
    queue: `localqueue:${team.queue.replace('/', ':')}`,
    grantedBy: `clusterqueue:${team.clusterQueue}`,
    cohort,
    kinds: { work: 'Workload', apiVersion: 'batch/v1' },
    namesPreemptor: true,
    job(draw) {
      const [pods, count] = draw.pick(team.sizes);
      return {
        name: draw.name(team.jobs),
        user: draw.pick(team.users),
        requests: parseAmounts(count > 0 ? gpuRequests(pods * count) : cpuRequests(pods * 16)),
        runSeconds: draw.between(team.minutes[0] * 60, team.minutes[1] * 60),
      };
    },
  };
}

function streamOf(team: Team): Stream {
  const { namespace, name: queue } = addressOf(team);
  const draft = (draw: Draw): ReturnType<Stream['job']> => {
    const [pods, count] = draw.pick(team.sizes);
    const requests = count > 0 ? gpuRequests(count) : cpuRequests(draw.pick([8, 16, 32]));
    return job(namespace, draw.name(team.jobs), {
      queue,
      pods,
      requests,
      priorityClass: draw.pick(['low', 'normal', 'normal', 'normal', 'normal', 'normal', 'urgent']),
      labels: { team: namespace },
      podLabels: { user: draw.pick(team.users) },
      image: `registry.example.com/${namespace}/${queue}:stable`,
      script: {
        runSeconds: draw.between(team.minutes[0] * 60, team.minutes[1] * 60),
        // Time to write a checkpoint, which is what makes a drain worth watching.
        stopSeconds: draw.between(3, 20),
        outcome: draw.fraction() < FAILURE_RATE ? 'Failed' : 'Succeeded',
      },
      ttlSeconds: KEEP_FINISHED_SECONDS,
    });
  };
  const { backlog, everySeconds } = team;
  return {
    namespace,
    resource: JOBS,
    backlog,
    everySeconds,
    limit: backlog * 2 + 4,
    job: draft,
    past: pastOf(team),
  };
}

function apiOf(sandbox: Sandbox): KueueApi {
  return KueueApi.of(sandbox.backend('kueue').release);
}

export const kueueScene: Scene = {
  streams: TEAMS.map(streamOf),

  async setUp(sandbox) {
    const { kube } = sandbox;
    const api = apiOf(sandbox);
    await Promise.all([
      ...NODE_POOLS.map(({ name }) => kube.create(api.flavors, api.flavor(name, { [POOL_LABEL]: name }))),
      ...Object.entries(PRIORITIES).map(([name, value]) =>
        kube.create(api.priorityClasses, api.priorityClass(name, value)),
      ),
      kube.create(api.cohorts, api.cohort('company', { quota: { a100: gpuQuota(8) } })),
      ...['research', 'product'].map((name) =>
        kube.create(api.cohorts, api.cohort(name, { parent: 'company' })),
      ),
      kube.create(api.admissionChecks, api.admissionCheck(CHECK)).then(() => activateCheck(kube, api, CHECK)),
      ...Object.entries(CLUSTER_QUEUES).map(([name, outline]) =>
        kube.create(api.clusterQueues, api.clusterQueue(name, outline)),
      ),
      ...TEAMS.map((team) => {
        const { namespace, name } = addressOf(team);
        return kube.create(api.localQueues, api.localQueue(namespace, name, team.clusterQueue));
      }),
    ]);
  },

  async afterBacklog(sandbox) {
    const api = apiOf(sandbox);
    const workloads = sandbox.caches.of<Workload>(api.workloads);
    const submitted = TEAMS.reduce((sum, { backlog }) => sum + backlog, 0);
    const isOurs = ({ metadata }: Workload): boolean =>
      TEAMS.some((team) => addressOf(team).namespace === metadata.namespace);
    await waitFor('the first Workloads', () => workloads.all().filter(isOurs).length >= submitted);
    await sandbox.kube.patch(
      api.localQueues,
      HELD,
      { spec: { stopPolicy: 'Hold' } },
      { fieldManager: 'kubectl-patch' },
    );
  },

  /** Plays the controller of the admission check: capacity arrives a while after it is reserved. */
  controller(sandbox) {
    const api = apiOf(sandbox);
    const workloads = sandbox.caches.of<Workload>(api.workloads);
    const awaitsCheck = ({ status }: Workload): boolean => {
      const check = status?.admissionChecks?.[0];
      return !!status?.admission && check?.name === CHECK && check.state === 'Pending';
    };
    return new ControlLoop(CHECK, [workloads.where(awaitsCheck)], (loop) =>
      loop.each(workloads.all().filter(awaitsCheck), (workload) => {
        const reserved = findCondition(workload.status?.conditions, 'QuotaReserved');
        if (!loop.isDue(Date.parse(reserved?.lastTransitionTime ?? '') + CHECK_SECONDS * 1000))
          return undefined;
        return answerCheck(sandbox.kube, api, workload, {
          state: 'Ready',
          message: 'The capacity is reserved',
        });
      }),
    );
  },
};
