import type { z } from 'zod';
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
export function parseRequirement(term: string): Requirement {
  const [, key, sign, value = ''] = /^(.*?)\s*(!=|==?)\s*(.*)$/s.exec(term) ?? [];
  if (sign) return { key, operator: sign === '!=' ? 'NotIn' : 'In', values: [value] };
  const negated = term.startsWith('!');
  return { key: term.slice(Number(negated)), operator: negated ? 'DoesNotExist' : 'Exists', values: [] };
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
