import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { amountsSchema, noticeSchema, timeSchema } from '../common/schemas';
import { coverageSchema, periodQuerySchema } from './ledger';
import { pastJobSchema } from './usage';

export const preemptionQuerySchema = periodQuerySchema.extend({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(LIMITS.pageSize),
});
export type PreemptionQuery = z.infer<typeof preemptionQuerySchema>;

export const preemptionSchema = z.object({
  at: timeSchema,
  estimated: z.boolean().optional().describe('It happened in a gap, at `at` or before'),
  victim: pastJobSchema,
  by: pastJobSchema
    .partial()
    .nullable()
    .describe(
      '`null` where the scheduler names none. Otherwise only what the viewer may see, which may be nothing',
    ),
  reason: z.string().describe('Such as `reclamation within the cohort`'),
  lostHours: z.number().nullable().describe('Of `resource`. `null` when its admission fell in a gap'),
  lost: amountsSchema.nullable().describe('The same, for each resource'),
});
export type Preemption = z.infer<typeof preemptionSchema>;

export const preemptionsSchema = coverageSchema.extend({
  preemptions: z.array(preemptionSchema).describe('The newest first, up to `limit`'),
  total: z.int(),
  lostHours: z.number().describe('Of all `total`, where known'),
  pairs: z
    .array(
      z.object({
        victim: z.string().describe('The id of the queue that lost'),
        by: z.string().nullable().describe('The id of the queue that gained. `null` where unknown or hidden'),
        count: z.int(),
        lostHours: z.number(),
      }),
    )
    .describe('All of `total`, queue by queue, the most hours first'),
  notices: z.array(noticeSchema).describe('What a scheduler does not tell'),
});
export type Preemptions = z.infer<typeof preemptionsSchema>;
