import { z } from 'zod';
import { isObject, list, number, quantity, shape, text } from '@/lib/kube/lenient';
import type { FairSharing } from '@/lib/model/queues/queue';
import type { QuotaSpec } from '../types';

const flavorQuotas = shape({
  name: text,
  resources: list(
    shape({ name: text, nominalQuota: quantity, borrowingLimit: quantity, lendingLimit: quantity }),
  ),
});

const resourceGroups = list(shape({ flavors: list(flavorQuotas) })).transform((groups): QuotaSpec[] =>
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

const effectiveQuotas = shape({ resourceGroups, orchestratorRef: shape({ kind: text, name: text }) });
const sharesSchema = shape({
  spec: shape({ resourceGroups, fairSharing: shape({ weight: quantity }) }),
  status: shape({ effectiveQuotas: z.unknown().optional(), fairSharing: shape({ weightedShare: number }) }),
});

// Kueue writes the largest int64 for an infinite share, which JSON.parse rounds up to this.
const INFINITE_SHARE = 2 ** 63;

export interface Shares {
  quotas: QuotaSpec[];
  /** Set where `status.effectiveQuotas` takes the place of the spec: who wrote it. */
  orchestrator: string | undefined;
  fairSharing: FairSharing | undefined;
}

/** Of a ClusterQueue or a Cohort. From v0.20, effective quotas replace the spec's wholly, even with none. */
export function readShares(object: unknown): Shares {
  const { spec, status } = sharesSchema.parse(object);
  const effective = isObject(status.effectiveQuotas)
    ? effectiveQuotas.parse(status.effectiveQuotas)
    : undefined;
  const { weight } = spec.fairSharing;
  const { weightedShare: share } = status.fairSharing;
  return {
    quotas: (effective ?? spec).resourceGroups,
    orchestrator:
      effective &&
      ([effective.orchestratorRef.kind, effective.orchestratorRef.name].join(' ').trim() || 'Kueue'),
    fairSharing:
      weight === undefined && share === undefined
        ? undefined
        : { weight: weight ?? 1, weightedShare: share && share >= INFINITE_SHARE ? null : share },
  };
}
