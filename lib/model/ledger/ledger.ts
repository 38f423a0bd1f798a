// What every answer from the ledger has in common.

import { z } from 'zod';
import { anyOf } from '../common/input';
import { timeSchema } from '../common/schemas';

const typedTime = z.string().max(64).optional();

export const periodQuerySchema = z.object({
  cluster: z.string().optional().describe('Otherwise all'),
  from: typedTime.describe(
    'RFC 3339, a day or month in `timeZone`, or how long ago, such as `7d`. The default is `30d`',
  ),
  to: typedTime.describe('The same. It is not part of the period. The default is now'),
  timeZone: z.string().max(64).optional().describe('An IANA name, such as `Europe/Oslo`. The default is UTC'),
  resource: z
    .string()
    .max(317)
    .optional()
    .describe('The default is the scarcest that was held, such as a GPU'),
  queue: anyOf(z.string()).describe(
    'Ids of queues that work was submitted to, that granted its quota, or that are above those',
  ),
  namespace: anyOf(z.string()),
});
export type PeriodQuery = z.infer<typeof periodQuerySchema>;

export const gapSchema = z.object({ from: timeSchema, to: timeSchema });
export type Gap = z.infer<typeof gapSchema>;

export const coverageSchema = z.object({
  resource: z.string(),
  resources: z.array(z.string()).describe('All that work has held, the scarcest first'),
  from: timeSchema,
  to: timeSchema,
  timeZone: z.string(),
  gaps: z
    .array(gapSchema)
    .describe('When Sluice was not recording. Work that came and went within a gap is missing'),
  generatedUntil: timeSchema.optional().describe('In the demo: the past before this is made up'),
  namespaces: z.array(z.string()).optional().describe('Set when the viewer sees only these'),
});
export type Coverage = z.infer<typeof coverageSchema>;

export const ledgerStatusSchema = z.object({
  status: z.enum(['ok', 'starting', 'failing', 'off']),
  message: z.string().describe('Where it is kept, or else what is wrong and the next step'),
  since: timeSchema.optional().describe('When it began to fail'),
  retentionDays: z.int(),
  labelKeys: z.array(z.string()).describe('The labels that it keeps'),
});
export type LedgerStatus = z.infer<typeof ledgerStatusSchema>;
