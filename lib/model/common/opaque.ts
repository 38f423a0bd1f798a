import type { z } from 'zod';
import { Problem } from './problem';

// Values that a client hands back unchanged, so that any replica can go on where another left off.

const ORIGINS = { cursor: 'the nextCursor of the previous page', plan: 'the plan of a dry run' };

export function encodeOpaque(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString('base64url');
}

export function decodeOpaque<Value>(
  field: keyof typeof ORIGINS,
  schema: z.ZodType<Value>,
  text: string,
): Value {
  try {
    return schema.parse(JSON.parse(Buffer.from(text, 'base64url').toString()));
  } catch {
    throw new Problem('badRequest', `${field}: pass ${ORIGINS[field]} unchanged.`);
  }
}
