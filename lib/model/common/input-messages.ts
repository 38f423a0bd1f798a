// Sluice's own words for input that a schema refuses. Each follows the name of its field and a colon.

import type { z } from 'zod';
import { formatNumber, plural } from './words';

type Issue = z.core.$ZodRawIssue;
type Bound = Extract<Issue, { code: 'too_big' | 'too_small' }>;

const QUOTED_LENGTH = 50;

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

function quoted(text: string): string {
  return `"${text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text}"`;
}

function either(choices: string[]): string {
  return choices.length > 1 ? `${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}` : choices.join('');
}

function bound(issue: Bound): string {
  const [limit, within, beyond] =
    issue.code === 'too_big'
      ? [Number(issue.maximum), 'at most', 'less than']
      : [Number(issue.minimum), 'at least', 'more than'];
  const unit = issue.origin === 'string' ? 'character' : issue.origin === 'array' ? 'item' : undefined;
  if (!unit) return `must be ${issue.inclusive === false ? beyond : within} ${formatNumber(limit)}`;
  if (issue.code === 'too_small' && limit === 1) return 'must not be empty';
  return `must have ${issue.exact ? 'exactly' : within} ${plural(limit, unit)}`;
}

/** By the form that the value comes nearest to, or else by the types that it may have. */
function noForm(firsts: z.core.$ZodIssue[]): string {
  const types = firsts.flatMap((one) =>
    one.code === 'invalid_type' && one.path.length === 0 ? (TYPES[one.expected] ?? one.expected) : [],
  );
  const near = firsts.find(({ code, path }) => code !== 'invalid_type' || path.length > 0);
  if (near) return [fieldName(near.path), near.message].filter(Boolean).join(' ');
  return types.length > 0 ? `must be ${either([...new Set(types)])}` : 'is none of the forms that it takes';
}

/** `filter.state`, or `queues[2].id`. */
export function fieldName(path: PropertyKey[]): string {
  const parts = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`));
  return parts.join('').replace(/^\./, '');
}

/** Only a mistyped choice or field name is quoted: other values may be secret. A schema's own message wins. */
export function inputMessage(issue: Issue): string {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'is missing' : `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case 'invalid_value': {
      const choices = issue.expected === 'stringbool' ? 'true or false' : either(issue.values.map(String));
      if (issue.input === undefined) return `is missing, and must be ${choices}`;
      return `must be ${choices}${typeof issue.input === 'string' ? `, not ${quoted(issue.input)}` : ''}`;
    }
    case 'too_big':
    case 'too_small':
      return bound(issue);
    case 'unrecognized_keys':
      return `has no field ${either(issue.keys.map(quoted))}`;
    case 'invalid_union':
      return noForm(issue.errors.flatMap((ofForm) => ofForm.slice(0, 1)));
    case 'not_multiple_of':
      return `must be a multiple of ${formatNumber(Number(issue.divisor))}`;
    default:
      return 'is not in the form that it takes';
  }
}
