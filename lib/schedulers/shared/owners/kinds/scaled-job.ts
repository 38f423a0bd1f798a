import type { OwnerAdapter } from '../adapter';
import { launched } from '../pod-sets';

export const scaledJob: OwnerAdapter = {
  kind: 'ScaledJob',
  group: 'keda.sh',
  versions: ['v1alpha1'],
  plural: 'scaledjobs',
  shortNames: ['sj'],
  role: 'launcher',
  launches: (scaled) => launched('batch/v1', 'Job', scaled, scaled.at('spec', 'jobTargetRef')),
};
