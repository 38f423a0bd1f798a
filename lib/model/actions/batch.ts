import { z } from 'zod';
import { LIMITS } from '../common/limits';
import type { ProblemDocument } from '../common/problem';
import { stopBriefSchema } from '../stops/stop';
import { QUEUE_ACTIONS } from '../vocabulary';
import { actionOptionsSchema, impactSchema, outcomeSchema, previewSchema } from './action';

export const problemSchema: z.ZodType<ProblemDocument> = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  steps: z.array(z.string()),
  impact: impactSchema.optional(),
  stop: z.string().optional().describe('With `stopActive`, the name of the stop in the way'),
  record: z.string().optional().describe('With `outcomeUnknown`, the name of the action that will tell'),
});

const targetSchema = z.strictObject({
  id: z.string().max(600),
  cluster: z.string().nullish(),
  uid: z.string().nullish(),
});

export const batchRequestSchema = actionOptionsSchema.extend({
  action: z.enum(QUEUE_ACTIONS),
  queues: z
    .array(z.union([z.string().max(600), targetSchema]))
    .min(1)
    .max(LIMITS.batchQueues, `must name at most ${LIMITS.batchQueues} queues`),
  batch: z
    .string()
    .regex(/^[a-z0-9]{1,32}$/, 'must be the id of an earlier batch')
    .nullish()
    .describe("An earlier batch's id, when retrying its failures, so that one undo covers both"),
});
export type BatchRequest = z.infer<typeof batchRequestSchema>;

export const undoRequestSchema = actionOptionsSchema.pick({ dryRun: true, plan: true, waitSeconds: true });
export type UndoRequest = z.infer<typeof undoRequestSchema>;

export const batchResultSchema = z.object({
  id: z.string(),
  cluster: z.string().optional(),
  outcome: z.enum([...outcomeSchema.options, 'failed', 'unknown']),
  record: z.string().optional().describe('Its name among the actions'),
  problem: problemSchema.optional().describe('Why it failed; in a preview, why it would'),
  manifest: z.string().optional(),
});
export type BatchResult = z.infer<typeof batchResultSchema>;

export const batchAnswerSchema = previewSchema.extend({
  batch: z.string().optional().describe('Its id, for the undo. A preview has none'),
  results: z.array(batchResultSchema),
  stop: stopBriefSchema.optional().describe('With a time, or `ifBusy: wait`: the stop that carries it out'),
});
export type BatchAnswer = z.infer<typeof batchAnswerSchema>;

/** With `Accept: application/x-ndjson`: the id, a line per queue as it ends, then the whole answer. */
export type BatchLine = { batch: string; total: number } | { result: BatchResult } | { answer: BatchAnswer };
