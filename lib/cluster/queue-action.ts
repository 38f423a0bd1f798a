// The QueueAction custom resource: one ActionRecord, split into what was asked (spec) and what came of it (status).

import type { z } from 'zod';
import { type AddOn, customResourceDefinition, SLUICE_API } from '@/lib/kube/custom-resource';
import { apiVersionOf, type KubeObject, type Resource } from '@/lib/kube/types';
import { type ActionRecord, actionRecordSchema } from '@/lib/model/actions/action-record';

export const QUEUE_ACTIONS_RESOURCE: Resource = { ...SLUICE_API, plural: 'queueactions' };

const STATUS_FIELDS = {
  phase: true,
  steps: true,
  message: true,
  code: true,
  finishedAt: true,
  endedAt: true,
  endedBy: true,
  stoppedWork: true,
  restoredAt: true,
  stamp: true,
  queueVersion: true,
  expiresAt: true,
  progress: true,
  stopRequestedBy: true,
} as const;

const statusSchema = actionRecordSchema.pick(STATUS_FIELDS);
const specSchema = actionRecordSchema.omit({ name: true, ...STATUS_FIELDS });

export type RecordSpec = z.infer<typeof specSchema>;
export type RecordStatus = z.infer<typeof statusSchema>;

export function toQueueAction(record: ActionRecord): object {
  return {
    apiVersion: apiVersionOf(SLUICE_API),
    kind: 'QueueAction',
    metadata: { name: record.name },
    spec: specSchema.parse(record),
    status: statusSchema.parse(record),
  };
}

/** Undefined for an object that this release cannot read. */
export function fromQueueAction({
  metadata,
  spec,
  status,
}: KubeObject<object, object>): ActionRecord | undefined {
  return actionRecordSchema.safeParse({ ...spec, ...status, name: metadata.name }).data;
}

export function queueActionDefinition(): AddOn {
  return customResourceDefinition({
    kind: 'QueueAction',
    plural: QUEUE_ACTIONS_RESOURCE.plural,
    description: 'The record of one action on a queue or on workloads. Only Sluice writes it.',
    spec: specSchema,
    status: statusSchema,
    columns: {
      Queue: '.spec.queue',
      Action: '.spec.action',
      User: '.spec.user',
      Phase: '.status.phase',
      Reason: '.spec.reason',
    },
  });
}
