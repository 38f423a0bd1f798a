import { type Crd, defineCrd, schema, type Schema } from '../support/crds';
import type { KueueApi } from './objects';

const { anything, boolean, integer, list, map, object, oneOf, quantity, string, time } = schema;

const withDefault = (field: Schema, value: unknown): Schema => ({ ...field, default: value });
const withRule = (field: Schema, rule: string, message: string): Schema => ({
  ...field,
  'x-kubernetes-validations': [{ rule, message }],
});

const conditions = list(
  object(
    {
      type: string,
      status: oneOf('True', 'False', 'Unknown'),
      reason: string,
      message: string,
      lastTransitionTime: time,
      observedGeneration: integer,
    },
    ['type', 'status', 'reason', 'message', 'lastTransitionTime'],
  ),
);
const stopPolicy = withDefault(oneOf('None', 'Hold', 'HoldAndDrain'), 'None');
const fairSharing = object({ weight: quantity });
const counters = { pendingWorkloads: integer, reservingWorkloads: integer, admittedWorkloads: integer };

const quota = object(
  { name: string, nominalQuota: quantity, borrowingLimit: quantity, lendingLimit: quantity },
  ['name', 'nominalQuota'],
);
const resourceGroups = list(
  object(
    {
      coveredResources: list(string),
      flavors: list(object({ name: string, resources: list(quota) }, ['name', 'resources'])),
    },
    ['coveredResources', 'flavors'],
  ),
);

function usage(amounts: Record<string, Schema>): Schema {
  return list(object({ name: string, resources: list(object({ name: string, ...amounts })) }));
}

function clusterQueueCrd(api: KueueApi): Crd {
  const used = usage({ total: quantity, borrowed: quantity });
  const spec = object({
    [api.cohortField]: string,
    ...(api.version === 'v1beta1' && { admissionChecks: list(string) }),
    admissionChecksStrategy: object({
      admissionChecks: list(object({ name: string, onFlavors: list(string) }, ['name'])),
    }),
    resourceGroups,
    namespaceSelector: object({
      matchLabels: map(string),
      matchExpressions: list(
        object({ key: string, operator: string, values: list(string) }, ['key', 'operator']),
      ),
    }),
    queueingStrategy: withDefault(oneOf('StrictFIFO', 'BestEffortFIFO'), 'BestEffortFIFO'),
    preemption: withDefault(
      object({
        withinClusterQueue: withDefault(
          oneOf('Never', 'LowerPriority', 'LowerOrNewerEqualPriority'),
          'Never',
        ),
        reclaimWithinCohort: withDefault(oneOf('Never', 'LowerPriority', 'Any'), 'Never'),
        borrowWithinCohort: anything,
      }),
      {},
    ),
    flavorFungibility: anything,
    admissionScope: anything,
    fairSharing,
    stopPolicy,
  });
  return defineCrd({
    resource: api.clusterQueues,
    kind: 'ClusterQueue',
    namespaced: false,
    shortNames: ['cq'],
    fields: {
      spec,
      status: object({
        conditions,
        ...counters,
        flavorsReservation: used,
        flavorsUsage: used,
        fairSharing: anything,
      }),
    },
    columns: { Cohort: `.spec.${api.cohortField}`, 'Pending Workloads': '.status.pendingWorkloads' },
  });
}

function localQueueCrd(api: KueueApi): Crd {
  const used = usage({ total: quantity });
  const clusterQueue = withRule({ ...string, maxLength: 253 }, 'self == oldSelf', 'field is immutable');
  return defineCrd({
    resource: api.localQueues,
    kind: 'LocalQueue',
    namespaced: true,
    shortNames: ['queue', 'queues', 'lq'],
    fields: {
      spec: object({ clusterQueue, stopPolicy, fairSharing }),
      status: object({
        conditions,
        ...counters,
        flavorsReservation: used,
        [api.localUsageField]: used,
        fairSharing: anything,
      }),
    },
    columns: {
      ClusterQueue: '.spec.clusterQueue',
      'Pending Workloads': '.status.pendingWorkloads',
      'Admitted Workloads': '.status.admittedWorkloads',
    },
  });
}

function workloadCrd(api: KueueApi): Crd {
  const requiredInV1beta1 = (...fields: string[]): string[] | undefined =>
    api.version === 'v1beta1' ? fields : undefined;
  const podSet = object(
    {
      name: withDefault(string, 'main'),
      count: withDefault(integer, 1),
      minCount: integer,
      template: anything,
      topologyRequest: anything,
    },
    ['template'],
  );
  const priorityClass: Record<string, Schema> =
    api.version === 'v1beta1'
      ? { priorityClassName: string, priorityClassSource: string }
      : {
          priorityClassRef: object({ group: string, kind: string, name: string }, ['group', 'kind', 'name']),
        };
  const assignment = object({
    name: string,
    count: integer,
    flavors: map(string),
    resourceUsage: map(quantity),
  });
  const check = object(
    {
      name: string,
      state: oneOf('Pending', 'Ready', 'Retry', 'Rejected'),
      message: string,
      lastTransitionTime: time,
    },
    ['name', 'state', 'message', 'lastTransitionTime'],
  );
  return defineCrd({
    resource: api.workloads,
    kind: 'Workload',
    namespaced: true,
    shortNames: ['kwl', 'kueueworkload'],
    fields: {
      spec: object(
        {
          podSets: { ...list(podSet), minItems: 1 },
          queueName: string,
          priority: integer,
          ...priorityClass,
          active: withDefault(boolean, true),
          maximumExecutionTimeSeconds: integer,
        },
        requiredInV1beta1('podSets'),
      ),
      status: object({
        conditions,
        admission: object(
          { clusterQueue: string, podSetAssignments: list(assignment) },
          requiredInV1beta1('clusterQueue', 'podSetAssignments'),
        ),
        admissionChecks: list(check),
        resourceRequests: list(object({ name: string, resources: map(quantity) })),
        reclaimablePods: list(object({ name: string, count: integer })),
        requeueState: object({ count: integer, requeueAt: time }),
        schedulingStats: object({
          evictions: list(object({ reason: string, underlyingCause: string, count: integer })),
        }),
        clusterName: string,
        nominatedClusterNames: list(string),
      }),
    },
    columns: {
      Queue: '.spec.queueName',
      'Reserved in': '.status.admission.clusterQueue',
      Admitted: ".status.conditions[?(@.type=='Admitted')].status",
      Finished: ".status.conditions[?(@.type=='Finished')].status",
    },
  });
}

/** Small CRDs, true to Kueue's in the fields that they have. */
export function kueueCrds(api: KueueApi): Crd[] {
  const clusterWide = { namespaced: false };
  return [
    clusterQueueCrd(api),
    localQueueCrd(api),
    workloadCrd(api),
    defineCrd({
      ...clusterWide,
      resource: api.flavors,
      kind: 'ResourceFlavor',
      shortNames: ['flavor', 'flavors', 'rf'],
      fields: {
        spec: object({
          nodeLabels: map(string),
          nodeTaints: list(anything),
          tolerations: list(anything),
          topologyName: string,
        }),
      },
    }),
    defineCrd({
      ...clusterWide,
      resource: api.cohorts,
      kind: 'Cohort',
      fields: {
        spec: object({ parentName: string, resourceGroups, fairSharing }),
        status: object({ fairSharing: anything }),
      },
    }),
    defineCrd({
      ...clusterWide,
      resource: api.admissionChecks,
      kind: 'AdmissionCheck',
      fields: {
        spec: object({ controllerName: string, parameters: anything }, ['controllerName']),
        status: object({ conditions }),
      },
    }),
    defineCrd({
      ...clusterWide,
      resource: api.priorityClasses,
      kind: 'WorkloadPriorityClass',
      fields: { value: integer, description: string },
      columns: { Value: '.value' },
    }),
  ];
}
