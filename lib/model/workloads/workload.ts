import { z } from 'zod';
import { anyOf } from '../common/input';
import { LIMITS } from '../common/limits';
import { amountsSchema, countsSchema, sourceSchema, timeSchema } from '../common/schemas';
import { parseDuration } from '../common/typed-time';
import { forecastSchema } from '../forecast/forecast';
import { dispatchSchema } from '../queues/worker';
import { WORK_STATES } from '../vocabulary';
import { WHY_CODES } from './why';

export const whySchema = z.object({
  code: z.enum(WHY_CODES),
  message: z.string().describe('One sentence, worked out from the present state'),
  schedulerMessage: z.string().optional().describe("The scheduler's own words, from its last attempt"),
  queue: z.string().optional().describe('The id of the queue that the cause lies in'),
  until: timeSchema.optional().describe('When a backoff ends. It is no promise of a start'),
});
export type Why = z.infer<typeof whySchema>;

export const suspensionSchema = z.object({
  set: z.string().describe('The id of the run that suspended it, which `suspension=` selects'),
  by: z.string(),
  at: timeSchema,
  reason: z.string().optional(),
});
export type Suspension = z.infer<typeof suspensionSchema>;

const ownerSchema = z.object({ apiVersion: z.string(), kind: z.string(), name: z.string(), uid: z.string() });

/** All the workloads of a job that has several. */
const replicasSchema = z.object({
  counts: countsSchema,
  requests: amountsSchema.describe('Of the unfinished ones together'),
});

export const workloadSchema = z.object({
  uid: z.string(),
  cluster: z.string(),
  scheduler: z.string(),
  kind: z.string(),
  namespace: z.string(),
  name: z.string(),
  queue: z.string().describe('The id that it was submitted to, even if no such queue exists'),
  queueMissing: z.boolean().optional(),
  state: z.enum(WORK_STATES),
  detail: z.string().optional().describe('A finer word than `state`, such as `evicting`'),
  owner: ownerSchema.optional().describe('Its direct owner'),
  topOwner: ownerSchema
    .optional()
    .describe('The job as its user knows it, such as a Deployment. Else `owner` is'),
  otherOwners: z.array(ownerSchema).optional().describe('Those below `topOwner`, such as a ReplicaSet'),
  createdBy: ownerSchema.optional().describe('An owner that is not part of the job, such as a CronJob'),
  service: z.boolean().optional().describe('The job runs until someone stops it'),
  replicas: replicasSchema.optional().describe('Where the job has more workloads than this one'),
  user: z
    .string()
    .optional()
    .describe('Who submitted it, by the label or annotation that `--user-key` names'),
  priority: z.number(),
  priorityClass: z.string().optional(),
  requests: amountsSchema,
  flavors: z.array(z.string()).optional().describe('Those in which it holds quota'),
  borrowed: z
    .array(z.string())
    .optional()
    .describe(
      'Resources that it holds, of which its queue uses more than its own quota. No scheduler says which workload is the borrower',
    ),
  createdAt: timeSchema,
  waitingSince: timeSchema.optional().describe('While pending or reserved'),
  admittedAt: timeSchema.optional(),
  deletedAt: timeSchema
    .optional()
    .describe('It is known only from the ledger. If it had not ended, it reads as failed'),
  why: whySchema.optional(),
  forecast: forecastSchema
    .optional()
    .describe('While it waits. In the stream it follows in a later snapshot'),
  position: z.int().optional().describe('In the line of the queue that grants its quota; 1 is next'),
  positionEstimated: z.boolean().optional().describe('Sluice worked it out; the scheduler did not say so'),
  suspension: suspensionSchema.optional().describe('While it is suspended through Sluice'),
  ...dispatchSchema.shape,
});
export type Workload = z.infer<typeof workloadSchema>;

export const WORKLOAD_SORTS = [
  'state',
  'name',
  'namespace',
  'queue',
  'priority',
  'createdAt',
  'waitingSince',
] as const;
export type WorkloadSort = (typeof WORKLOAD_SORTS)[number];

const durationSchema = z.string().transform((text, context) => {
  const { ms, error } = parseDuration(text);
  if (error !== undefined) context.addIssue({ code: 'custom', message: error.replace(/\.$/, '') });
  return ms ?? z.NEVER;
});

export const workloadFilterSchema = z.object({
  queue: anyOf(z.string()).describe('Queue ids. Gives the work that they count, and their finished work'),
  namespace: anyOf(z.string()),
  user: anyOf(z.string()),
  worker: anyOf(z.string()).describe('Work whose `placement.worker` is one of these'),
  state: anyOf(z.enum(WORK_STATES)),
  flavor: anyOf(z.string()).describe('Work that holds quota in one of these'),
  ownerKind: anyOf(z.string()).describe('The kind of its `topOwner` or of its `owner`'),
  job: anyOf(z.string()).describe('UIDs of jobs: of `topOwner`, or else of `owner`'),
  label: anyOf(z.string()).describe('`key=value`, `key!=value`, `key` or `!key`; all must hold'),
  why: anyOf(z.enum(WHY_CODES)),
  suspension: anyOf(z.string()).describe('Work that is still suspended by one of these runs'),
  waitingLongerThan: durationSchema.optional().describe('Such as `90s`, `15m` or `2h`'),
  queueMissing: z.union([z.boolean(), z.stringbool()]).optional(),
  q: z.string().max(LIMITS.searchLength).optional().describe('Words, all of which must occur'),
});
export type WorkloadFilter = z.infer<typeof workloadFilterSchema>;

export const workloadExportSchema = workloadFilterSchema.extend({
  cluster: z.string().optional(),
  sort: z
    .enum(WORKLOAD_SORTS.flatMap((sort) => [sort, `-${sort}` as const]))
    .default('state')
    .describe('A leading minus reverses it'),
});
export type WorkloadExport = z.infer<typeof workloadExportSchema>;

export const workloadQuerySchema = workloadExportSchema.extend({
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
  collapse: z.stringbool().optional().describe('One row for each job: the first of its workloads that match'),
  past: z.stringbool().optional().describe('With the work that the cluster has deleted. Not in the stream'),
  cursor: z.string().max(2000).optional(),
  offset: z.coerce.number().int().min(0).optional().describe('Rows to leave out, after the cursor if any'),
});
export type WorkloadQuery = z.infer<typeof workloadQuerySchema>;

const totalSchema = z.int().nullable().describe('`null` while no source can be read');

export const workloadListSchema = z.object({
  workloads: z.array(workloadSchema),
  total: totalSchema,
  matched: z.int().optional().describe('With `collapse`: how many workloads the rows stand for'),
  offset: z.int().describe('How many of `total` come before the first row'),
  nextCursor: z.string().nullable(),
  pastCut: z
    .boolean()
    .optional()
    .describe('With `past`: more deleted work matches than the newest that were taken'),
  sources: z.array(sourceSchema),
});
export type WorkloadList = z.infer<typeof workloadListSchema>;

export const workloadGroupQuerySchema = workloadFilterSchema.extend({
  cluster: z.string().optional(),
  by: z
    .string()
    .max(400)
    .regex(
      /^(namespace|ownerKind|queue|flavor|why|suspension|label:[^\s,=!]+)$/,
      'must be namespace, ownerKind, queue, flavor, why, suspension or label:KEY',
    )
    .default('namespace'),
});
export type WorkloadGroupQuery = z.infer<typeof workloadGroupQuerySchema>;

const workloadGroupSchema = z.object({
  value: z.string().nullable().describe('`null` for the work that has none'),
  total: z.int().describe('Finished work included'),
  counts: countsSchema,
  arrivalsPerMinute: z.number().describe('The mean of the last five minutes, of work that still exists'),
  arrivals: z.array(z.int()).describe('In each of the last 15 minutes, oldest first'),
  suspension: suspensionSchema.optional().describe('When grouped by it'),
});
export type WorkloadGroup = z.infer<typeof workloadGroupSchema>;

export const workloadGroupsSchema = z.object({
  by: z.string(),
  groups: z.array(workloadGroupSchema).describe('The largest first'),
  groupCount: z.int().describe('More than `groups` holds when the smallest were left out'),
  total: totalSchema,
  sources: z.array(sourceSchema),
});
export type WorkloadGroups = z.infer<typeof workloadGroupsSchema>;

export const priorityClassSchema = z.object({ name: z.string(), value: z.number() });
export type PriorityClass = z.infer<typeof priorityClassSchema>;

/** What there is to filter and group by, among the work that the viewer sees. */
export const workloadFacetsSchema = z.object({
  namespaces: z.array(z.string()),
  flavors: z.array(z.string()),
  ownerKinds: z.array(z.string()),
  labelKeys: z.array(z.string()),
  users: z.array(z.string()),
  workers: z.array(z.string()),
  priorityClasses: z.array(priorityClassSchema.extend({ scheduler: z.string() })),
});
export type WorkloadFacets = z.infer<typeof workloadFacetsSchema>;
