// Only in preemption messages does a scheduler name one tenant's work on another tenant's objects.

import type { Access } from '@/lib/auth/viewer';

const PREEMPTED = /\bpreempted (?:to|by|workload|pod|in order)\b|\bpreempt(?:or|ee)\b/i;
const CAUSE = / due to [a-z ]+(?=;|$)/i;

/** Drops everything after the match except a plain "due to" cause, so that a new wording leaks nothing. */
export function redactMessage<Text extends string | undefined>(
  { seesAll }: Pick<Access, 'seesAll'>,
  message: Text,
): Text | string {
  const found = !seesAll && message ? PREEMPTED.exec(message) : null;
  if (!found || !message) return message;
  const what = /workload|pod/i.test(found[0])
    ? 'Preempted other work'
    : 'Preempted to make room for other work';
  return `${message.slice(0, found.index)}${what}${CAUSE.exec(message.slice(found.index))?.[0] ?? ''}`;
}

/** A copy of `value` with each `message` in it redacted, however deep. */
export function redactMessages<Value>(access: Pick<Access, 'seesAll'>, value: Value): Value {
  if (access.seesAll || value === undefined) return value;
  return JSON.parse(JSON.stringify(value), (key, field: unknown) =>
    key === 'message' && typeof field === 'string' ? redactMessage(access, field) : field,
  ) as Value;
}
