// The schema of the QueueStop custom resource. The API server enforces its rules, so nonsense fails at apply time.

import { z } from 'zod';
import { type AddOn, customResourceDefinition, SLUICE_API } from '@/lib/kube/custom-resource';
import type { Resource } from '@/lib/kube/types';
import { LIMITS } from '@/lib/model/common/limits';
import { switchesSchema, timeSchema } from '@/lib/model/common/schemas';
import { STOP_PHASES, STOP_RESULTS } from '@/lib/model/stops/vocabulary';
import { CONSENTS } from '@/lib/model/vocabulary';
import { ID_FORMS, SCHEDULERS } from '@/lib/schedulers';

export const QUEUE_STOPS_RESOURCE: Resource = { ...SLUICE_API, plural: 'queuestops' };

const NAME = '[a-z0-9]([-.a-z0-9]*[a-z0-9])?';
const NAMESPACE = '[a-z0-9]([-a-z0-9]*[a-z0-9])?';
const ID_PATTERN = ID_FORMS.map((form) => form.replace('NAMESPACE', NAMESPACE).replace('NAME', NAME)).join(
  '|',
);

/** Each way to write a kind in a selector, with the first part of its ids. */
export const SELECTOR_KINDS = new Map(
  SCHEDULERS.flatMap(({ stopTraits }) => Object.entries(stopTraits.prefixes)).flatMap(([kind, prefix]) => [
    [kind, prefix],
    [prefix, prefix],
  ]),
);
const NAMESPACED_KINDS = [...SELECTOR_KINDS]
  .filter(([, prefix]) => SCHEDULERS.some(({ idForms }) => idForms[prefix]?.namespaced))
  .map(([kind]) => kind);

/** Message to CEL expression. */
export function rules(byMessage: Record<string, string>): Record<string, unknown> {
  return {
    'x-kubernetes-validations': Object.entries(byMessage).map(([message, rule]) => ({ rule, message })),
  };
}

function fixed(field: string): [string, string] {
  return [
    `${field} cannot be edited; only the times can`,
    `has(self.${field}) ? has(oldSelf.${field}) && self.${field} == oldSelf.${field} : !has(oldSelf.${field})`,
  ];
}

function inOrder(earlier: string, later: string): [string, string] {
  return [
    `${later} must be after ${earlier}`,
    `!has(self.${earlier}) || !has(self.${later}) || self.${earlier} < self.${later}`,
  ];
}

// The API server's `date-time` lets through times that cannot be read, such as one with a decimal comma. A start
// that cannot be read would count as past.
const instantSchema = timeSchema
  .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/)
  .meta({ format: 'date-time' });

const selectorSchema = z
  .object({
    kinds: z
      .array(z.enum([...SELECTOR_KINDS.keys()]))
      .min(1)
      .max(10),
    namespaces: z
      .array(
        z
          .string()
          .max(63)
          .regex(new RegExp(`^${NAMESPACE}$`)),
      )
      .min(1)
      .max(LIMITS.batchQueues)
      .optional(),
    labels: z.record(z.string(), z.string().max(63)).meta({ maxProperties: 64 }).optional(),
  })
  .meta({
    description: 'Queues of these kinds that have all the labels, those made later too.',
    ...rules({
      'a selector needs at least one label or namespace':
        'has(self.namespaces) || (has(self.labels) && size(self.labels) > 0)',
      [`namespaces apply to ${NAMESPACED_KINDS[0]} only; use a second stop for the other kinds`]: `!has(self.namespaces) || self.kinds.all(kind, kind in ${JSON.stringify(NAMESPACED_KINDS)})`,
    }),
  });

export const NEEDS_QUEUES = { 'name queues, or give a selector': 'has(self.queues) || has(self.selector)' };

export const stopSpecSchema = z
  .object({
    queues: z
      .array(
        z
          .string()
          .max(340)
          .meta(
            rules({ [`a queue id is one of ${ID_FORMS.join(', ')}`]: `self.matches('^(${ID_PATTERN})$')` }),
          ),
      )
      .min(1)
      .max(LIMITS.batchQueues)
      .optional()
      .describe(`Queue ids: ${ID_FORMS.join(', ')}.`),
    selector: selectorSchema.optional(),
    action: z.enum(['Hold', 'Close', 'Drain']),
    reason: z.string().meta({
      minLength: 1,
      maxLength: LIMITS.reasonLength,
      description: 'Shown to the tenants of the queues.',
    }),
    start: instantSchema.optional().describe('Such as 2027-03-06T18:00:00+01:00. The default is at once.'),
    drainAt: instantSchema.optional().describe('When a Hold turns into a Drain.'),
    end: instantSchema.optional().describe('Without it, the stop lasts until it is deleted.'),
    then: z
      .enum(['Restore', 'Delete'])
      .default('Restore')
      .describe('Delete removes each queue once it is empty.'),
    consent: z
      .array(z.enum(CONSENTS))
      .max(10)
      .optional()
      .describe('Further harm that a drain does only when asked to.'),
    uids: z
      .record(z.string(), z.string().max(100))
      .meta({ maxProperties: LIMITS.batchQueues })
      .optional()
      .describe('Queue id to UID. A newer queue of the same name is then left alone.'),
  })
  .meta(
    rules({
      ...NEEDS_QUEUES,
      'drainAt needs action Hold': "!has(self.drainAt) || self.action == 'Hold'",
      'then: Delete needs action Close': "self.then != 'Delete' || self.action == 'Close'",
      'then: Delete needs named queues, and no selector': "self.then != 'Delete' || !has(self.selector)",
      'then: Delete takes no end; delete the stop to cancel it': "self.then != 'Delete' || !has(self.end)",
      'start cannot be edited in or out; it can only be moved': 'has(self.start) == has(oldSelf.start)',
      ...Object.fromEntries([
        inOrder('start', 'end'),
        inOrder('start', 'drainAt'),
        inOrder('drainAt', 'end'),
        ...['queues', 'selector', 'action', 'reason', 'then', 'consent', 'uids'].map(fixed),
      ]),
    }),
  );
export type StopSpec = z.infer<typeof stopSpecSchema>;

const memorySchema = z.object({
  before: switchesSchema.describe('What the queue goes back to'),
  imposed: switchesSchema.describe('The most that the stops may have set'),
  revision: z.int().describe('Overlapping stops each keep a copy, and the highest counts'),
});
export type StopMemory = z.infer<typeof memorySchema>;

const entrySchema = z.object({
  id: z.string(),
  uid: z.string().optional(),
  result: z.enum(STOP_RESULTS),
  message: z.string().optional(),
  memory: memorySchema
    .optional()
    .describe('Written before the queue is changed, and kept until it is put back'),
});
export type StopEntry = z.infer<typeof entrySchema>;

/** The condition that says whether the person behind a stop still has the rights for it. */
export const AUTHORIZED = 'Authorized';

const stopConditionSchema = z.object({
  type: z.string(),
  status: z.enum(['True', 'False', 'Unknown']),
  reason: z.string(),
  message: z.string(),
  lastTransitionTime: timeSchema,
  observedGeneration: z.int().optional(),
});
export type StopCondition = z.infer<typeof stopConditionSchema>;

export const stopStatusSchema = z.object({
  phase: z.enum(STOP_PHASES).optional(),
  observedGeneration: z.int().optional(),
  stopped: z.string().optional().describe('Of its queues, how many the stop is in effect on'),
  endedAt: timeSchema.optional(),
  conditions: z.array(stopConditionSchema).optional(),
  queues: z.array(entrySchema).optional(),
});
export type StopStatus = z.infer<typeof stopStatusSchema>;

export function queueStopDefinition(): AddOn {
  const ready = '.status.conditions[?(@.type=="Ready")]';
  return customResourceDefinition({
    kind: 'QueueStop',
    plural: QUEUE_STOPS_RESOURCE.plural,
    description: 'Holds, closes or drains queues, now or in a window, and then puts them back as they were.',
    spec: stopSpecSchema,
    status: stopStatusSchema,
    declarative: true,
    whole: rules({
      'start cannot be edited once the stop has begun':
        "!has(oldSelf.status) || !has(oldSelf.status.phase) || oldSelf.status.phase == 'Scheduled' || !has(self.spec.start) || !has(oldSelf.spec.start) || self.spec.start == oldSelf.spec.start",
    }),
    columns: {
      Action: '.spec.action',
      Phase: '.status.phase',
      Ready: `${ready}.status`,
      Queues: '.status.stopped',
      Start: '.spec.start',
      End: '.spec.end',
      Reason: '.spec.reason',
    },
    wideColumns: { 'Drain at': '.spec.drainAt', Then: '.spec.then', Message: `${ready}.message` },
  });
}
