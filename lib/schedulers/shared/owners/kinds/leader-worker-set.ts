import type { OwnerAdapter } from '../adapter';
import { podSet } from '../pod-sets';

export const leaderWorkerSet: OwnerAdapter = {
  kind: 'LeaderWorkerSet',
  group: 'leaderworkerset.x-k8s.io',
  versions: ['v1'],
  plural: 'leaderworkersets',
  shortNames: ['lws'],
  role: 'service',
  replacesPods: true,
  scalable: true,
  pods(set) {
    const group = set.at('spec', 'leaderWorkerTemplate');
    const [leader, worker] = [group.at('leaderTemplate'), group.at('workerTemplate')];
    const size = group.at('size').count() || 1;
    return {
      sets: leader.isSet
        ? [podSet('leader', 1, leader), podSet('worker', size - 1, worker)]
        : [podSet('main', size, worker)],
      replicas: set.at('spec', 'replicas').count() ?? 1,
      gang: 'all',
    };
  },
};
