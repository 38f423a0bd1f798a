import { z } from 'zod';
import { anyOf } from '../common/input';
import { timeSchema } from '../common/schemas';
import { NONE, WORK_STATES } from '../vocabulary';
import { coverageSchema, periodQuerySchema } from './ledger';

export { NONE };

export const usageFilterSchema = periodQuerySchema.extend({
  flavor: anyOf(z.string()),
  user: anyOf(z.string()).describe(`\`${NONE}\` selects the work that has none`),
  label: anyOf(z.string()).describe('`key=value`, `key!=value`, `key` or `!key`; all must hold'),
});
export type UsageFilter = z.infer<typeof usageFilterSchema>;

export const usageQuerySchema = usageFilterSchema.extend({
  by: z
    .string()
    .max(400)
    .transform((by) => by.replace(/^[^:]*/, (word) => word.toLowerCase()))
    .pipe(
      z
        .string()
        .regex(
          /^(queue|namespace|flavor|user|day|cluster|label:[^\s,=!]+)$/,
          'must be queue, namespace, flavor, user, day, cluster or label:KEY',
        ),
    )
    .default('queue'),
  daily: z.stringbool().optional().describe('Adds the hours of each day to the total and the largest rows'),
});
export type UsageQuery = z.infer<typeof usageQuerySchema>;

const usageFiguresSchema = z.object({
  hours: z.number().describe('The amount held, in base units, times the hours for which it was held'),
  borrowedHours: z
    .number()
    .nullable()
    .describe("The part beyond its queue's own quota, charged to the work admitted last. `null` when hidden"),
  lostHours: z.number().describe('What work preempted in the period had held since its admission'),
  quotaHours: z
    .number()
    .optional()
    .describe("The queues' own quota times the hours. Only where the row has all the work that could use it"),
  jobs: z.int().describe('Those that held the resource in the period'),
  waitSeconds: z
    .object({ p50: z.number().nullable(), p90: z.number().nullable() })
    .describe('Of the waits that ended in an admission within the period. `null` without any'),
  cost: z.number().optional().describe('With a price for the resource. It leaves out `unpricedHours`'),
  unpricedHours: z.number().optional().describe('In flavors that have no price'),
  daily: z.array(z.number()).optional().describe('Hours on each of `days`'),
});
export type UsageFigures = z.infer<typeof usageFiguresSchema>;

export const usageRowSchema = usageFiguresSchema.extend({
  key: z
    .string()
    .nullable()
    .describe('For `queue`, the id of the one that granted the quota. `null` for the work that has none'),
});
export type UsageRow = z.infer<typeof usageRowSchema>;

export const usageSchema = coverageSchema.extend({
  by: z.string(),
  rows: z.array(usageRowSchema).describe('The most hours first. Days are in their order'),
  total: usageFiguresSchema,
  days: z.array(z.string()).optional().describe('With `daily`: the days in `timeZone`, such as 2027-01-05'),
  currency: z.string().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

export const pastJobSchema = z.object({
  uid: z.string().describe("The workload's"),
  cluster: z.string(),
  namespace: z.string(),
  kind: z.string(),
  name: z.string().describe('Of the job as its user knows it'),
  queue: z.string().describe('The id that it was submitted to'),
  grantedBy: z.string().optional().describe('The id of the queue that granted its quota, if not `queue`'),
  user: z.string().optional(),
});
export type PastJob = z.infer<typeof pastJobSchema>;

export const usageJobsSchema = coverageSchema.extend({
  jobs: z
    .array(
      pastJobSchema.extend({
        hours: z.number(),
        state: z.enum(WORK_STATES),
        detail: z.string().optional().describe('`Deleted` for work that was deleted before it ended'),
        createdAt: timeSchema,
        deletedAt: timeSchema.optional(),
        estimated: z
          .boolean()
          .optional()
          .describe('Its start or end fell in a gap, and the cluster no longer tells'),
      }),
    )
    .describe('The workloads with the most hours'),
  total: z.int().describe('How many jobs held the resource'),
});
export type UsageJobs = z.infer<typeof usageJobsSchema>;
