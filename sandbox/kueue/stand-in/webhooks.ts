import { unless } from '@/lib/kube/errors';
import { PODS } from '@/lib/kube/types';
import { type Job, JOBS, type Pod } from '../../kubernetes/types';
import { Refusal, type Webhook } from '../../support/webhooks';
import { managerOf } from '../multikueue/dispatch';
import { type ClusterQueue, IN_USE, type LocalQueue, PRIORITY_LABEL, QUEUE_LABEL } from '../types';
import { ADMISSION_GATE, isPlainPod } from './pods';
import { isStopped, type World } from './world';

const DEFAULT_QUEUE = 'default';

export function kueueWebhooks(world: World): Webhook<never>[] {
  const { kube, api } = world;
  const suspendJob: Webhook<Job> = {
    name: 'mjob.kb.io',
    type: 'Mutating',
    resource: JOBS,
    operations: ['CREATE'],
    async review({ object: { metadata, spec } }) {
      if (!metadata.labels?.[QUEUE_LABEL]) {
        const address = { name: DEFAULT_QUEUE, namespace: metadata.namespace };
        const fallback = await unless(kube.get<LocalQueue>(api.localQueues, address), 'notFound');
        // While the default queue is stopped, an unlabelled job runs outside Kueue.
        if (!fallback || isStopped(fallback)) return;
        metadata.labels = { ...metadata.labels, [QUEUE_LABEL]: DEFAULT_QUEUE };
      }
      spec.suspend = true;
      spec.managedBy ??= managerOf(world, metadata);
    },
  };
  const pinRunningJob: Webhook<Job> = {
    name: 'vjob.kb.io',
    type: 'Validating',
    resource: JOBS,
    operations: ['UPDATE'],
    review({ object, old }) {
      const [before = {}, after = {}] = [old?.metadata.labels, object.metadata.labels];
      const swapsClass = !world.isOldRelease && before[PRIORITY_LABEL];
      const pinned = [QUEUE_LABEL, ...(swapsClass ? [] : [PRIORITY_LABEL])];
      const label = pinned.find((key) => before[key] !== after[key]);
      if (object.spec.suspend || !label) return;
      throw new Refusal(
        `metadata.labels[${label}]: Invalid value: "${after[label] ?? ''}": field is immutable`,
      );
    },
  };
  const gatePod: Webhook<Pod> = {
    name: 'mpod.kb.io',
    type: 'Mutating',
    resource: PODS,
    operations: ['CREATE'],
    label: QUEUE_LABEL,
    review({ object }) {
      if (isPlainPod(object)) object.spec.schedulingGates = [ADMISSION_GATE];
    },
  };
  const addFinalizer: Webhook<ClusterQueue> = {
    name: 'mclusterqueue.kb.io',
    type: 'Mutating',
    resource: api.clusterQueues,
    operations: ['CREATE'],
    review({ object }) {
      object.metadata.finalizers = [...new Set([...(object.metadata.finalizers ?? []), IN_USE])];
    },
  };
  const checkLimits: Webhook<ClusterQueue> = {
    name: 'vclusterqueue.kb.io',
    type: 'Validating',
    resource: api.clusterQueues,
    operations: ['CREATE', 'UPDATE'],
    review({ object: { spec } }) {
      if (spec[api.cohortField]) return;
      const quotas = spec.resourceGroups
        ?.flatMap(({ flavors }) => flavors)
        .flatMap(({ resources }) => resources);
      const limit = (['borrowingLimit', 'lendingLimit'] as const).find((field) =>
        quotas?.some((quota) => field in quota),
      );
      if (limit) throw new Refusal(`spec.resourceGroups: ${limit} must be nil when cohort is empty`);
    },
  };
  return [suspendJob, pinRunningJob, gatePod, addFinalizer, checkLimits];
}
