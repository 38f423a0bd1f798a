import { z } from 'zod';
import { fieldName, inputMessage } from './input-messages';
import { LIMITS } from './limits';
import { Problem } from './problem';

const SHOWN_ISSUES = 3;
const ISSUE_LENGTH = 500;

export const clusterQuerySchema = z.object({
  cluster: z.string().optional().describe('Needed where Sluice shows several'),
});

/** Throws a 400 that names the fields at fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input, { error: inputMessage });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, SHOWN_ISSUES).map(({ code, path, message }) => {
    // A mistyped choice is quoted, which finds it sooner than its place in a list.
    const field = code === 'invalid_value' && typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
    return `${field.length > 0 ? `${fieldName(field)}:` : 'The request'} ${message}`.slice(0, ISSUE_LENGTH);
  });
  throw new Problem('badRequest', `${issues.join('; ')}.`);
}

/** An empty parameter counts as absent, as forms send them, and a repeated one as a list joined by commas. */
export function parseQuery<Output>(
  schema: z.ZodType<Output>,
  parameters: URLSearchParams,
  inPath: Record<string, string> = {},
): Output {
  const values = [...new Set(parameters.keys())].map((name) => [
    name,
    parameters
      .getAll(name)
      .map((value) => value.trim())
      .filter(Boolean)
      .join(','),
  ]);
  return parseInput(schema, { ...Object.fromEntries(values.filter(([, value]) => value)), ...inPath });
}

/** Text joined by commas, as a query has it, or a JSON list. */
export function anyOf<Item extends string>(item: z.ZodType<Item, string>): z.ZodOptional<z.ZodType<Item[]>> {
  const parts = (given: string | string[]): string[] =>
    (typeof given === 'string' ? given.split(',') : given).map((part) => part.trim()).filter(Boolean);
  const items = z.array(item).min(1, 'names nothing').max(LIMITS.filterValues);
  return z
    .union([z.string(), z.array(z.string())])
    .transform(parts)
    .pipe(items)
    .optional()
    .describe('One or more, joined by commas');
}
