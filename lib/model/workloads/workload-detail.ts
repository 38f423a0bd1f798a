import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { conditionSchema, noticeSchema, timeSchema } from '../common/schemas';
import { preemptionSchema } from '../ledger/preemptions';
import { availabilitySchema } from '../queues/queue';
import { WORK_ACTIONS } from '../vocabulary';
import { workloadSchema } from './workload';

export const workloadDetailSchema = workloadSchema.extend({
  grantedBy: z.string().optional().describe('The id of the queue that grants its quota, if not `queue`'),
  labels: z.record(z.string(), z.string()).describe("Its own and its pods', as `label=` matches them"),
  actions: z.record(z.enum(WORK_ACTIONS), availabilitySchema),
});
export type WorkloadDetail = z.infer<typeof workloadDetailSchema>;

export const milestoneSchema = z.object({
  kind: z.enum([
    'submitted',
    'reserved',
    'admitted',
    'running',
    'evicted',
    'requeued',
    'suspended',
    'finished',
  ]),
  at: timeSchema.optional().describe('Absent where the cluster no longer tells'),
  reason: z.string().optional(),
  message: z.string().optional(),
});
export type Milestone = z.infer<typeof milestoneSchema>;

export const checkSchema = z.object({
  name: z.string(),
  state: z.string(),
  message: z.string().optional(),
  since: timeSchema.optional(),
});
export type Check = z.infer<typeof checkSchema>;

export const podSchema = z.object({
  name: z.string(),
  phase: z.string().describe("Kubernetes' own, or `Terminating`"),
  node: z.string().optional(),
  ready: z.boolean(),
  restarts: z.int(),
  containers: z.array(z.string()).describe('The default one first'),
  createdAt: timeSchema,
  reason: z.string().optional().describe('Why it does not run, in a word'),
  message: z.string().optional(),
});
export type Pod = z.infer<typeof podSchema>;

/** What is read from the cluster on demand. A part is `null` when `unread` says why. */
export const workloadAnswerSchema = z.object({
  workload: workloadDetailSchema,
  timeline: z.array(milestoneSchema).nullable().describe('Oldest first'),
  checks: z.array(checkSchema).nullable(),
  conditions: z.array(conditionSchema).nullable(),
  pods: z.array(podSchema).nullable().describe('Those in trouble first'),
  podCount: z.int().nullable().describe('More than `pods` holds when some were left out'),
  preemptions: z.array(preemptionSchema).optional().describe('From the ledger, the newest first'),
  unread: z.array(noticeSchema).describe('The code is `object`, `events`, `pods` or `ledger`'),
});
export type WorkloadAnswer = z.infer<typeof workloadAnswerSchema>;

export const logQuerySchema = z.object({
  cluster: z.string().optional(),
  pod: z.string().regex(/^[a-z0-9][a-z0-9.-]{0,252}$/, 'must be the name of a pod'),
  container: z.string().max(253).optional().describe("The pod's default one unless given"),
  lines: z.coerce.number().int().min(1).max(LIMITS.logLines).default(500).describe('From the end'),
  previous: z.stringbool().optional().describe('Of the run before the last restart'),
});
export type LogQuery = z.infer<typeof logQuerySchema>;

export const logSchema = z.object({
  container: z.string(),
  log: z.string(),
  cut: z.boolean().describe('The lines asked for were over the size limit, so the last of them are missing'),
});
export type Log = z.infer<typeof logSchema>;
