import { z } from 'zod';
import { sourceSchema } from '../common/schemas';
import { queueSchema, quotaSchema } from './queue';

export const tenantQuerySchema = z.object({
  cluster: z.string().optional(),
  namespace: z.string().max(63).optional().describe("By default, all of the viewer's own"),
});
export type TenantQuery = z.infer<typeof tenantQuerySchema>;

const flowSchema = z.object({
  accepts: z.boolean().nullable().describe('Whether it takes submissions. `null` when that cannot be told'),
  starts: z.boolean().nullable().describe('Whether it starts waiting work'),
});
export type Flow = z.infer<typeof flowSchema>;

const shareSchema = quotaSchema.pick({ resource: true, flavor: true, nominal: true, limit: true }).extend({
  used: z.number().nullable().describe("Booked by the tenant's work. `null` when unknown"),
  usedByAll: z.number().nullable().describe("Booked by everybody's. `null` when unknown or not shown"),
});
export type Share = z.infer<typeof shareSchema>;

const tenantQueueSchema = queueSchema
  .omit({ actions: true })
  .extend({ ...flowSchema.shape, shares: z.array(shareSchema) });
export type TenantQueue = z.infer<typeof tenantQueueSchema>;

export const tenantSchema = z.object({
  namespaces: z.array(z.string()).describe('Those that this answer is about'),
  choices: z.array(z.string()).describe('Those that the viewer could ask about'),
  queues: z.array(tenantQueueSchema),
  sources: z.array(sourceSchema),
});
export type Tenant = z.infer<typeof tenantSchema>;
