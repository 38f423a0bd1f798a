// Schemas for reading custom resources. A field that is missing or of the wrong type reads as absent, so that
// one odd field never costs the whole object.

import { z } from 'zod';
import { parseAmounts, parseQuantity } from '@/lib/model/common/quantity';
import type { Condition } from '@/lib/model/common/schemas';

export const text = z.string().optional().catch(undefined);
export const number = z.number().optional().catch(undefined);
export const flag = z.boolean().optional().catch(undefined);
export const quantity = z.unknown().optional().transform(parseQuantity);
export const amounts = z.unknown().optional().transform(parseAmounts);
export const time = text.transform((value) =>
  value && !Number.isNaN(Date.parse(value)) ? value : undefined,
);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function shape<Fields extends z.ZodRawShape>(
  fields: Fields,
): z.ZodType<z.output<z.ZodObject<Fields>>> {
  return z
    .unknown()
    .optional()
    .transform((value): unknown => (isObject(value) ? value : {}))
    .pipe(z.object(fields) as z.ZodType<z.output<z.ZodObject<Fields>>>);
}

export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(item)
    .optional()
    .catch(undefined)
    .transform((items) => items ?? []);
}

export const names = list(text).transform((all) => all.filter((name) => name !== undefined));

export const stringMap = z
  .record(z.string(), z.string())
  .optional()
  .catch(undefined)
  .transform((map) => map ?? {});

/** For a schema that reads every workload: generated code is several times as fast. It takes no `catch` callback. */
export function compiled<Output>(schema: z.ZodType<Output>): z.ZodType<Output> {
  return z.lazy(() => z.compile(schema, { strict: true }));
}

export const conditions = list(
  shape({
    type: text,
    status: text,
    reason: text,
    message: text,
    lastTransitionTime: time,
    observedGeneration: number,
  }),
);
export type RawCondition = z.output<typeof conditions>[number];

export function toCondition({ type, status, reason, message, lastTransitionTime }: RawCondition): Condition {
  return { type: type ?? 'Unknown', status: status ?? 'Unknown', reason, message, since: lastTransitionTime };
}
