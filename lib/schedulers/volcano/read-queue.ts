import { z } from 'zod';
import { amounts, flag, number, shape, text } from '@/lib/kube/lenient';
import { ownsField } from '@/lib/kube/metadata';
import type { KubeObject } from '@/lib/kube/types';
import { parseAmounts } from '@/lib/model/quantity';
import { queueId } from '@/lib/model/queue-id';
import { queueMetadata, settingsOf } from '../shared/read';
import { CLOSED_BY_PARENT, QUEUE_PREFIX, STATE_MANAGER } from './resources';
import type { VolcanoQueue } from './types';

const queueSchema = shape({
  spec: shape({
    parent: text,
    weight: number,
    priority: number,
    reclaimable: flag,
    capability: amounts,
    deserved: amounts,
    guarantee: shape({ resource: amounts }),
  }),
  status: shape({ state: text, allocated: z.unknown().optional() }),
});

export function isShut(phase: string | undefined): boolean {
  return phase === 'Closing' || phase === 'Closed';
}

export function readQueue(object: KubeObject): VolcanoQueue {
  const { metadata } = object;
  const { spec, status } = queueSchema.parse(object);
  const stateEntries = (metadata.managedFields ?? [])
    .map((entry, index) => ({ ...entry, manager: entry.manager ?? 'unknown', index }))
    .filter((entry) => ownsField(entry, ['status', 'state']));
  return {
    ...queueMetadata(QUEUE_PREFIX, metadata),
    kind: 'Queue',
    parent: spec.parent ? queueId({ prefix: QUEUE_PREFIX, name: spec.parent }) : undefined,
    feedsParent: false,
    cohort: undefined,
    own: { closed: isShut(status.state), stop: 'none' },
    conditions: [],
    settings: settingsOf({
      Parent: spec.parent,
      Weight: spec.weight,
      Priority: spec.priority,
      Reclaimable: spec.reclaimable,
    }),
    phase: status.state || undefined,
    phaseSince: stateEntries.find(({ manager }) => manager === STATE_MANAGER)?.time,
    // Opening sets the annotation to "false" and never removes it.
    closedByParent: metadata.annotations?.[CLOSED_BY_PARENT] === 'true',
    stateOwners: stateEntries
      .filter(({ manager }) => manager !== STATE_MANAGER)
      .map(({ manager, index }) => ({ manager, index })),
    capability: spec.capability,
    deserved: spec.deserved,
    guarantee: spec.guarantee.resource,
    allocated: status.allocated === undefined ? undefined : parseAmounts(status.allocated),
  };
}
