import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { timeSchema } from '../common/schemas';
import { WORK_ACTIONS } from '../vocabulary';
import { workloadFilterSchema } from '../workloads/workload';
import { actionOptionsSchema, outcomeSchema, previewSchema } from './action';
import { exceptionSchema, workProgressSchema } from './workload-progress';

export const workActionRequestSchema = actionOptionsSchema
  .pick({ reason: true, dryRun: true, waitSeconds: true })
  .extend({
    action: z.enum(WORK_ACTIONS),
    workloads: z
      .array(z.string().max(100))
      .min(1)
      .max(LIMITS.namedWorkloads, `must name at most ${LIMITS.namedWorkloads}; use a filter for more`)
      .nullish()
      .describe('UIDs. Give these or a filter'),
    // Strict, because a misspelt field would widen what is cancelled.
    filter: z
      .strictObject(workloadFilterSchema.shape)
      .nullish()
      .describe('As for the list. Without `state` it takes pending work only; for `resume`, suspended work'),
    scope: z
      .enum(['workload', 'job'])
      .nullish()
      .describe(
        '`job` adds the other replicas of each job. The default, `workload`, never reaches beyond the selection',
      ),
    queue: z
      .string()
      .trim()
      .min(1)
      .max(600)
      .nullish()
      .describe("For `move`: an id, or a name in each one's namespace"),
    priorityClass: z.string().trim().min(1).max(253).nullish().describe('For `prioritize`'),
    priority: z.int32().nullish().describe('For `prioritize`, in place of a class'),
    plan: z.string().nullish().describe('From a preview. Only the work that it covered is touched'),
    perSecond: z.number().min(0.1).max(LIMITS.workloadsPerSecond).nullish().describe('The default is 50'),
  });
export type WorkActionRequest = z.input<typeof workActionRequestSchema>;
export type ParsedWorkAction = z.output<typeof workActionRequestSchema>;

export const workRunSchema = z.object({
  id: z.string(),
  cluster: z.string(),
  action: z.enum(WORK_ACTIONS),
  summary: z.string(),
  user: z.string(),
  via: z.string(),
  reason: z.string().optional(),
  startedAt: timeSchema,
  finishedAt: timeSchema.optional(),
  phase: z.enum(['running', 'finished', 'stopped']),
  message: z.string().optional().describe('Why it stopped early'),
  unknown: z.string().optional().describe('Present while the outcome of some write is not known, to say why'),
  total: z.int(),
  ...workProgressSchema.shape,
});
export type WorkRun = z.infer<typeof workRunSchema>;

export const workRunAnswerSchema = z.object({ run: workRunSchema });
export type WorkRunAnswer = z.infer<typeof workRunAnswerSchema>;

export const workRunListSchema = z.object({ runs: z.array(workRunSchema).describe('Newest first') });
export type WorkRunList = z.infer<typeof workRunListSchema>;

export const workActionAnswerSchema = previewSchema.extend({
  outcome: z.enum([...outcomeSchema.options, 'incomplete', 'unknown']),
  count: z.int().describe('How many workloads it acts on'),
  skips: z.array(exceptionSchema).describe('Those that it leaves alone, and why'),
  wholeJobs: z.boolean().describe('It cannot be confined to single replicas of the jobs that it acts on'),
  run: workRunSchema.optional(),
});
export type WorkActionAnswer = z.infer<typeof workActionAnswerSchema>;
