import { z } from 'zod';
import { actionSummarySchema } from '../actions/action-record';
import {
  conditionSchema,
  countsSchema,
  noticeSchema,
  objectNameSchema,
  sourceSchema,
  stoppedBySchema,
  switchesSchema,
  timeSchema,
} from '../common/schemas';
import { timedChangeSchema } from '../quota/terms';
import { queueStopBriefSchema } from '../stops/stop';
import { QUEUE_STATES, RECORDED_ACTIONS } from '../vocabulary';

export const availabilitySchema = z.object({
  allowed: z.boolean(),
  reason: z.string().optional(),
  withTime: z.boolean().optional().describe('It would change nothing now, but can be given a time'),
});
export type Availability = z.infer<typeof availabilitySchema>;

export const quotaSchema = z.object({
  resource: z.string(),
  flavor: z.string().optional(),
  used: z.number().nullable().describe('Booked by admitted work. `null` when unknown'),
  reserved: z.number().nullable().describe('Booked by work that is not yet admitted; not part of `used`'),
  nominal: z.number().nullable().describe("The queue's own share. `null` when none is set"),
  limit: z.number().nullable().describe('The most it may book, borrowing included. `null` when unlimited'),
  borrowed: z.number().nullable(),
  lendable: z
    .number()
    .nullable()
    .describe('How much of its share others may borrow now: what it may lend, less what it uses itself'),
  guarantee: z.number().optional().describe('Withheld from other queues, even while it is idle'),
  waiting: z.number().nullable().describe('Asked for by pending work that could take this flavor'),
  heldBy: z
    .array(z.object({ namespace: z.string(), amount: z.number() }))
    .optional()
    .describe('The ten namespaces that have booked most of it, used and reserved together'),
  heldByOthers: z.number().optional().describe('Booked by the namespaces that `heldBy` leaves out'),
  notAttributed: z
    .number()
    .optional()
    .describe('The rest of `used` and `reserved`, which no work accounts for'),
});
export type Quota = z.infer<typeof quotaSchema>;

export const fairSharingSchema = z.object({
  weight: z.number(),
  weightedShare: z
    .number()
    .nullable()
    .optional()
    .describe(
      '0 while it borrows nothing; lower is served first. `null` is infinite: it borrows at weight 0',
    ),
});
export type FairSharing = z.infer<typeof fairSharingSchema>;

/** Something that keeps a drain, close or delete from ending. */
export const blockerSchema = noticeSchema.extend({
  nextStep: z.string(),
  stuck: z.boolean().describe('It will not go away by itself'),
  count: z.int(),
  objects: z.array(objectNameSchema).describe('The first few'),
});
export type Blocker = z.infer<typeof blockerSchema>;

export const progressSchema = z.object({
  remaining: z.int().nullable().describe('Workloads still in the way. `null` when unknown'),
  total: z.int().optional().describe('How many there were at the start, where that can be told'),
  message: z.string().describe('Such as "12 of 40 still running"'),
  stalled: z.boolean().describe('A blocker is stuck'),
});
export type Progress = z.infer<typeof progressSchema>;

export type StoppedBy = z.infer<typeof stoppedBySchema>;

export const queueSchema = z.object({
  id: z.string(),
  uid: z.string(),
  cluster: z.string(),
  scheduler: z.string(),
  kind: z.string().describe('As kubectl names it'),
  namespace: z.string().optional(),
  name: z.string(),
  parent: z.string().optional().describe('The id of the queue above it, which may not exist'),
  cohort: z.string().optional(),
  cohortParents: z.array(z.string()).optional().describe('The cohorts above its own, nearest first'),
  createdAt: timeSchema,
  state: z.enum(QUEUE_STATES),
  stateSince: timeSchema.optional(),
  cause: z.string().optional().describe('One sentence on why it is in that state, unless open'),
  own: switchesSchema,
  inheritedFrom: z.string().optional(),
  stoppedBy: stoppedBySchema.optional(),
  stops: z.array(queueStopBriefSchema).optional().describe('The first few active and coming stops, by start'),
  timedQuota: z
    .array(timedChangeSchema)
    .optional()
    .describe('Changes to the quota that it draws on, which are to be put back'),
  requested: z
    .object({ action: z.enum(RECORDED_ACTIONS), since: timeSchema })
    .optional()
    .describe('An action that was asked for, and whose effect the watch has not yet seen'),
  progress: progressSchema.optional().describe('While draining, closing or deleting'),
  counts: countsSchema.nullable(),
  countsScope: z.enum(['all', 'partial']),
  subtreeCounts: countsSchema.optional().describe('With its descendants, where those count apart from it'),
  subtreeOldestPendingAt: timeSchema.optional(),
  oldestPendingAt: timeSchema.optional(),
  fullestQuota: z
    .object({ resource: z.string(), flavor: z.string().optional(), used: z.number(), of: z.number() })
    .optional(),
  warnings: z.array(noticeSchema),
  actions: z.object({
    open: availabilitySchema,
    hold: availabilitySchema,
    close: availabilitySchema,
    drain: availabilitySchema,
    delete: availabilitySchema,
    repair: availabilitySchema.optional(),
  }),
});
export type Queue = z.infer<typeof queueSchema>;

export const queueDetailSchema = queueSchema.extend({
  labels: z.record(z.string(), z.string()),
  settings: z.array(z.object({ name: z.string(), value: z.string() })).describe('Its spec in brief'),
  conditions: z.array(conditionSchema),
  quota: z.array(quotaSchema),
  feedsParent: z
    .boolean()
    .optional()
    .describe('It has no quota of its own, and draws on that of the queue above it'),
  fairSharing: fairSharingSchema.optional(),
  blockers: z.array(blockerSchema),
  children: z.array(z.string()),
  history: z.array(actionSummarySchema).describe('Newest first'),
  historyKept: z.boolean().describe('False while actions are remembered only in memory'),
});
export type QueueDetail = z.infer<typeof queueDetailSchema>;

const gpusSchema = z.object({
  pending: z.number(),
  reserved: z.number(),
  admitted: z.number(),
  suspended: z.number(),
});

/** Every workload of one source, counted once. */
export const totalSchema = z.object({
  cluster: z.string(),
  scheduler: z.string(),
  counts: countsSchema.nullable(),
  withoutQueue: z
    .int()
    .nullable()
    .describe('Unfinished work whose queue does not exist; part of `counts`. Null when it cannot be known'),
  copies: z
    .record(z.string(), countsSchema)
    .optional()
    .describe("A worker's copies, by the manager whose total in this answer has them. Not part of `counts`"),
  gpus: gpusSchema.nullable().describe('The whole GPUs that the work in `counts` holds, or else asks for'),
  copiedGpus: z.record(z.string(), gpusSchema).optional().describe('The same for the work in `copies`'),
});
export type Total = z.infer<typeof totalSchema>;

export const queueQuerySchema = z.object({
  cluster: z.string().optional().describe('Needed where Sluice shows several'),
  labelSelector: z.string().max(2000).optional().describe('As `kubectl -l` takes it. `totals` stay whole'),
});

export const queueListSchema = z.object({
  queues: z.array(queueSchema),
  sources: z.array(sourceSchema),
  totals: z.array(totalSchema),
});
export type QueueList = z.infer<typeof queueListSchema>;

export const queueAnswerSchema = z.object({ queue: queueDetailSchema });
export type QueueAnswer = z.infer<typeof queueAnswerSchema>;
