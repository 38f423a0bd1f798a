import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

const BATCH = { group: 'batch.volcano.sh', versions: ['v1alpha1'] };

export const volcanoKinds: OwnerAdapter[] = [
  { ...BATCH, kind: 'Job', plural: 'jobs', shortNames: ['vcjob', 'vj'], role: 'job', replacesPods: true },
  {
    ...BATCH,
    kind: 'CronJob',
    plural: 'cronjobs',
    shortNames: ['cronvcjob', 'cronvj'],
    role: 'launcher',
    suspendPatch: SPEC_SUSPEND,
  },
  {
    kind: 'JobFlow',
    group: 'flow.volcano.sh',
    versions: ['v1alpha1'],
    plural: 'jobflows',
    shortNames: ['jf'],
    role: 'launcher',
  },
];
