import { z } from 'zod';
import { anyOf } from '../common/input';
import { LIMITS } from '../common/limits';
import { countsSchema, noticeSchema, sourceSchema } from '../common/schemas';
import { UNQUEUED_CODES } from './unqueued';
import { whySchema } from './workload';

// A kind with its group, a namespace and a name.
const LONGEST_REFERENCE = 600;

export const jobQuerySchema = z.object({
  cluster: z.string().optional(),
  namespace: anyOf(z.string()),
  name: z
    .string()
    .max(LONGEST_REFERENCE)
    .optional()
    .describe('`[KIND/][NAMESPACE/]NAME` of a job, of a part of it or of what created it'),
  q: z
    .string()
    .max(LIMITS.searchLength)
    .optional()
    .describe('Instead of `name`: words to search for among what the list of workloads lacks'),
});
export type JobQuery = z.infer<typeof jobQuerySchema>;

const unqueuedSchema = z.object({
  code: z.enum(UNQUEUED_CODES),
  message: z.string(),
  nextStep: z.string().optional(),
  scheduler: z.string().optional().describe('The one that it is meant for'),
  schedulerMessage: z.string().optional().describe("The cluster's own words, from an event or a condition"),
  queue: z.string().optional().describe('The id of the queue that the cause lies in'),
  pods: z.int().optional().describe('How many of its pods wait without a workload'),
});
export type Unqueued = z.infer<typeof unqueuedSchema>;

const foundJobSchema = z.object({
  cluster: z.string(),
  apiVersion: z.string().optional(),
  kind: z.string().describe('Of the object that has the name'),
  namespace: z.string(),
  name: z.string(),
  partOf: z.object({ kind: z.string(), name: z.string() }).optional().describe('The job above it'),
  queues: z.array(z.string()).describe('The ids of those that its unfinished workloads were submitted to'),
  counts: countsSchema.describe('Of its workloads'),
  finished: z.int().describe('How many more have finished'),
  workloads: z.array(z.string()).describe('The UIDs of the first few: waiting, running, then finished'),
  reasons: z.array(whySchema.extend({ count: z.int() })).describe('Why they wait, the most common first'),
  unqueued: unqueuedSchema.optional().describe('Why it, or a part of it, has no workload'),
});
export type FoundJob = z.infer<typeof foundJobSchema>;

export const jobListSchema = z.object({
  jobs: z.array(foundJobSchema),
  unread: z
    .array(noticeSchema)
    .describe('Why there may be more. The code is `forbidden`, `failed`, `truncated` or `notWatched`'),
  sources: z.array(sourceSchema),
});
export type JobList = z.infer<typeof jobListSchema>;
