import { z } from 'zod';
import { actionOptionsSchema, effectSummarySchema, outcomeSchema } from '../actions/action';
import { LIMITS } from '../common/limits';
import { noticeSchema, timeSchema } from '../common/schemas';
import { findingSchema } from '../doctor';
import { declinedSchema } from '../forecast/forecast';
import { quotaSchema } from '../queues/queue';
import { differenceSchema, termSchema } from './terms';
import { FIGURE_FIELDS, QUOTA_CONSENTS, QUOTA_EFFECTS, SETTING_FIELDS, SETTINGS } from './vocabulary';

const name = z.string().trim().min(1).max(253);
const holder = z.string().trim().min(1).max(400).describe('The id of a queue, or `cohort:NAME`');
const amount = z.union([z.number(), z.string().max(100)]).describe('In base units, or a quantity');

const figuresSchema = z.strictObject({
  flavor: name.nullish().describe('Needed where several flavors have the resource'),
  resource: name.nullish(),
  nominal: amount.optional(),
  borrowingLimit: amount.nullish().describe('`null` removes the limit, as for all but `nominal`'),
  lendingLimit: amount.nullish(),
  capability: amount.nullish(),
  deserved: amount.nullish(),
  guarantee: amount.nullish(),
});

const settingsSchema = z.strictObject({
  cohort: name.nullish().describe('`null` leaves the cohort'),
  parent: name.nullish().describe('Of a Cohort, or of a Volcano queue'),
  weight: z.number().min(0).optional(),
  priority: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional(),
  queueingStrategy: z.enum(SETTINGS.queueingStrategy.options).optional(),
  withinClusterQueue: z.enum(SETTINGS.withinClusterQueue.options).optional(),
  reclaimWithinCohort: z.enum(SETTINGS.reclaimWithinCohort.options).optional(),
  borrowWithinCohort: z.enum(SETTINGS.borrowWithinCohort.options).optional(),
});

const changeSchema = z.strictObject({ queue: holder, ...figuresSchema.shape, ...settingsSchema.shape });
export type RequestedChange = z.infer<typeof changeSchema>;

const moveSchema = z.strictObject({
  from: holder,
  to: holder,
  flavor: name.nullish(),
  resource: name,
  amount,
});
export type RequestedMove = z.infer<typeof moveSchema>;

const waits = z.boolean().nullish().describe('With `dryRun`: also estimate `waits`, which takes longer');

export const quotaOptionsSchema = actionOptionsSchema
  .pick({ reason: true, dryRun: true, plan: true, waitSeconds: true })
  .extend({
    consent: z.array(z.enum(QUOTA_CONSENTS)).max(20).nullish().describe("From a preview's `offers`"),
    waits,
  });
export type QuotaOptions = z.infer<typeof quotaOptionsSchema>;

export const quotaRequestSchema = quotaOptionsSchema.extend({
  changes: z.array(changeSchema).max(LIMITS.quotaChanges).nullish(),
  moves: z.array(moveSchema).max(LIMITS.quotaChanges).nullish().describe('Taken after `changes`'),
  until: actionOptionsSchema.shape.until.describe('When the values are put back'),
});
export type QuotaRequest = z.infer<typeof quotaRequestSchema>;

export const endTimedRequestSchema = quotaOptionsSchema.extend({
  queue: holder,
  endsAt: z
    .string()
    .max(40)
    .describe('The `until` of its timed change. All that ends with it is put back too'),
});

export const createRequestSchema = quotaOptionsSchema.extend({
  name,
  scheduler: name.nullish().describe('Needed where the cluster has several, unless `copyOf` tells'),
  copyOf: holder.nullish().describe('The id of a queue whose quota and policies it starts from'),
  namespaces: z.array(name).max(LIMITS.teamNamespaces).nullish().describe("The team's"),
  localQueue: name.nullish().describe("The name of each namespace's LocalQueue. The default is `name`"),
  allNamespaces: z
    .boolean()
    .nullish()
    .describe('Its namespaceSelector admits all, and not only `namespaces`'),
  quota: z.array(figuresSchema).max(LIMITS.quotaChanges).nullish(),
  ...settingsSchema.shape,
});
export type CreateRequest = z.infer<typeof createRequestSchema>;

export const diffRequestSchema = z.strictObject({
  manifest: z.string().describe('YAML or JSON, with any number of objects'),
  waits,
});

const lineSchema = z.object({ queue: z.string(), flavor: z.string().optional(), resource: z.string() });

const waitSchema = z.union([
  z.object({ low: z.number(), likely: z.number(), high: z.number() }).describe('Seconds from now'),
  declinedSchema,
]);
export type WaitEstimate = z.infer<typeof waitSchema>;

const quotaOfferSchema = z.object({ consent: z.enum(QUOTA_CONSENTS), label: z.string() });
export type QuotaOffer = z.infer<typeof quotaOfferSchema>;

export const quotaAnswerSchema = z.object({
  outcome: outcomeSchema,
  plan: z.string(),
  summary: z.string(),
  changes: z.array(differenceSchema).describe('Each value that changes'),
  creates: z.array(z.string()).describe('The ids of the objects that are made'),
  until: timeSchema.optional(),
  impact: z
    .partialRecord(z.enum(QUOTA_EFFECTS), effectSummarySchema)
    .nullable()
    .describe('Each effect that occurs. `null` when the work cannot be read'),
  preemptors: z
    .array(z.object({ queue: z.string(), by: z.array(z.string()) }))
    .describe('For each queue with `preemptible` work, the queues that may preempt it'),
  borrowers: z
    .array(lineSchema.extend({ borrowed: z.number(), loses: z.number().describe('At most') }))
    .describe('Who cannot borrow again what they have borrowed, once that work ends or is reclaimed'),
  bars: z.array(lineSchema.extend({ before: quotaSchema.nullable(), after: quotaSchema.nullable() })),
  waits: z
    .array(z.object({ queue: z.string(), waiting: z.int(), before: waitSchema, after: waitSchema }))
    .optional()
    .describe("An estimate for the workload in the middle of each queue's line"),
  warnings: z.array(noticeSchema),
  refusals: z.array(noticeSchema).describe('In a diff: what the cluster would refuse, or halt on'),
  offers: z.array(quotaOfferSchema).describe('What needs `consent`, whether or not it was given'),
  destructive: z.boolean().describe('It may stop or strand work'),
  patches: z
    .array(z.object({ queue: z.string(), owner: z.string(), patch: z.string() }))
    .describe('For each object that a GitOps tool owns, an entry for the `patches` of a kustomization'),
  steps: z.array(z.string()).describe('What was done; in a preview, what would be'),
  commands: z.array(z.string()).describe('The same with kubectl'),
  record: z.string().optional().describe('Its name among the actions'),
});
export type QuotaAnswer = z.infer<typeof quotaAnswerSchema>;

export const createAnswerSchema = quotaAnswerSchema.extend({
  manifest: z.string().describe('The new objects as YAML, to keep in git'),
  sampleJob: z.string().describe('YAML of a job to submit to it'),
  checks: z.array(findingSchema).describe("Once it is made: the team's `doctor` check"),
});
export type CreateAnswer = z.infer<typeof createAnswerSchema>;

const fieldsSchema = z.array(z.enum([...FIGURE_FIELDS, ...SETTING_FIELDS])).describe('Those that it has');

export const quotaFormSchema = z.object({
  id: z.string(),
  kind: z.string(),
  scheduler: z.string(),
  fields: fieldsSchema,
  terms: z.array(termSchema).describe('The values in its spec'),
});
export type QuotaForm = z.infer<typeof quotaFormSchema>;

const choicesSchema = z.object({
  cluster: z.string(),
  scheduler: z.string(),
  title: z.string(),
  kind: z.string().describe('Of a new queue'),
  fields: fieldsSchema,
  makesLocalQueues: z.boolean(),
  flavors: z.array(z.string()).nullable().describe('`null` for a scheduler without flavors'),
  resources: z.array(z.string()),
  queues: z.array(z.string()).describe('The ids of all that can have quota'),
  parents: z.array(z.string()).describe('The names that `cohort` or `parent` can take'),
});
export type QuotaChoices = z.infer<typeof choicesSchema>;

export const quotaChoicesSchema = z.object({ schedulers: z.array(choicesSchema) });
