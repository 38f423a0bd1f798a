import { Refusal, type Webhook } from '../../support/webhooks';
import { type ClusterQueue, IN_USE } from '../types';
import { jobWebhooks } from './job-webhooks';
import type { World } from './world';

export function kueueWebhooks(world: World): Webhook<never>[] {
  const { api } = world;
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
  return [...jobWebhooks(world), addFinalizer, checkLimits];
}
