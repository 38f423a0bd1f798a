import { type Crd, defineCrd, schema, type Schema } from '../support/crds';
import { COMMANDS, JOBS, NAMESPACE_QUEUES, POD_GROUPS, QUEUES } from './kinds';
import type { VolcanoRelease } from './releases';

const { string, integer, boolean, time, object, list, oneOf } = schema;
const resources = schema.map(schema.quantity);

function integers(...names: string[]): Record<string, Schema> {
  return Object.fromEntries(names.map((name) => [name, integer]));
}

const nodeGroups = object({
  requiredDuringSchedulingIgnoredDuringExecution: list(string),
  preferredDuringSchedulingIgnoredDuringExecution: list(string),
});
const OLDEST_QUEUE = {
  spec: { weight: integer, reclaimable: boolean, capability: resources },
  status: { state: string, ...integers('pending', 'inqueue', 'running', 'unknown') },
};
const QUEUE_1_7 = {
  spec: { ...OLDEST_QUEUE.spec, guarantee: object({ resource: resources }) },
  status: { ...OLDEST_QUEUE.status, completed: integer, allocated: resources },
};
const CURRENT_QUEUE = {
  spec: {
    ...QUEUE_1_7.spec,
    weight: { ...integer, default: 1 },
    deserved: resources,
    parent: string,
    priority: integer,
    affinity: object({ nodeGroupAffinity: nodeGroups, nodeGroupAntiAffinity: nodeGroups }),
    dequeueStrategy: { ...oneOf('fifo', 'traverse'), default: 'traverse' },
  },
  status: { ...QUEUE_1_7.status, state: oneOf('Open', 'Closed', 'Closing', 'Unknown') },
};
const QUEUE_FIELDS = { 'v1.3.0': OLDEST_QUEUE, 'v1.7.0': QUEUE_1_7, 'v1.16.0-alpha.1': CURRENT_QUEUE };

function queueCrd(release: VolcanoRelease): Crd {
  const { spec, status } = QUEUE_FIELDS[release];
  return defineCrd({
    resource: QUEUES,
    kind: 'Queue',
    namespaced: false,
    shortNames: ['q'],
    fields: { spec: object(spec), status: object(status) },
    columns: { State: '.status.state', Parent: '.spec.parent' },
  });
}

function podGroupCrd(queue: Schema): Crd {
  const condition = object({
    type: string,
    status: string,
    reason: string,
    message: string,
    transitionID: string,
    lastTransitionTime: time,
  });
  const crd = defineCrd({
    resource: POD_GROUPS,
    kind: 'PodGroup',
    namespaced: true,
    shortNames: ['pg'],
    fields: {
      spec: object({ queue, minMember: integer, minResources: resources, priorityClassName: string }),
      status: object({
        phase: string,
        conditions: list(condition),
        ...integers('running', 'succeeded', 'failed'),
      }),
    },
    columns: { Status: '.status.phase', Queue: '.spec.queue' },
  });
  // A PodGroup's status is an ordinary field.
  for (const version of crd.spec.versions) delete version.subresources;
  return crd;
}

function jobCrd(release: VolcanoRelease, queue: Schema): Crd {
  const policies = list(object({ event: string, events: list(string), action: string }));
  return defineCrd({
    resource: JOBS,
    kind: 'Job',
    namespaced: true,
    shortNames: ['vcjob', 'vj'],
    fields: {
      spec: object({
        queue,
        schedulerName: string,
        priorityClassName: string,
        policies,
        tasks: list(object({ name: string, replicas: integer, policies, template: schema.anything })),
        ...integers('minAvailable', 'maxRetry', 'ttlSecondsAfterFinished'),
      }),
      status: object({
        state: object({ phase: string, reason: string, message: string, lastTransitionTime: time }),
        ...(release !== 'v1.3.0' && {
          conditions: list(object({ status: string, lastTransitionTime: time }, ['status'])),
        }),
        ...integers('minAvailable', 'pending', 'running', 'succeeded', 'failed', 'terminating'),
        ...integers('retryCount', 'version'),
      }),
    },
    columns: { Status: '.status.state.phase', Queue: '.spec.queue' },
  });
}

const COMMAND_CRD = defineCrd({
  resource: COMMANDS,
  kind: 'Command',
  namespaced: true,
  fields: {
    action: string,
    reason: string,
    message: string,
    target: object(
      {
        apiVersion: string,
        kind: string,
        name: string,
        uid: string,
        controller: boolean,
        blockOwnerDeletion: boolean,
      },
      ['apiVersion', 'kind', 'name', 'uid'],
    ),
  },
});

/** From Volcano 1.16.0, which no stand-in plays. Tests write its status themselves. */
export const NAMESPACE_QUEUE_CRD = defineCrd({
  resource: NAMESPACE_QUEUES,
  kind: 'NamespaceQueue',
  namespaced: true,
  shortNames: ['nq'],
  fields: {
    spec: object({ parent: string, capability: resources, deserved: resources }),
    status: object({ state: string, allocated: resources, conditions: list(schema.anything) }),
  },
});

export function volcanoCrds(release: VolcanoRelease): Crd[] {
  const queue = release === 'v1.16.0-alpha.1' ? { ...string, default: 'default' } : string;
  return [queueCrd(release), podGroupCrd(queue), jobCrd(release, queue), COMMAND_CRD];
}
