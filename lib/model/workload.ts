import { z } from 'zod';
import { amountsSchema, noticeSchema, sourceSchema, timeSchema } from './common';
import { LIMITS } from './limits';
import { WORK_STATES } from './vocabulary';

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
  owner: z.object({ apiVersion: z.string(), kind: z.string(), name: z.string(), uid: z.string() }).optional(),
  priority: z.number(),
  requests: amountsSchema,
  createdAt: timeSchema,
  admittedAt: timeSchema.optional(),
  why: noticeSchema.optional(),
  position: z.int().optional(),
});
export type Workload = z.infer<typeof workloadSchema>;

export const WORKLOAD_SORTS = ['state', 'name', 'namespace', 'queue', 'priority', 'createdAt'] as const;
export type WorkloadSort = (typeof WORKLOAD_SORTS)[number];

const commaList = <T extends z.ZodType<unknown, string>>(item: T): z.ZodType<z.output<T>[], string> =>
  z
    .string()
    .transform((text) =>
      text
        .split(',')
        .map((part) => part.trim())
        .filter(Boolean),
    )
    .pipe(z.array(item) as z.ZodType<z.output<T>[], string[]>);

export const workloadQuerySchema = z.object({
  cluster: z.string().optional(),
  queue: z
    .string()
    .optional()
    .describe('A queue id. Gives the work that the queue counts, and its finished work'),
  namespace: z.string().optional(),
  state: commaList(z.enum(WORK_STATES)).optional().describe('One or more, joined by commas'),
  queueMissing: z.stringbool().optional(),
  q: z.string().max(LIMITS.searchLength).optional().describe('Words, all of which must occur'),
  sort: z
    .enum(WORKLOAD_SORTS.flatMap((sort) => [sort, `-${sort}` as const]))
    .default('state')
    .describe('A leading minus reverses it'),
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(100),
  cursor: z.string().max(2000).optional(),
});
export type WorkloadQuery = z.infer<typeof workloadQuerySchema>;

export const workloadListSchema = z.object({
  workloads: z.array(workloadSchema),
  total: z.int().nullable().describe('`null` while no source can be read'),
  nextCursor: z.string().nullable(),
  sources: z.array(sourceSchema),
});
export type WorkloadList = z.infer<typeof workloadListSchema>;
