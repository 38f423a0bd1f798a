import { z } from 'zod';
import { amountsSchema, noticeSchema, sourceSchema } from '../common/schemas';

const nodeSumsSchema = z.object({
  nodes: z.int(),
  cordoned: z.int(),
  notReady: z.int().describe('Not counting the cordoned'),
  resources: z.array(
    z.object({
      resource: z.string(),
      promised: z.number().nullable().describe('The quota of all queues and cohorts. `null` if none has any'),
      allocatable: z.number().describe('Of all its nodes'),
      unavailable: z.number().describe('The part on nodes that are cordoned or not ready'),
    }),
  ),
  largestPod: amountsSchema.optional().describe('What its largest usable node can hold when empty'),
  autoscaler: z.string().optional().describe('What seems to add its nodes'),
  sample: z.array(z.string()).describe('The names of its first few nodes'),
});
export type NodeSums = z.infer<typeof nodeSumsSchema>;

const capacityPoolSchema = nodeSumsSchema.extend({
  cluster: z.string(),
  scheduler: z.string(),
  flavor: z.string().optional().describe('Absent for a scheduler without flavors, and with `uncovered`'),
  uncovered: z.boolean().optional().describe('These are the nodes that no flavor covers'),
  nodeLabels: z.record(z.string(), z.string()),
  queues: z.array(z.string()).describe('The ids of the queues that run work on it'),
  warnings: z.array(noticeSchema),
});
export type CapacityPool = z.infer<typeof capacityPoolSchema>;

export const capacitySchema = z.object({
  pools: z.array(capacityPoolSchema),
  unknown: z
    .array(z.object({ cluster: z.string(), message: z.string() }))
    .describe('Where the nodes cannot be read, or their figures are not current'),
  sources: z.array(sourceSchema),
});
export type Capacity = z.infer<typeof capacitySchema>;
