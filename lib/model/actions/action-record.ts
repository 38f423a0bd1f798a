import { z } from 'zod';
import { stoppedBySchema, switchesSchema, timeSchema } from '../common/schemas';
import { quotaRecordSchema } from '../quota/terms';
import { IF_BUSY, LOGGED_ACTIONS } from '../vocabulary';
import { workProgressSchema } from './workload-progress';

/** What a viewer is told of one action, past or under way. */
export const actionSummarySchema = z.object({
  name: z.string().describe('The name of its QueueAction'),
  queue: z
    .string()
    .describe('Empty for an action on workloads, and for a stop or a change of quota on several queues'),
  queueUid: z.string().describe('With `stopEvent`, the UID of the QueueStop'),
  action: z.enum(LOGGED_ACTIONS),
  user: z.string(),
  via: z.string().describe('`ui`, `api`, `cli`, `stop`, `timer` or `outside`'),
  reason: z.string().optional(),
  requestedAt: timeSchema,
  ifBusy: z.enum(IF_BUSY).optional(),
  batch: z.string().optional(),
  stop: z.string().optional().describe('The QueueStop that it was a step of, or that it is about'),
  stopEvent: z
    .object({ summary: z.string(), queues: z.array(z.string()).describe('Those that the viewer may see') })
    .optional()
    .describe('For what happened to a stop itself. `before` and `after` then say nothing'),
  quota: quotaRecordSchema
    .optional()
    .describe('For a change of quota or a new queue. `before` and `after` then say nothing'),
  before: switchesSchema,
  after: switchesSchema,
  impact: z.record(z.string(), z.int()).optional().describe('Workloads per effect, as previewed'),
  workloads: z
    .object({
      summary: z.string(),
      total: z.int(),
      queues: z.array(z.string()).optional().describe('Absent, like `namespaces`, where there are over 50'),
      namespaces: z.array(z.string()).optional(),
    })
    .optional()
    .describe('For an action on workloads: what it was taken on'),
  progress: workProgressSchema.optional().describe('For an action on workloads: how far it got'),
  phase: z
    .enum(['running', 'done', 'failed', 'interrupted'])
    .describe("`done` once every step was taken and seen. The queue's own `progress` follows it from there"),
  steps: z.array(z.string()).describe('What was done so far'),
  message: z.string().optional().describe('Why it failed'),
  code: z
    .string()
    .optional()
    .describe('The `code` of the problem that it failed with, or `outcomeUnknown` until that is settled'),
  finishedAt: timeSchema.optional(),
  endedAt: timeSchema.optional().describe('When the stop that it set was lifted or replaced'),
  endedBy: z.string().optional().describe('The field manager that lifted it, when that was not Sluice'),
});
export type ActionSummary = z.infer<typeof actionSummarySchema>;

const rightSchema = z.object({
  verb: z.string(),
  group: z.string(),
  resource: z.string(),
  namespace: z.string().optional(),
  name: z.string().optional(),
});

/** All that Sluice remembers of one action: the content of a QueueAction. */
export const actionRecordSchema = actionSummarySchema.extend({
  /** Other queues that the action also changed, with the switches to restore when it is undone. */
  takenAlong: z.array(z.object({ id: z.string(), uid: z.string(), before: switchesSchema })).optional(),
  /** Who had stopped the queue before this action of a batch, for its undo. */
  stoppedBefore: stoppedBySchema.optional(),
  /** For an undo: whose stop it puts back. */
  restoresStopOf: stoppedBySchema.optional(),
  /** The UIDs of work that the action stopped one by one, to be resumed with it. */
  stoppedWork: z.array(z.string()).optional(),
  /** Set once `takenAlong` and `stoppedWork` have been put back. */
  restoredAt: timeSchema.optional(),
  /** `AttributionDriver.stamp` while this stop was in effect. Tells it from a later stop made outside Sluice. */
  stamp: z.string().optional(),
  /** The queue's resourceVersion when the action ended. Older versions may not show the action's effect yet. */
  queueVersion: z.string().optional(),
  /** A record still `running` after this belongs to a process that has died. */
  expiresAt: timeSchema.optional(),
  /** The permissions that another user needs to stop this action on workloads. */
  rights: z.array(rightSchema).optional(),
  /** Asks the replica that runs the action to send no more writes. */
  stopRequestedBy: z.string().optional(),
});
export type ActionRecord = z.infer<typeof actionRecordSchema>;

export function summarize({
  takenAlong,
  stoppedBefore,
  restoresStopOf,
  stoppedWork,
  restoredAt,
  stamp,
  queueVersion,
  expiresAt,
  rights,
  stopRequestedBy,
  ...summary
}: ActionRecord): ActionSummary {
  return summary;
}
