import { JOBS } from '../kubernetes/types';
import { MultiKueueApi } from '../kueue/multikueue/objects';
import { job, KUEUE } from '../kueue/objects';
import type { LocalQueue } from '../kueue/types';
import { isTrue } from '../support/conditions';
import { waitFor } from '../support/wait';
import { GPU } from './hardware';
import type { Scene } from './scene';

const QUEUE = 'global-training';
const LOCAL = { namespace: 'robotics', name: 'anywhere' };
/** How many jobs each runs at once. The last is down. */
const WORKERS = { 'us-east': 3, 'eu-west': 2, 'ap-south': 0 };

/** The demo cluster as a MultiKueue manager. Its workers are imagined, so that they cost no control plane. */
export const multiKueueScene: Scene = {
  streams: [
    {
      namespace: LOCAL.namespace,
      resource: JOBS,
      backlog: 8,
      everySeconds: 50,
      limit: 16,
      job: (draw) =>
        job(LOCAL.namespace, draw.name(['grasp-policy', 'world-model', 'sim-to-real']), {
          queue: LOCAL.name,
          requests: { [GPU]: 4 },
          image: 'registry.example.com/robotics/train:stable',
          script: { runSeconds: draw.between(60, 460), stopSeconds: draw.between(8, 20) },
          ttlSeconds: 90,
        }),
    },
  ],

  async setUp({ kube, caches }) {
    const api = new MultiKueueApi(KUEUE);
    const outline = { quota: { remote: { [GPU]: 28 } }, checks: ['workers'] };
    await Promise.all([
      ...Object.entries(WORKERS).map(([name, slots]) => kube.create(api.clusters, api.cluster(name, slots))),
      kube.create(api.configs, api.config('workers', Object.keys(WORKERS))),
      kube.create(KUEUE.admissionChecks, api.check('workers')),
      kube.create(KUEUE.flavors, KUEUE.flavor('remote')),
      kube.create(KUEUE.clusterQueues, KUEUE.clusterQueue(QUEUE, outline)),
      kube.create(KUEUE.localQueues, KUEUE.localQueue(LOCAL.namespace, LOCAL.name, QUEUE)),
    ]);
    // A job is handed to MultiKueue only if its queue is known to dispatch when the job is made.
    await waitFor(`${QUEUE} to dispatch`, () =>
      isTrue(
        caches.of<LocalQueue>(KUEUE.localQueues).get(LOCAL.name, LOCAL.namespace)?.status?.conditions,
        'Active',
      ),
    );
  },
};
