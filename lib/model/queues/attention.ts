import { z } from 'zod';
import { noticeSchema, timeSchema } from '../common/schemas';

/** Most urgent first. */
export const CONCERNS = [
  'schedulingHalted',
  'queueInactive',
  'stopUnauthorized',
  'timedQuotaOverdue',
  'scheduleFailing',
  'stalled',
  'finishedWorkHolds',
  'evictionStuck',
  'leftover',
  'queueMissing',
  'neverFits',
  'schedulerRefused',
  'checkStuck',
  'ledgerFailing',
  'budgetPassed',
  'budgetAtRisk',
  'timedQuotaLeft',
  'quotaBeyondNodes',
  'heldLong',
  'nodesUncovered',
  'queueWarning',
] as const;
export type ConcernCode = (typeof CONCERNS)[number];

export const concernSchema = noticeSchema.extend({
  code: z.enum(CONCERNS),
  title: z.string().describe('A word or two, such as "Close stalled"'),
  cluster: z.string(),
  queue: z.string().describe('The id of the queue that it is about, which may not exist. Empty for none'),
  link: z.string().optional().describe('The path of the page that tells more'),
  since: timeSchema.optional(),
  stop: z.string().optional().describe('Where the cause is a stop: its name'),
  workloads: z
    .record(z.string(), z.string())
    .optional()
    .describe('Where the cause is work: the parameters of /api/v1/workloads that list it'),
});
export type Concern = z.infer<typeof concernSchema>;

export const attentionSchema = z.object({
  concerns: z.array(concernSchema).describe('The most urgent hundred'),
  total: z.int(),
  complete: z.boolean().describe('False while a source is not live, when an empty list proves nothing'),
});
export type Attention = z.infer<typeof attentionSchema>;
