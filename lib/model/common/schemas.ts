import { z } from 'zod';
import { SOURCE_STATUSES, STOPS } from '../vocabulary';

export const timeSchema = z.string().meta({ format: 'date-time' });

export const amountsSchema = z
  .record(z.string(), z.number())
  .describe('Resource name to amount, in base units: cores, bytes, devices');

export const switchesSchema = z.object({ closed: z.boolean(), stop: z.enum(STOPS) });

export const countsSchema = z.object({
  pending: z.int(),
  reserved: z.int(),
  admitted: z.int(),
  suspended: z.int(),
});

export const noticeSchema = z.object({ code: z.string(), message: z.string() });
export type Notice = z.infer<typeof noticeSchema>;

export const objectNameSchema = z.object({
  kind: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
});
export type ObjectName = z.infer<typeof objectNameSchema>;

export const conditionSchema = z.object({
  type: z.string(),
  status: z.string(),
  reason: z.string().optional(),
  message: z.string().optional(),
  since: timeSchema.optional(),
});
export type Condition = z.infer<typeof conditionSchema>;

/** One scheduler in one cluster, and whether its data can be believed. */
export const sourceSchema = z.object({
  cluster: z.string(),
  scheduler: z.string(),
  title: z.string().describe("The scheduler's name as people write it"),
  status: z.enum(SOURCE_STATUSES),
  since: timeSchema.describe('For `stale`, the last moment at which the data was known to be right'),
  message: z.string().optional().describe('The cause and the next step, unless live'),
  namespaces: z
    .array(z.string())
    .optional()
    .describe('Set when only these are watched, the whole cluster being forbidden'),
  release: z
    .string()
    .optional()
    .describe('What can be told of the version, such as `v1beta2` or `1.12 or later`'),
  resources: z.array(z.object({ resource: z.string(), status: z.enum(SOURCE_STATUSES) })),
});
export type Source = z.infer<typeof sourceSchema>;

export const eventSchema = z.object({
  uid: z.string(),
  type: z.string(),
  reason: z.string(),
  message: z.string(),
  count: z.int(),
  at: timeSchema,
  from: z.string().optional(),
});
export type ClusterEvent = z.infer<typeof eventSchema>;

export const eventListSchema = z.object({ events: z.array(eventSchema) });
export type EventList = z.infer<typeof eventListSchema>;

export const manifestSchema = z.object({ yaml: z.string() });
export type Manifest = z.infer<typeof manifestSchema>;

export const stoppedBySchema = z.object({
  outside: z.boolean().describe('Sluice has no record of it. `by` is then a field manager, if known'),
  by: z.string().optional(),
  at: timeSchema.optional(),
  reason: z.string().optional(),
  until: timeSchema.optional().describe('When it opens by itself'),
});
