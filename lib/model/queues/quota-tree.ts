import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { noticeSchema, sourceSchema } from '../common/schemas';
import { QUEUE_STATES } from '../vocabulary';
import { fairSharingSchema, quotaSchema } from './queue';

export const quotaRowSchema = z.object({
  depth: z
    .int()
    .describe('0 for the top of a tree. A row lies under the nearest earlier one that is less deep'),
  kind: z.string().describe('`Cohort`, or the kind of a queue'),
  name: z.string(),
  id: z.string().optional().describe('Of a queue'),
  state: z.enum(QUEUE_STATES).optional(),
  quota: quotaSchema.describe('With everything below it'),
  own: z.number().optional().describe('The part of `nominal` that a Cohort object itself adds'),
  free: z
    .number()
    .optional()
    .describe('What it could still take now, borrowing included, where that can be told'),
  fairSharing: fairSharingSchema.optional(),
  note: noticeSchema.optional(),
});
export type QuotaRow = z.infer<typeof quotaRowSchema>;

/** Quota is lent only within one flavor of one scheduler in one cluster. */
export const quotaPoolSchema = z.object({
  cluster: z.string(),
  scheduler: z.string(),
  flavor: z.string().optional(),
  rows: z.array(quotaRowSchema),
});
export type QuotaPool = z.infer<typeof quotaPoolSchema>;

export const quotaQuerySchema = z.object({
  cluster: z.string().optional(),
  resource: z.string().max(LIMITS.searchLength).optional().describe('The scarcest by default'),
  q: z
    .string()
    .max(LIMITS.searchLength)
    .optional()
    .describe('Words in the name of a queue, cohort or flavor'),
  limit: z.coerce.number().int().min(1).max(LIMITS.quotaRows).default(100).describe('Rows'),
});
export type QuotaQuery = z.infer<typeof quotaQuerySchema>;

export const quotaTreesSchema = z.object({
  resource: z.string().nullable().describe('`null` when no queue has any quota'),
  resources: z.array(z.string()).describe('All that can be asked for, scarcest first'),
  pools: z.array(quotaPoolSchema),
  total: z.int().describe('Rows, before `limit`'),
  sources: z.array(sourceSchema),
});
export type QuotaTrees = z.infer<typeof quotaTreesSchema>;
