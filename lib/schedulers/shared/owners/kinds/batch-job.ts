import { flag, number, shape } from '@/lib/kube/lenient';
import { podRequests, podTemplate } from '@/lib/kube/pod-requests';
import { shareAmounts } from '@/lib/model/common/quantity';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import type { Field } from '../field';
import { outcomeOf } from '../outcome';
import { launched, type PodSet, podSet } from '../pod-sets';

const BATCH = { group: 'batch', versions: ['v1'] };
const jobSchema = shape({
  spec: shape({ parallelism: number, completions: number, suspend: flag, template: podTemplate }),
  status: shape({ succeeded: number }),
});

/** The pods that a Job's spec runs at once. */
export function jobPodSet(name: string, spec: Field): PodSet {
  const count = Math.min(spec.at('parallelism').count() ?? 1, spec.at('completions').count() ?? Infinity);
  return podSet(name, count, spec.at('template'));
}

export const batchJob: OwnerAdapter = {
  ...BATCH,
  kind: 'Job',
  plural: 'jobs',
  role: 'job',
  nested: 'sometimes',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
  pods: (job) => ({ sets: [jobPodSet('main', job.at('spec'))] }),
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
  launches: (cron) =>
    launched('batch/v1', 'Job', cron.at('spec', 'jobTemplate'), cron.at('spec', 'jobTemplate', 'spec')),
  suspendPatch: SPEC_SUSPEND,
};

/** A CronJob names each Job after itself and the minute for which it was scheduled. */
export function cronJobNameOf(job: string): string | undefined {
  return /^(.+)-\d{8}$/.exec(job)?.[1];
}
