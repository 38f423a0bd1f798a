import type { OwnerAdapter } from '../adapter';
import { REPLICATED } from './deployment';

export const statefulSet: OwnerAdapter = {
  ...REPLICATED,
  kind: 'StatefulSet',
  plural: 'statefulsets',
  shortNames: ['sts'],
  nested: 'sometimes',
  onDelete: 'Its PersistentVolumeClaims are deleted too if its retention policy says Delete.',
};
