import { list, quantity, shape, text } from '@/lib/kube/lenient';
import type { QuotaSpec } from './types';

const flavorQuotas = shape({
  name: text,
  resources: list(
    shape({ name: text, nominalQuota: quantity, borrowingLimit: quantity, lendingLimit: quantity }),
  ),
});

/** Reads `spec.resourceGroups`, of a ClusterQueue or a Cohort. */
export const resourceGroups = list(shape({ flavors: list(flavorQuotas) })).transform((groups): QuotaSpec[] =>
  groups
    .flatMap(({ flavors }) => flavors)
    .flatMap(({ name: flavor, resources }) =>
      resources.flatMap(({ name: resource, nominalQuota: nominal, borrowingLimit, lendingLimit }) =>
        flavor && resource && nominal !== undefined
          ? [{ flavor, resource, nominal, borrowingLimit, lendingLimit }]
          : [],
      ),
    ),
);
