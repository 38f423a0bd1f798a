import { flag, shape, text } from '@/lib/kube/lenient';
import type { KubeObject } from '@/lib/kube/types';
import { type OwnerAdapter, type OwnerFacts, SPEC_SUSPEND } from '../adapter';
import { launched } from '../pod-sets';
import { sparkPods } from './spark-pods';

const applicationSchema = shape({
  spec: shape({ suspend: flag }),
  status: shape({ applicationState: shape({ state: text }) }),
});

function readApplication(object: KubeObject): OwnerFacts {
  const { spec, status } = applicationSchema.parse(object);
  const { state } = status.applicationState;
  const failed = state === 'FAILED';
  return { suspended: spec.suspend, ended: state ? failed || state === 'COMPLETED' : undefined, failed };
}

const SPARK = { group: 'sparkoperator.k8s.io', versions: ['v1beta2'], suspendPatch: SPEC_SUSPEND };

export const sparkKinds: OwnerAdapter[] = [
  {
    ...SPARK,
    kind: 'SparkApplication',
    plural: 'sparkapplications',
    shortNames: ['sparkapp'],
    role: 'job',
    replacesPods: true,
    read: readApplication,
    pods: sparkPods,
  },
  {
    ...SPARK,
    kind: 'ScheduledSparkApplication',
    plural: 'scheduledsparkapplications',
    shortNames: ['scheduledsparkapp'],
    role: 'launcher',
    launches: (scheduled) =>
      launched(`${SPARK.group}/v1beta2`, 'SparkApplication', scheduled, scheduled.at('spec', 'template')),
  },
];
