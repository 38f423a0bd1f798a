import { flag, shape, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { type OwnerAdapter, type OwnerFacts, SPEC_SUSPEND } from '../adapter';
import { launched } from '../pod-sets';
import { rayClusterPods, rayJobPods } from './ray-pods';

const raySchema = shape({
  spec: shape({ suspend: flag }),
  status: shape({ jobDeploymentStatus: text, jobStatus: text }),
});
const FAILURES = ['Failed', 'ValidationFailed', 'FAILED', 'STOPPED'];

function readRayJob(object: KubeObject): OwnerFacts {
  const { spec, status } = raySchema.parse(object);
  // `jobStatus` covers one attempt, and the operator may retry, so `jobDeploymentStatus` comes first.
  const phase = status.jobDeploymentStatus || status.jobStatus;
  if (!phase) return { suspended: spec.suspend };
  const ended = ['Complete', 'SUCCEEDED', ...FAILURES].includes(phase);
  return {
    suspended: spec.suspend,
    ended,
    failed: ended && [phase, status.jobStatus].some((word) => FAILURES.includes(word ?? '')),
  };
}

const RAY = { group: 'ray.io', versions: ['v1'], replacesPods: true, suspendPatch: SPEC_SUSPEND };

export const rayKinds: OwnerAdapter[] = [
  { ...RAY, kind: 'RayJob', plural: 'rayjobs', role: 'job', read: readRayJob, pods: rayJobPods },
  {
    ...RAY,
    kind: 'RayCluster',
    plural: 'rayclusters',
    role: 'service',
    nested: 'sometimes',
    pods: (cluster) => rayClusterPods(cluster.at('spec')),
    read: (object) => ({ suspended: raySchema.parse(object).spec.suspend }),
  },
  {
    ...RAY,
    kind: 'RayService',
    plural: 'rayservices',
    role: 'service',
    pods: (service) => rayClusterPods(service.at('spec', 'rayClusterConfig')),
    suspendPatch: { spec: { rayClusterConfig: { suspend: true } } },
  },
  {
    ...RAY,
    kind: 'RayCronJob',
    plural: 'raycronjobs',
    role: 'launcher',
    launches: (cron) => launched('ray.io/v1', 'RayJob', cron, cron.at('spec', 'jobTemplate')),
  },
];
