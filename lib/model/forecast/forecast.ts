import { z } from 'zod';
import { amountsSchema, timeSchema } from '../common/schemas';

export const DECLINE_CODES = [
  'neverFits',
  'stopped',
  'waitsForCheck',
  'waitsForNodes',
  'blocked',
  'behindServices',
  'tooLittleHistory',
  'noLedger',
  'unavailable',
] as const;

export const declinedSchema = z.object({
  declined: z.object({ code: z.enum(DECLINE_CODES), message: z.string().describe('One sentence') }),
});
export type Declined = z.infer<typeof declinedSchema>;

const timeRangeSchema = z.object({
  earliest: timeSchema.describe('The 10th percentile'),
  likely: timeSchema.describe('The median'),
  latest: timeSchema.describe('The 90th percentile'),
});
export type TimeRange = z.infer<typeof timeRangeSchema>;

const estimateSchema = timeRangeSchema.extend({
  method: z
    .enum(['replay', 'pastWaits'])
    .describe("`pastWaits`: the range of similar jobs' waits, where admission cannot be replayed"),
  behind: z
    .object({ running: z.int(), waiting: z.int() })
    .optional()
    .describe('How many present workloads of its queue, or else of its cohort, end and start before it'),
  madeAt: timeSchema,
});
export type Estimate = z.infer<typeof estimateSchema>;

export const forecastSchema = z
  .union([estimateSchema, declinedSchema])
  .describe('When it will be admitted. Its pods may start later');
export type Forecast = z.infer<typeof forecastSchema>;

export const forecastScoreSchema = z.object({
  starts: z
    .int()
    .describe('Recent admissions for which a forecast had been kept, and waits that have outlasted theirs'),
  withinRange: z.int().describe('Four in five should be'),
  earlier: z.int(),
  later: z.int(),
  since: timeSchema.optional().describe('The oldest of them'),
});
export type ForecastScore = z.infer<typeof forecastScoreSchema>;

const rangeOf = <Value extends z.ZodType>(
  value: Value,
): z.ZodObject<Record<'low' | 'likely' | 'high', Value>> =>
  z.object({ low: value, likely: value, high: value });

/** What the replay expects of queues that are to be stopped. */
export const outlookSchema = z.object({
  emptyAt: z
    .union([timeRangeSchema, declinedSchema])
    .optional()
    .describe('When their last work that can run will have ended. Absent if they have none'),
  atDrain: z
    .union([
      z.object({
        at: timeSchema,
        workloads: rangeOf(z.int()).describe('Those that will still hold quota'),
        lostHours: rangeOf(amountsSchema).describe('What they will have held since their admission'),
      }),
      declinedSchema,
    ])
    .optional(),
});
export type Outlook = z.infer<typeof outlookSchema>;
