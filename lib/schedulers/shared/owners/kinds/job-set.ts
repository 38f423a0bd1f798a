import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

export const jobSet: OwnerAdapter = {
  kind: 'JobSet',
  group: 'jobset.x-k8s.io',
  versions: ['v1alpha2'],
  plural: 'jobsets',
  role: 'job',
  nested: 'sometimes',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
};
