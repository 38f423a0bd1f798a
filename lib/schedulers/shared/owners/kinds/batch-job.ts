import { conditions, number, shape } from '@/lib/kube/lenient';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { shareAmounts } from '@/lib/model/intern';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

const BATCH = { group: 'batch', versions: ['v1'] };
const jobSchema = shape({
  spec: shape({ parallelism: number, template: podTemplate }),
  status: shape({ conditions }),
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
    return {
      replicas: spec.parallelism ?? 1,
      podRequests: shareAmounts(podRequests(spec.template)),
      ended: status.conditions.some(
        ({ type, status }) => status === 'True' && (type === 'Complete' || type === 'Failed'),
      ),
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
