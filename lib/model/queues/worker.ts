import { z } from 'zod';
import { sourceSchema, timeSchema } from '../common/schemas';

/** The worker cluster that a MultiKueue manager has sent a workload to. */
export const placementSchema = z.object({
  phase: z
    .enum(['offered', 'running', 'draining', 'ran'])
    .describe('`draining`: stopped on the manager, and not yet reported stopped by the worker'),
  worker: z.string().optional().describe('Absent while it is only offered, or when it cannot be told'),
  offeredTo: z.array(z.string()).describe('Once a worker has taken it, as far as this server saw'),
  workerLost: z
    .boolean()
    .optional()
    .describe('The manager cannot reach the worker, so the phase is as last heard'),
  message: z.string().describe('Such as "draining on worker-1"'),
});
export type Placement = z.infer<typeof placementSchema>;

const workloadRefSchema = z.object({ cluster: z.string(), uid: z.string() });
export type WorkloadRef = z.infer<typeof workloadRefSchema>;

/** A workload's links to other MultiKueue clusters. */
export const dispatchSchema = z.object({
  placement: placementSchema.optional(),
  copyOf: workloadRefSchema
    .partial()
    .optional()
    .describe("Set on a worker's copy. Empty unless Sluice shows the manager's workload too"),
  copies: z.array(workloadRefSchema).optional().describe('In the workers that Sluice shows too'),
});
export type Dispatch = z.infer<typeof dispatchSchema>;

export const workerSchema = z.object({
  cluster: z.string().describe('The manager'),
  name: z.string().describe('As the manager knows it, which need not be the name of a context'),
  status: z.enum(['active', 'inactive', 'missing', 'unknown']),
  since: timeSchema.optional(),
  reason: z.string().optional(),
  message: z.string().optional(),
  queues: z.array(z.string()).describe('The ids of the queues that dispatch to it'),
  counts: z.object({ offered: z.int(), running: z.int(), draining: z.int() }).nullable(),
});
export type Worker = z.infer<typeof workerSchema>;

export const workerListSchema = z.object({ workers: z.array(workerSchema), sources: z.array(sourceSchema) });
export type WorkerList = z.infer<typeof workerListSchema>;
