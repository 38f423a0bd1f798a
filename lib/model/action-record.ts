import { z } from 'zod';
import { switchesSchema, timeSchema } from './common';
import { IF_BUSY, RECORDED_ACTIONS } from './vocabulary';

/** What a viewer is told of one action, past or under way. */
export const actionSummarySchema = z.object({
  name: z.string().describe('The name of its QueueAction'),
  queue: z.string(),
  queueUid: z.string(),
  action: z.enum(RECORDED_ACTIONS),
  user: z.string(),
  via: z.string().describe('`ui`, `api`, `cli`, `stop` or `outside`'),
  reason: z.string().optional(),
  requestedAt: timeSchema,
  ifBusy: z.enum(IF_BUSY).optional(),
  batch: z.string().optional(),
  stop: z.string().optional().describe('The QueueStop that it was a step of'),
  before: switchesSchema,
  after: switchesSchema,
  impact: z.record(z.string(), z.int()).optional().describe('Workloads per effect, as previewed'),
  phase: z
    .enum(['running', 'done', 'failed', 'interrupted'])
    .describe("`done` once every step was taken and seen. The queue's own `progress` follows it from there"),
  steps: z.array(z.string()).describe('What was done so far'),
  message: z.string().optional().describe('Why it failed'),
  code: z.string().optional().describe('The `code` of the problem that it failed with'),
  finishedAt: timeSchema.optional(),
  endedAt: timeSchema.optional().describe('When the stop that it set was lifted or replaced'),
  endedBy: z.string().optional().describe('The field manager that lifted it, when that was not Sluice'),
});
export type ActionSummary = z.infer<typeof actionSummarySchema>;

/** All that Sluice remembers of one action: the content of a QueueAction. */
export const actionRecordSchema = actionSummarySchema.extend({
  /** Other queues whose switches the action changed, to be put back with it. */
  takenAlong: z.array(z.object({ id: z.string(), uid: z.string(), before: switchesSchema })).optional(),
  /** The UIDs of work that the action stopped one by one, to be resumed with it. */
  stoppedWork: z.array(z.string()).optional(),
  /** Set once `takenAlong` and `stoppedWork` have been put back. */
  restoredAt: timeSchema.optional(),
  /** The queue's stamp while this stop stood, which tells it from a later one made outside. */
  stamp: z.string().optional(),
  /** The queue's resourceVersion when the action ended. An older view of the queue says nothing about it. */
  queueVersion: z.string().optional(),
  /** A record still `running` after this belongs to a process that has died. */
  expiresAt: timeSchema.optional(),
});
export type ActionRecord = z.infer<typeof actionRecordSchema>;

export function summarize({
  takenAlong,
  stoppedWork,
  restoredAt,
  stamp,
  queueVersion,
  expiresAt,
  ...summary
}: ActionRecord): ActionSummary {
  return summary;
}
