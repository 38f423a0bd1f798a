import { KueueApi } from '../kueue/objects';
import { KINDS, manifestsOf, type OwnerManifest, type OwnerOutline, submit } from '../owners';
import { jobSet } from '../owners/sets';
import { ensureNamespace } from '../support/objects';
import type { Draw } from './draw';
import { gpuQuota, gpuRequests } from './hardware';
import type { Scene } from './scene';

const SERVING = { namespace: 'inference', queue: 'serving', clusterQueue: 'online-serving' };
const RL = { namespace: 'post-training', queue: 'rl', clusterQueue: 'rl-training' };

/** Its five replicas ask for 10 GPUs of a quota of 8, so that one waits. */
const CHAT: OwnerOutline = {
  ...SERVING,
  name: 'chat-assistant',
  replicas: 5,
  requests: gpuRequests(2),
  podLabels: { user: 'serving-oncall' },
  image: 'registry.example.com/inference/chat-assistant:stable',
  script: { stopSeconds: 5 },
};

const RL_PODS = {
  ...RL,
  podLabels: { user: 'posttrain' },
  image: 'registry.example.com/post-training/rl:stable',
};

/** Work that is more than one batch Job, in queues of its own: a service, a pod group and JobSets. */
export const servicesScene: Scene = {
  streams: [
    {
      namespace: RL.namespace,
      resource: KINDS.JobSet.resource,
      backlog: 3,
      everySeconds: 240,
      limit: 6,
      job(draw: Draw): OwnerManifest {
        const script = { runSeconds: draw.between(180, 1020), stopSeconds: draw.between(3, 20) };
        const name = draw.name(['grpo-math', 'ppo-helpfulness', 'grpo-code']);
        const workers = { ...RL_PODS, name, replicas: 2, requests: gpuRequests(4), script };
        const set = jobSet(workers, { requests: gpuRequests(2) });
        return { ...set, spec: { ...set.spec, ttlSecondsAfterFinished: 90 } };
      },
    },
  ],

  async setUp(sandbox) {
    const { kube } = sandbox;
    const api = KueueApi.of(sandbox.backend('kueue').release);
    await ensureNamespace(kube, SERVING.namespace);
    for (const [{ namespace, queue, clusterQueue }, quota] of [
      [SERVING, { l4: gpuQuota(8) }],
      [RL, { h100: gpuQuota(24) }],
    ] as const) {
      await kube.create(api.clusterQueues, api.clusterQueue(clusterQueue, { quota }));
      await kube.create(api.localQueues, api.localQueue(namespace, queue, clusterQueue));
    }
    await submit(kube, manifestsOf('Deployment', CHAT));
    const scorers = { ...RL_PODS, name: 'reward-scorers', replicas: 4, requests: gpuRequests(1) };
    await submit(kube, manifestsOf('pod group', scorers));
  },
};
