import { flag, shape } from '@/lib/kube/lenient';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import type { Field } from '../field';
import { outcomeOf } from '../outcome';
import type { PodSet } from '../pod-sets';
import { jobPodSet } from './batch-job';

const specSchema = shape({ suspend: flag });

export function replicatedSets(spec: Field): PodSet[] {
  return spec
    .at('replicatedJobs')
    .items()
    .map((job, index) => {
      const set = jobPodSet(job.at('name').text() ?? `job-${index}`, job.at('template', 'spec'));
      return { ...set, count: set.count * (job.at('replicas').count() ?? 1) };
    });
}

export const jobSet: OwnerAdapter = {
  kind: 'JobSet',
  group: 'jobset.x-k8s.io',
  versions: ['v1alpha2'],
  plural: 'jobsets',
  role: 'job',
  nested: 'sometimes',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
  pods: (set) => ({ sets: replicatedSets(set.at('spec')) }),
  read: (object) => ({ suspended: specSchema.parse(object.spec).suspend, ...outcomeOf(object, 'Completed') }),
};
