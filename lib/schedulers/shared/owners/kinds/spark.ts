import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

const SPARK = { group: 'sparkoperator.k8s.io', versions: ['v1beta2'], suspendPatch: SPEC_SUSPEND };

export const sparkKinds: OwnerAdapter[] = [
  {
    ...SPARK,
    kind: 'SparkApplication',
    plural: 'sparkapplications',
    shortNames: ['sparkapp'],
    role: 'job',
    replacesPods: true,
  },
  {
    ...SPARK,
    kind: 'ScheduledSparkApplication',
    plural: 'scheduledsparkapplications',
    shortNames: ['scheduledsparkapp'],
    role: 'launcher',
  },
];
