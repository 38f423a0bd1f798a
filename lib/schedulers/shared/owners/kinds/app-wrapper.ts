import { type OwnerAdapter, SPEC_SUSPEND } from '../adapter';

export const appWrapper: OwnerAdapter = {
  kind: 'AppWrapper',
  group: 'workload.codeflare.dev',
  versions: ['v1beta2'],
  plural: 'appwrappers',
  shortNames: ['aw'],
  role: 'job',
  replacesPods: true,
  suspendPatch: SPEC_SUSPEND,
  onDelete: 'All the objects that it wraps are deleted with it.',
};
