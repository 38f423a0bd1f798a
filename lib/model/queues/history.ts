import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { timeSchema } from '../common/schemas';
import { QUEUE_STATES } from '../vocabulary';

export const historyQuerySchema = z.object({
  cluster: z.string().optional().describe('Needed where Sluice shows several'),
  range: z
    .enum(['1h', '6h', '24h', '7d', '30d', '90d', '1y'])
    .default('1h')
    .describe('Beyond `6h` it needs the ledger'),
});
export type HistoryRange = z.infer<typeof historyQuerySchema>['range'];

const pointsSchema = z
  .array(z.number().nullable())
  .describe('The highest value in each step, oldest first. `null` where it is not known');

const axisSchema = z.object({
  from: timeSchema.describe('The start of the first step'),
  stepSeconds: z.number(),
});

const spanSchema = z.object({
  from: timeSchema,
  to: timeSchema.optional().describe('Absent while it lasts'),
});

export const queueHistorySchema = axisSchema.extend({
  recordedSince: timeSchema.nullable().describe('When the queue was first counted; `null` if not yet'),
  pending: pointsSchema,
  admitted: pointsSchema,
  quotaUse: pointsSchema.describe('Of its fullest quota, where 1 is all of its own share'),
  countsHidden: z
    .boolean()
    .describe('The counts cover namespaces that the viewer may not see, and are left out'),
  stops: z.array(spanSchema.extend({ state: z.enum(QUEUE_STATES) })).describe('When it was not open'),
  gaps: z.array(spanSchema).describe('When the cluster could not be read'),
});
export type QueueHistory = z.infer<typeof queueHistorySchema>;

export const sparklinesQuerySchema = z.object({
  cluster: z.string().optional().describe('Needed where Sluice shows several'),
  queues: z
    .string()
    .transform((ids) => ids.split(','))
    .pipe(z.array(z.string()).max(LIMITS.sparklinesPerRequest))
    .describe('Queue ids, joined by commas'),
});

export const sparklineSchema = axisSchema.extend({
  id: z.string(),
  pending: pointsSchema,
  admitted: pointsSchema,
});
export type Sparkline = z.infer<typeof sparklineSchema>;

export const sparklinesSchema = z.object({
  sparklines: z.array(sparklineSchema).describe('A queue that is missing or hidden has none'),
});
export type Sparklines = z.infer<typeof sparklinesSchema>;
