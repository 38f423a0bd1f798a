import type { OwnerAdapter } from '../adapter';

export const scaledJob: OwnerAdapter = {
  kind: 'ScaledJob',
  group: 'keda.sh',
  versions: ['v1alpha1'],
  plural: 'scaledjobs',
  shortNames: ['sj'],
  role: 'launcher',
};
