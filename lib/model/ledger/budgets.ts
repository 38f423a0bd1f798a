import { z } from 'zod';
import { noticeSchema, timeSchema } from '../common/schemas';
import { gapSchema } from './ledger';

export const BUDGET_STATUSES = ['passed', 'atRisk', 'unknown', 'ok'] as const;

/** One line of the budgets' file. It has either `queue` or `namespace`. */
export const budgetSchema = z.object({
  id: z.string().describe('Unique within the answer'),
  cluster: z.string().optional().describe('Otherwise all'),
  queue: z.string().optional().describe('Its id, or the name as written when no such queue is known'),
  namespace: z.string().optional(),
  resource: z.string().optional().describe('Set for a budget in hours. Otherwise it is money, in `currency`'),
  amount: z.number().describe('For one month. Hours are in base units, as in a usage report'),
  status: z
    .enum(BUDGET_STATUSES)
    .describe('`atRisk`: `projected` is above `amount`. `unknown`: `notices` has the cause'),
  used: z.number().nullable().describe('This month, until `evaluatedAt`. `null` when unknown'),
  projected: z
    .number()
    .nullable()
    .describe("By the month's end, at the pace so far. `null` until enough of the month is recorded"),
  passesAt: timeSchema.optional().describe('With `atRisk`: when that pace reaches `amount`'),
  gaps: z.array(gapSchema).describe('When Sluice was not recording this month, so `used` may be too low'),
  notices: z.array(noticeSchema).describe('Such as an unknown queue, or hours that have no price'),
});
export type Budget = z.infer<typeof budgetSchema>;

export const budgetsSchema = z.object({
  budgets: z.array(budgetSchema).describe('In the order of `status`, then of the file. Empty without a file'),
  month: z.string().describe('In `timeZone`, such as 2027-01'),
  timeZone: z.string(),
  from: timeSchema,
  to: timeSchema.describe('The start of the next month'),
  evaluatedAt: timeSchema.optional().describe('Absent until the first evaluation ends'),
  currency: z.string().optional(),
});
export type Budgets = z.infer<typeof budgetsSchema>;
