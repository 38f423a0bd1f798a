// The lines and events of the streamed answers, for the OpenAPI document. lib/model has their types.

import { z } from 'zod';
import { batchAnswerSchema, batchResultSchema, problemSchema } from '@/lib/model/actions/batch';
import { sourceSchema, timeSchema } from '@/lib/model/common/schemas';
import { queueSchema, totalSchema } from '@/lib/model/queues/queue';

const rowKeySchema = z.object({ id: z.string(), cluster: z.string() });
const view = z.string().describe('Echoes the parameter that asked for it');

const clearable = Object.entries(queueSchema.shape).map(([name, field]) => [name, field.nullish()] as const);

const figuresSchema = z.record(z.string(), z.union([z.number(), z.string()]));

const deltaSchema = z.object({
  view,
  upserts: z
    .array(z.object({ ...Object.fromEntries(clearable), ...rowKeySchema.shape }))
    .describe('Each field replaces the old value whole, and `null` clears it'),
  removals: z.array(rowKeySchema),
  sources: z.array(sourceSchema).optional(),
  totals: z.array(totalSchema).optional(),
  figures: z
    .record(z.string(), z.record(z.string(), figuresSchema))
    .optional()
    .describe('Only with `compact=true`. By cluster and id'),
  totalFigures: z.array(figuresSchema).optional().describe('Only with `compact=true`'),
});

export const streamEventSchema = z.union([
  z.object({
    event: z.literal('snapshot'),
    data: z.looseObject({ view }).describe("With the answer of the view's own GET"),
  }),
  z.object({ event: z.literal('delta'), data: deltaSchema }),
  z.object({ event: z.literal('problem'), data: z.object({ view, problem: problemSchema }) }),
  z.object({ event: z.literal('reconnect'), data: z.object({}) }),
  z.object({ event: z.literal('heartbeat'), data: z.object({ at: timeSchema }) }),
]);

export const batchLineSchema = z.union([
  z.object({ batch: z.string(), total: z.int() }),
  z.object({ result: batchResultSchema }),
  z.object({ answer: batchAnswerSchema }),
]);
