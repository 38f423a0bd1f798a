import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { amountsSchema, noticeSchema } from '../common/schemas';
import { outlookSchema } from '../forecast/forecast';
import { queueSchema } from '../queues/queue';
import { stopBriefSchema, stopTimesSchema } from '../stops/stop';
import { CONSENTS, EFFECTS, IF_BUSY, REQUESTABLE_ACTIONS, WORK_STATES } from '../vocabulary';

/** What one action and a batch have in common. `null` counts as absent, as many clients send it so. */
export const actionOptionsSchema = stopTimesSchema.extend({
  reason: z
    .string()
    .trim()
    .refine(
      (text) => [...text].length <= LIMITS.reasonLength,
      `must be at most ${LIMITS.reasonLength} characters`,
    )
    .nullish(),
  dryRun: z.boolean().nullish(),
  plan: z.string().nullish().describe('From a preview. The answer is 409 if the harm has grown since'),
  waitSeconds: z.number().min(0).max(LIMITS.waitSeconds).nullish(),
  ifBusy: z.enum(IF_BUSY).nullish().describe('For `delete`. The default is `refuse`'),
  consent: z.array(z.enum(CONSENTS)).max(CONSENTS.length).nullish().describe("From a preview's `offers`"),
});
export type ActionOptions = z.infer<typeof actionOptionsSchema>;

export const actionRequestSchema = actionOptionsSchema.extend({
  action: z.enum(REQUESTABLE_ACTIONS),
  uid: z.string().max(100).nullish().describe('The queue meant. A newer one of the same name answers 409'),
});
export type ActionRequest = z.infer<typeof actionRequestSchema>;

const affectedWorkSchema = z.object({
  uid: z.string(),
  namespace: z.string(),
  name: z.string(),
  owner: z.object({ kind: z.string(), name: z.string() }).optional(),
  topOwner: z.object({ kind: z.string(), name: z.string() }).optional(),
  state: z.enum(WORK_STATES),
  requests: amountsSchema,
});

const affectedJobSchema = z.object({
  kind: z.string(),
  namespace: z.string(),
  name: z.string(),
  service: z.boolean().describe('It runs until someone stops it'),
  count: z.int().describe('How many of its workloads this happens to'),
  workload: z.string().describe('The UID of the first of those'),
  requests: amountsSchema,
});
export type AffectedJob = z.infer<typeof affectedJobSchema>;

export const effectSummarySchema = z.object({
  count: z.int(),
  sample: z.array(affectedWorkSchema),
  jobs: z.array(affectedJobSchema).describe('The same work by job: the first hundred, services first'),
  namespaces: z.record(z.string(), z.int()).describe('Whose it is'),
  requests: amountsSchema,
});
export type EffectSummary = z.infer<typeof effectSummarySchema>;

export const impactSchema = z.record(z.enum(EFFECTS), effectSummarySchema);
export type Impact = z.infer<typeof impactSchema>;

export const offerSchema = z.object({ consent: z.enum(CONSENTS), label: z.string(), count: z.int() });
export type Offer = z.infer<typeof offerSchema>;

export const followerSchema = z.object({ id: z.string(), effect: z.string() });
export type Follower = z.infer<typeof followerSchema>;

/** What an action would do, shown before the user confirms it. */
export const previewSchema = z.object({
  impact: impactSchema.nullable().describe('`null` when the work cannot be read'),
  plan: z.string(),
  summary: z.string().describe('The effect in a sentence or two'),
  freed: amountsSchema.describe('Quota that is given back'),
  runningHoursAtRisk: z.number().describe('How long the work that is stopped or put at risk has run, summed'),
  followers: z.array(followerSchema).describe('Other queues that change with it'),
  warnings: z.array(noticeSchema),
  offers: z.array(offerSchema).describe('Further harm that needs `consent`, whether or not it was given'),
  destructive: z.boolean().describe('It may kill or strand work'),
  commands: z.array(z.string()).describe('The same with kubectl'),
  outlook: outlookSchema
    .optional()
    .describe('In a preview of a hold, a close, a delete that waits or a planned drain: an estimate'),
});
export type Preview = z.infer<typeof previewSchema>;

export const outcomeSchema = z.enum(['preview', 'unchanged', 'accepted', 'done']);
export type Outcome = z.infer<typeof outcomeSchema>;

export const actionAnswerSchema = previewSchema.extend({
  outcome: outcomeSchema,
  queue: queueSchema.nullable().describe('`null` once it is deleted'),
  steps: z.array(z.string()).describe('What was done; in a preview, what would be'),
  record: z.string().optional().describe('Its name among the actions'),
  stop: stopBriefSchema.optional().describe('With a time, or `ifBusy: wait`: the stop that carries it out'),
  manifest: z.string().optional().describe('For `delete`: YAML that makes the queue again'),
});
export type ActionAnswer = z.infer<typeof actionAnswerSchema>;
