import { z } from 'zod';

/** Workloads that were passed over, or failed, for one reason. */
export const exceptionSchema = z.object({
  code: z.string(),
  message: z.string(),
  count: z.int(),
  sample: z.array(z.string()).describe('The first few, as `namespace/name`'),
});
export type Exception = z.infer<typeof exceptionSchema>;

export const workProgressSchema = z.object({
  done: z.int().describe('The watch has shown the effect'),
  unconfirmed: z.int().describe('The cluster took the request, but no effect was seen in time'),
  skipped: z.int(),
  failed: z.int(),
  skips: z.array(exceptionSchema),
  failures: z.array(exceptionSchema),
});
export type WorkProgress = z.infer<typeof workProgressSchema>;
