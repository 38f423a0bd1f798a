import { z } from 'zod';
import { Problem } from './problem';

const SHOWN_ISSUES = 3;
const ISSUE_LENGTH = 300;

/** Throws a 400 that names the fields at fault. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, SHOWN_ISSUES)
    .map(({ path, message }) => `${path.join('.') || 'the request'}: ${message}`.slice(0, ISSUE_LENGTH));
  throw new Problem('badRequest', `${issues.join('; ')}.`);
}

/** An empty parameter counts as absent, as forms send them, and a repeated one as a list joined by commas. */
export function parseQuery<Output>(schema: z.ZodType<Output>, parameters: URLSearchParams): Output {
  const values = [...new Set(parameters.keys())].map((name) => [
    name,
    parameters
      .getAll(name)
      .map((value) => value.trim())
      .filter(Boolean)
      .join(','),
  ]);
  return parseInput(schema, Object.fromEntries(values.filter(([, value]) => value)));
}

/** For a parameter that takes several values, joined by commas. */
export function commaList<T extends z.ZodType<unknown, string>>(item: T): z.ZodType<z.output<T>[], string> {
  return z
    .string()
    .transform((text) =>
      text
        .split(',')
        .map((part) => part.trim())
        .filter(Boolean),
    )
    .pipe(z.array(item) as z.ZodType<z.output<T>[], string[]>);
}
