import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { amountsSchema, noticeSchema, sourceSchema } from '../common/schemas';
import { forecastSchema } from './forecast';
import { VERDICTS } from './verdict';

export const NAMESPACE_NAME = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;

const namespace = z.string().regex(NAMESPACE_NAME, 'must be the name of a namespace').optional();

export const fitRequestSchema = z.strictObject({
  manifest: z
    .union([z.string(), z.looseObject({})])
    .optional()
    .describe('YAML or JSON of one or more objects, as text or as one object'),
  requests: z
    .union([
      z.string().max(LIMITS.fitRequestsLength),
      z.record(z.string(), z.union([z.string(), z.number()])),
    ])
    .optional()
    .describe(
      'Instead of `manifest`: what one pod asks for, as `{ "cpu": "500m" }` or `cpu=500m,memory=1Gi`',
    ),
  pods: z.int().min(1).max(LIMITS.fitPods).optional().describe('With `requests`. The default is 1'),
  priorityClass: z.string().min(1).max(253).optional().describe('With `requests`'),
  queue: z
    .string()
    .min(1)
    .max(600)
    .optional()
    .describe('An id or a name. It overrides the queue in `manifest`'),
  namespace: namespace.describe('A manifest that names another is refused'),
  defaultNamespace: namespace.describe('Used where neither the manifest nor the queue has one'),
  compare: z
    .boolean()
    .default(true)
    .describe('Also answers for the other queues that it could be submitted to'),
});
export type FitRequest = z.output<typeof fitRequestSchema>;
export type FitQuestion = z.input<typeof fitRequestSchema>;

const verdictSchema = z.enum(VERDICTS);

const queueFitSchema = z.object({
  queue: z.string().describe('Its id'),
  chosen: z.boolean().describe('The manifest or the request names it'),
  verdict: verdictSchema,
  code: z.string().optional().describe("The cause, mostly as in a workload's `why`"),
  message: z.string(),
  flavors: z
    .array(z.object({ flavor: z.string(), amounts: amountsSchema }))
    .optional()
    .describe('The quota that it would be given now. Empty where the scheduler has no flavors'),
  borrows: z.boolean().optional().describe('Absent where the scheduler has no cohorts'),
  preempts: z
    .object({
      count: z.int(),
      workloads: z
        .array(z.object({ uid: z.string(), kind: z.string(), namespace: z.string(), name: z.string() }))
        .describe('Some of those that the viewer may see'),
    })
    .optional(),
  replicasNow: z.int().optional().describe('How many of its `replicas` would be admitted now'),
  forecast: forecastSchema.optional().describe('For `later`'),
});
export type QueueFit = z.infer<typeof queueFitSchema>;

const jobFitSchema = z.object({
  kind: z.string().optional().describe('Absent for `requests`'),
  name: z.string().optional(),
  namespace: z.string(),
  podSets: z.array(z.object({ name: z.string(), count: z.int(), requests: amountsSchema })),
  requests: amountsSchema.describe('Of all its pod sets'),
  replicas: z.int().optional().describe('It has so many of those pod sets, each admitted by itself'),
  priority: z.number().optional(),
  verdict: verdictSchema.describe('In the chosen queue, or else in the best'),
  accepted: z.boolean().describe('False when `refusals` has an entry'),
  refusals: z.array(noticeSchema),
  dryRun: z.enum(['passed', 'refused', 'skipped']),
  notes: z.array(noticeSchema).describe('What Sluice assumed, and what it cannot know'),
  queues: z.array(queueFitSchema).describe('The chosen one, and then the best first'),
});
export type JobFit = z.infer<typeof jobFitSchema>;

export const fitSchema = z.object({
  cluster: z.string(),
  jobs: z.array(jobFitSchema),
  notes: z.array(noticeSchema).describe('About the manifest as a whole, such as documents that are no jobs'),
  sources: z.array(sourceSchema),
});
export type Fit = z.infer<typeof fitSchema>;
