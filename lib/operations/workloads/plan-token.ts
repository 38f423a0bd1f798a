// The `plan` of a preview names every workload that was shown, so any replica can act on exactly those. A count
// would not do: in a flood, more work always matches by the time that a person has read the preview.

import { hash } from 'node:crypto';
import { Problem } from '@/lib/model/common/problem';
import { MARK_LENGTH, readMarks } from '../marks';

const TOKEN = /^([\w-]{16})\.([\w-]*)\.([\w-]*)$/;

/** The marks of the workloads that a person agreed to. */
export interface Agreed {
  idle: Set<string>;
  holding: Set<string>;
}

function digest(subject: unknown): string {
  return hash('sha256', JSON.stringify(subject), 'base64url').slice(0, 16);
}

export function encodeWorkPlan(subject: unknown, { idle, holding }: Agreed): string {
  return [digest(subject), [...idle].join(''), [...holding].join('')].join('.');
}

export function decodeWorkPlan(plan: string, subject: unknown): Agreed {
  const [, about, idle = '', holding = ''] = TOKEN.exec(plan) ?? [];
  if (!about || idle.length % MARK_LENGTH > 0 || holding.length % MARK_LENGTH > 0)
    throw new Problem('badRequest', 'plan: pass the plan of a dry run unchanged.');
  if (about !== digest(subject))
    throw new Problem(
      'badRequest',
      'plan: it is from the preview of another action or selection. Preview again.',
    );
  return { idle: readMarks(idle), holding: readMarks(holding) };
}
