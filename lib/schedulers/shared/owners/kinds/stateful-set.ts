import type { OwnerAdapter } from '../adapter';
import { podSet } from '../pod-sets';
import { REPLICATED } from './deployment';

export const statefulSet: OwnerAdapter = {
  ...REPLICATED,
  kind: 'StatefulSet',
  plural: 'statefulsets',
  shortNames: ['sts'],
  nested: 'sometimes',
  // Unlike a Deployment's, its replicas share one workload.
  pods: (set) => ({
    sets: [podSet('main', set.at('spec', 'replicas').count() ?? 1, set.at('spec', 'template'))],
  }),
  onDelete: 'Its PersistentVolumeClaims are deleted too if its retention policy says Delete.',
};
