// A queue's spec as a flat list of values, which is how changes are compared, recorded and put back.

import { z } from 'zod';
import { timeSchema } from '../common/schemas';

const placeSchema = z.object({
  field: z.string().describe('A figure such as `nominal`, or a setting such as `cohort`'),
  flavor: z.string().optional(),
  resource: z.string().optional().describe('Of a figure'),
});
export type Place = z.infer<typeof placeSchema>;

const valueSchema = z.union([z.number(), z.string(), z.null()]).describe('`null` where it is not set');
export type Value = z.infer<typeof valueSchema>;

export const termSchema = placeSchema.extend({ value: valueSchema });
export type Term = z.infer<typeof termSchema>;

export const differenceSchema = placeSchema.extend({
  queue: z.string().describe('The id of a queue, or `cohort:NAME`'),
  from: valueSchema,
  to: valueSchema,
});
export type Difference = z.infer<typeof differenceSchema>;

/** One value that is to be put back. It is stored in an annotation of its queue. */
export const timedChangeSchema = differenceSchema.omit({ queue: true }).extend({
  until: timeSchema,
  by: z.string().optional(),
  reason: z.string().optional(),
});
export type TimedChange = z.infer<typeof timedChangeSchema>;

export const timedQuotaListSchema = z.object({
  changes: z.array(timedChangeSchema.extend({ cluster: z.string(), queue: z.string() })),
});
export type TimedQuotaList = z.infer<typeof timedQuotaListSchema>;

/** What a QueueAction keeps of a change of quota. A CRD has no type for "a number or text", so values are JSON. */
export const quotaRecordSchema = z.object({
  summary: z.string(),
  queues: z.array(z.string()),
  changes: z.array(
    placeSchema.extend({
      queue: z.string(),
      uid: z.string().optional(),
      from: z.string().describe('As JSON'),
      to: z.string().describe('As JSON'),
    }),
  ),
  until: timeSchema.optional(),
  left: z.array(z.string()).optional().describe('What was not put back, and why'),
});
export type QuotaRecord = z.infer<typeof quotaRecordSchema>;
