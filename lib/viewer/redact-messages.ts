// A preemption is the one moment at which a scheduler writes about one tenant's work on another's objects.

import type { Access } from '@/lib/auth/viewer';

const PREEMPTED = /\bpreempted (?:to|by|workload|pod|in order)\b|\bpreempt(?:or|ee)\b/i;
const CAUSE = / due to [a-z ]+(?=;|$)/i;

/** All that follows the word is dropped but for a cause in plain words, so a new wording gives nothing away. */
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

/** A copy of `value` with each `message` in it screened, however deep. */
export function redactMessages<Value>(access: Pick<Access, 'seesAll'>, value: Value): Value {
  if (access.seesAll || value === undefined) return value;
  return JSON.parse(JSON.stringify(value), (key, field: unknown) =>
    key === 'message' && typeof field === 'string' ? redactMessage(access, field) : field,
  ) as Value;
}
