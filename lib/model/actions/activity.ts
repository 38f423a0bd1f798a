import { z } from 'zod';
import { anyOf } from '../common/input';
import { LIMITS } from '../common/limits';
import { LOGGED_ACTIONS } from '../vocabulary';
import { actionSummarySchema } from './action-record';

export const activityRowSchema = actionSummarySchema.extend({ cluster: z.string() });
export type ActivityRow = z.infer<typeof activityRowSchema>;

export const activityFilterSchema = z.object({
  cluster: z.string().optional(),
  queue: z.string().optional().describe('A queue id. The queue need no longer exist'),
  namespace: z.string().optional().describe('Of the queue, or of the workloads'),
  user: z.string().optional(),
  action: anyOf(z.enum(LOGGED_ACTIONS)),
  via: anyOf(z.string()),
  phase: anyOf(actionSummarySchema.shape.phase),
  batch: z.string().optional(),
  since: z.string().optional().describe('RFC 3339, or a duration back from now such as `24h`'),
  q: z.string().max(LIMITS.searchLength).optional().describe('Words, all of which must occur'),
});
export type ActivityFilter = z.infer<typeof activityFilterSchema>;

export const activityQuerySchema = activityFilterSchema.extend({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
  cursor: z.string().max(2000).optional(),
});
export type ActivityQuery = z.infer<typeof activityQuerySchema>;

export const activitySchema = z.object({
  actions: z.array(activityRowSchema).describe('Newest first'),
  total: z.int(),
  nextCursor: z.string().nullable(),
  logs: z
    .array(
      z.object({
        cluster: z.string(),
        status: z
          .enum(['kept', 'memory', 'connecting', 'stale'])
          .describe('With `memory`, the list has only what this process saw since it started'),
      }),
    )
    .describe("How far each cluster's part of the list can be believed"),
});
export type Activity = z.infer<typeof activitySchema>;
