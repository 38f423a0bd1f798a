import type { StopTraits } from '@/lib/schedulers/stop-traits';
import {
  CLUSTER_QUEUE_PREFIX,
  CLUSTER_QUEUES,
  GROUP,
  LOCAL_QUEUE_PREFIX,
  LOCAL_QUEUES,
  WORKLOADS,
} from '../resources';

export const stopTraits: StopTraits = {
  prefixes: { ClusterQueue: CLUSTER_QUEUE_PREFIX, LocalQueue: LOCAL_QUEUE_PREFIX },
  drainCloses: false,
  rights({ prefix, namespace, name }, step, { consent }) {
    const local = prefix === LOCAL_QUEUE_PREFIX;
    const resource = (local ? LOCAL_QUEUES : CLUSTER_QUEUES).plural;
    const own = { verb: step === 'delete' ? 'delete' : 'patch', group: GROUP, resource, namespace, name };
    if (local || step === 'hold' || step === 'delete') return [own];
    // Closing a ClusterQueue labels its LocalQueues, and draining it also drains the held ones.
    const others = [
      LOCAL_QUEUES,
      ...(step === 'drain' && consent.includes('suspendOrphans') ? [WORKLOADS] : []),
    ];
    return [own, ...others.map(({ plural }) => ({ verb: 'patch', group: GROUP, resource: plural }))];
  },
};
