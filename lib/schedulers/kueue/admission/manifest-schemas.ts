// What Kueue's API server would check. The readers of live objects pass over a bad field, which a file must not hide.

import { z } from 'zod';
import { parseQuantity } from '@/lib/model/common/quantity';
import { STOP_POLICIES } from '../read/queue';
import { FAIR_STRATEGIES } from './setup';

const name = z.string().min(1);
const amount = z
  .unknown()
  .refine(
    (value) => (parseQuantity(value) ?? -1) >= 0,
    'must be a quantity of zero or more, such as 8 or 64Gi',
  );
const oneOf = (...values: string[]): z.ZodType => z.enum(values).nullish();
const some = (fields: z.ZodRawShape): z.ZodType => z.object(fields).nullish();

const quota = z.object({
  name,
  nominalQuota: amount,
  borrowingLimit: amount.nullish(),
  lendingLimit: amount.nullish(),
});
const resourceGroup = z
  .object({
    coveredResources: z.array(name).optional(),
    flavors: z.array(z.object({ name, resources: z.array(quota).min(1) })).min(1),
  })
  .refine(({ coveredResources, flavors }) => {
    const lists = flavors.map(({ resources }) => resources.map((one) => one.name));
    return (
      new Set([...lists, coveredResources ?? lists[0]].map((list) => list?.toSorted().join())).size === 1
    );
  }, 'each flavor must list exactly the coveredResources');
const isUnique = (names: string[]): boolean => new Set(names).size === names.length;
const shares = {
  resourceGroups: z
    .array(resourceGroup)
    .refine(
      (groups) =>
        isUnique(groups.flatMap(({ flavors }) => flavors.map((flavor) => flavor.name))) &&
        isUnique(groups.flatMap(({ flavors }) => flavors[0]?.resources.map((one) => one.name) ?? [])),
      'a flavor or a resource is listed twice',
    )
    .nullish(),
  fairSharing: some({ weight: amount.nullish() }),
};
const stopPolicy = oneOf(...Object.values(STOP_POLICIES));

export const MANIFEST_SCHEMAS: ReadonlyMap<string, z.ZodType> = new Map<string, z.ZodType>([
  [
    'ClusterQueue',
    z.object({
      spec: z.object({
        ...shares,
        stopPolicy,
        cohort: z.string().nullish(),
        cohortName: z.string().nullish(),
        namespaceSelector: some({ matchLabels: z.record(z.string(), z.string()).nullish() }),
        queueingStrategy: oneOf('BestEffortFIFO', 'StrictFIFO'),
        preemption: some({
          withinClusterQueue: oneOf('Never', 'LowerPriority', 'LowerOrNewerEqualPriority'),
          reclaimWithinCohort: oneOf('Never', 'LowerPriority', 'Any'),
          borrowWithinCohort: some({
            policy: oneOf('Never', 'LowerPriority'),
            maxPriorityThreshold: z.int().nullish(),
          }),
        }),
        flavorFungibility: some({
          whenCanBorrow: oneOf('MayStopSearch', 'TryNextFlavor', 'Borrow'),
          whenCanPreempt: oneOf('MayStopSearch', 'TryNextFlavor', 'Preempt'),
          preference: oneOf('BorrowingOverPreemption', 'PreemptionOverBorrowing'),
        }),
      }),
    }),
  ],
  ['LocalQueue', z.object({ spec: z.object({ clusterQueue: name, stopPolicy }) })],
  ['Cohort', z.object({ spec: some({ ...shares, parentName: z.string().nullish() }) })],
  ['ResourceFlavor', z.object({})],
  ['WorkloadPriorityClass', z.object({ value: z.int() })],
  ['PriorityClass', z.object({ value: z.int() })],
  ['Namespace', z.object({})],
]);

export const configurationSchema = z.object({
  fairSharing: z
    .object({
      enable: z.boolean().optional(),
      preemptionStrategies: z.array(z.enum(FAIR_STRATEGIES)).nullish(),
    })
    .nullish(),
  resources: z
    .object({ excludeResourcePrefixes: z.array(name).nullish(), quotaCheckStrategy: z.string().nullish() })
    .nullish(),
});
