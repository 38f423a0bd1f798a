import { flag, number, shape } from '@/lib/kube/lenient';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { shareAmounts } from '@/lib/model/common/intern';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import { outcomeOf } from '../outcome';

const BATCH = { group: 'batch', versions: ['v1'] };
const jobSchema = shape({
  spec: shape({ parallelism: number, completions: number, suspend: flag, template: podTemplate }),
  status: shape({ succeeded: number }),
});

export const batchJob: OwnerAdapter = {
  ...BATCH,
  kind: 'Job',
  plural: 'jobs',
  role: 'job',
  nested: 'sometimes',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
  read(object) {
    const { spec, status } = jobSchema.parse(object);
    const { parallelism = 1, completions = Infinity } = spec;
    return {
      replicas: Math.max(0, Math.min(parallelism, completions - (status.succeeded ?? 0))),
      podRequests: shareAmounts(podRequests(spec.template)),
      suspended: spec.suspend,
      ...outcomeOf(object, 'Complete'),
    };
  },
};

export const cronJob: OwnerAdapter = {
  ...BATCH,
  kind: 'CronJob',
  plural: 'cronjobs',
  shortNames: ['cj'],
  role: 'launcher',
  suspendPatch: SPEC_SUSPEND,
};

/** A CronJob names each Job after itself and the minute for which it was scheduled. */
export function cronJobNameOf(job: string): string | undefined {
  return /^(.+)-\d{8}$/.exec(job)?.[1];
}
