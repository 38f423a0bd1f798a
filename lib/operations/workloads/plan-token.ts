// The `plan` of a preview names every workload that was shown, so any replica can act on exactly those. A count
// would not do: in a flood, more work always matches by the time that a person has read the preview.

import { hash } from 'node:crypto';
import { Problem } from '@/lib/model/common/problem';
import type { WorkRecord } from '@/lib/model/records';
import { holdsQuota, type WorkAction } from '@/lib/model/vocabulary';
import { MARK_LENGTH, markOf, readMarks } from '../marks';

const TOKEN = /^([\w-]{16})\.([\w-]*)\.([\w-]*)$/;

/** The marks of the workloads that a person agreed to. */
export interface Agreed {
  idle: Set<string>;
  holding: Set<string>;
}

/** What a preview took a workload for. `ofOtherJob`: its owner has turned out to be part of a larger job. */
export type Previewed = 'idle' | 'reserved' | 'holding' | 'ofOtherJob';

/** A cancel deletes the job, so its mark names the job too. */
function keyOf({ uid, topOwner }: WorkRecord, action: WorkAction): string {
  return action === 'cancel' && topOwner ? `${uid} ${topOwner.uid}` : uid;
}

/** A suspend costs reserved work only its reservation, but it can destroy work that has started. */
export function previewedAs({ state }: WorkRecord, action: WorkAction): Previewed {
  if (action === 'suspend' && state === 'reserved') return 'reserved';
  return holdsQuota(state) ? 'holding' : 'idle';
}

/** Whether it has come further than the preview said. */
export function hasStartedSince(previewed: Previewed, { state }: WorkRecord): boolean {
  return previewed === 'reserved' ? state === 'admitted' : previewed === 'idle' && holdsQuota(state);
}

export function addMark(agreed: Agreed, work: WorkRecord, action: WorkAction): void {
  const [previewed, key] = [previewedAs(work, action), keyOf(work, action)];
  agreed[previewed === 'idle' ? 'idle' : 'holding'].add(
    markOf(previewed === 'reserved' ? `${key} reserved` : key),
  );
}

/** Undefined for work that the preview did not show. */
export function findMark(
  { idle, holding }: Agreed,
  work: WorkRecord,
  action: WorkAction,
): Previewed | undefined {
  const key = keyOf(work, action);
  const mark = markOf(key);
  if (idle.has(mark)) return 'idle';
  if (holding.has(mark)) return 'holding';
  if (action === 'suspend') return holding.has(markOf(`${key} reserved`)) ? 'reserved' : undefined;
  const alone = key !== work.uid && markOf(work.uid);
  return alone && (idle.has(alone) || holding.has(alone)) ? 'ofOtherJob' : undefined;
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
