import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

const RAY = { group: 'ray.io', versions: ['v1'], replacesPods: true, suspendPatch: SPEC_SUSPEND };

export const rayKinds: OwnerAdapter[] = [
  { ...RAY, kind: 'RayJob', plural: 'rayjobs', role: 'job' },
  { ...RAY, kind: 'RayCluster', plural: 'rayclusters', role: 'service', nested: 'sometimes' },
  {
    ...RAY,
    kind: 'RayService',
    plural: 'rayservices',
    role: 'service',
    suspendPatch: { spec: { rayClusterConfig: { suspend: true } } },
  },
  { ...RAY, kind: 'RayCronJob', plural: 'raycronjobs', role: 'launcher' },
];
