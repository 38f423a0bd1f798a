import { flag, shape } from '@/lib/kube/lenient';
import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';
import { outcomeOf } from '../outcome';

const specSchema = shape({ suspend: flag });

export const jobSet: OwnerAdapter = {
  kind: 'JobSet',
  group: 'jobset.x-k8s.io',
  versions: ['v1alpha2'],
  plural: 'jobsets',
  role: 'job',
  nested: 'sometimes',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
  read: (object) => ({ suspended: specSchema.parse(object.spec).suspend, ...outcomeOf(object, 'Completed') }),
};
