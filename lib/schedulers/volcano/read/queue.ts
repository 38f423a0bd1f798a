import { z } from 'zod';
import { amounts, conditions, flag, names, number, shape, text, toCondition } from '@/lib/kube/lenient';
import { ownsField } from '@/lib/kube/metadata';
import type { KubeObject } from '@/lib/kube/types';
import { parseAmounts } from '@/lib/model/common/quantity';
import { queueId } from '@/lib/model/queues/queue-id';
import { queueMetadata, settingsOf } from '@/lib/schedulers/shared/read';
import {
  CLOSED_BY_PARENT,
  DEFAULT_QUEUE,
  NAMESPACE_QUEUE_PREFIX,
  QUEUE_PREFIX,
  STATE_MANAGER,
} from '../resources';
import type { VolcanoQueue } from '../types';

const nodeGroups = shape({
  requiredDuringSchedulingIgnoredDuringExecution: names,
  preferredDuringSchedulingIgnoredDuringExecution: names,
}).transform((groups) => ({
  required: groups.requiredDuringSchedulingIgnoredDuringExecution.join(', '),
  preferred: groups.preferredDuringSchedulingIgnoredDuringExecution.join(', '),
}));

const queueSchema = shape({
  spec: shape({
    parent: text,
    weight: number,
    priority: number,
    reclaimable: flag,
    capability: amounts,
    deserved: amounts,
    guarantee: shape({ resource: amounts }),
    affinity: shape({ nodeGroupAffinity: nodeGroups, nodeGroupAntiAffinity: nodeGroups }),
    allowedNamespaces: names,
  }),
  status: shape({ state: text, allocated: z.unknown().optional(), conditions }),
});

export function isShut(phase: string | undefined): boolean {
  return phase === 'Closing' || phase === 'Closed';
}

/** A NamespaceQueue names another of its namespace by the bare name, and a Queue as `cluster/NAME`. */
function parentNamed(reference: string | undefined, namespace: string | undefined): string | undefined {
  if (!namespace) return reference ? queueId({ prefix: QUEUE_PREFIX, name: reference }) : undefined;
  const name = reference ? /^cluster\/(.+)$/.exec(reference)?.[1] : DEFAULT_QUEUE;
  return name
    ? queueId({ prefix: QUEUE_PREFIX, name })
    : queueId({ prefix: NAMESPACE_QUEUE_PREFIX, namespace, name: reference ?? '' });
}

export function readQueue(object: KubeObject): VolcanoQueue {
  const { metadata } = object;
  const { namespace } = metadata;
  const { spec, status } = queueSchema.parse(object);
  const { nodeGroupAffinity: wanted, nodeGroupAntiAffinity: avoided } = spec.affinity;
  // A NamespaceQueue's state is another controller's, and takes no Command.
  const stateEntries = (namespace ? [] : (metadata.managedFields ?? []))
    .map((entry, index) => ({ ...entry, manager: entry.manager ?? 'unknown', index }))
    .filter((entry) => ownsField(entry, ['status', 'state']));
  const failing = ['Authorized', 'Ready']
    .map((wantedType) => status.conditions.find(({ type }) => type === wantedType))
    .find((condition) => condition && condition.status !== 'True');
  return {
    ...queueMetadata(namespace ? NAMESPACE_QUEUE_PREFIX : QUEUE_PREFIX, metadata),
    kind: namespace ? 'NamespaceQueue' : 'Queue',
    parent: parentNamed(spec.parent, namespace),
    feedsParent: false,
    cohort: undefined,
    own: { closed: isShut(status.state), stop: 'none' },
    conditions: status.conditions.map(toCondition),
    settings: settingsOf({
      Parent: spec.parent,
      Weight: spec.weight,
      Priority: spec.priority,
      Reclaimable: spec.reclaimable,
      'Node groups': wanted.required,
      'Preferred node groups': wanted.preferred,
      'Forbidden node groups': avoided.required,
      'Avoided node groups': avoided.preferred,
      // Not their names, which a tenant of one of them would see.
      'Namespaces that may attach': spec.allowedNamespaces.includes('*')
        ? 'all'
        : spec.allowedNamespaces.length || undefined,
    }),
    phase: status.state || undefined,
    phaseSince: stateEntries.find(({ manager }) => manager === STATE_MANAGER)?.time,
    // Opening sets the annotation to "false" and never removes it.
    closedByParent: metadata.annotations?.[CLOSED_BY_PARENT] === 'true',
    stateOwners: stateEntries
      .filter(({ manager }) => manager !== STATE_MANAGER)
      .map(({ manager, index }) => ({ manager, index })),
    notReady: failing && (failing.message || failing.reason || `${failing.type} is ${failing.status}`),
    weight: Math.max(1, spec.weight ?? 1),
    reclaimable: spec.reclaimable ?? true,
    capability: spec.capability,
    deserved: spec.deserved,
    guarantee: spec.guarantee.resource,
    allocated: status.allocated === undefined ? undefined : parseAmounts(status.allocated),
  };
}
