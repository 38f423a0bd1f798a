import type { OwnerAdapter } from '../adapter';

export const leaderWorkerSet: OwnerAdapter = {
  kind: 'LeaderWorkerSet',
  group: 'leaderworkerset.x-k8s.io',
  versions: ['v1'],
  plural: 'leaderworkersets',
  shortNames: ['lws'],
  role: 'service',
  replacesPods: true,
  scalable: true,
};
