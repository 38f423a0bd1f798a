import type { z } from 'zod';
import { Problem } from '@/lib/model/common/problem';
import { list, names, shape, stringMap, text } from './lenient';

export const requirements = list(shape({ key: text, operator: text, values: names }));
export type Requirement = z.output<typeof requirements>[number];

/** A label selector as one list, all of which must hold. */
export const labelSelector = shape({ matchLabels: stringMap, matchExpressions: requirements }).transform(
  ({ matchLabels, matchExpressions }) => [...requireLabels(matchLabels), ...matchExpressions],
);

export function requireLabels(labels: Record<string, string>): Requirement[] {
  return Object.entries(labels).map(([key, value]) => ({ key, operator: 'In', values: [value] }));
}

/** From kubectl's short forms: `key=value`, `key!=value`, `key` and `!key`. */
function parseRequirement(term: string): Requirement {
  const [, key, sign, value = ''] = /^(.*?)\s*(!=|==?)\s*(.*)$/s.exec(term) ?? [];
  if (sign) return { key, operator: sign === '!=' ? 'NotIn' : 'In', values: [value] };
  const negated = term.startsWith('!');
  return { key: term.slice(Number(negated)), operator: negated ? 'DoesNotExist' : 'Exists', values: [] };
}

const AMONG = /^(\S+)\s+(in|notin)\s*\(([^()]*)\)$/;
const COMMA_OUTSIDE_BRACKETS = /,(?![^(]*\))/;

/** All that `kubectl -l` takes: the short forms and `key in (a, b)` or `key notin (a, b)`, joined by commas. */
export function parseSelector(selector: string): Requirement[] {
  return selector.split(COMMA_OUTSIDE_BRACKETS).map((part) => {
    const term = part.trim();
    const [, key, operator, among] = AMONG.exec(term) ?? [];
    const values = among?.split(',').map((value) => value.trim());
    const found = values
      ? { key, operator: operator === 'in' ? 'In' : 'NotIn', values }
      : parseRequirement(term);
    if (/^[a-z0-9][\w./-]*$/i.test(found.key ?? '') && found.values.every((value) => /^[\w.-]*$/.test(value)))
      return found;
    throw new Problem(
      'badRequest',
      `"${term.slice(0, 100)}" is no label selector. Type key=value, key!=value, key in (a,b), key or !key.`,
    );
  });
}

export function meets(
  labels: Readonly<Record<string, string>>,
  { key = '', operator, values }: Requirement,
): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  if (value === undefined) return operator === 'NotIn' || operator === 'DoesNotExist';
  if (operator === 'In' || operator === 'NotIn') return values.includes(value) === (operator === 'In');
  if (operator === 'Gt') return Number(value) > Number(values[0]);
  if (operator === 'Lt') return Number(value) < Number(values[0]);
  return operator === 'Exists';
}
