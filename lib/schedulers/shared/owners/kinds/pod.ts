import type { OwnerAdapter } from '../adapter';
import { podSet } from '../pod-sets';

export const pod: OwnerAdapter = {
  kind: 'Pod',
  group: '',
  versions: ['v1'],
  plural: 'pods',
  shortNames: ['po'],
  role: 'job',
  nested: 'sometimes',
  replacesPods: false,
  pods: (manifest) => ({ sets: [podSet('main', 1, manifest)] }),
};

/** Pods that are admitted together and have no common owner. No object stands for them but their Workload. */
export const podGroup: OwnerAdapter = {
  ...pod,
  kind: 'PodGroup',
  shortNames: ['pg'],
  nested: undefined,
  pods: undefined,
};
