// The arithmetic of a budget. Times are milliseconds.

import { DAY_MS, isoTime } from '@/lib/model/common/clock';
import { tidy } from '@/lib/model/common/quantity';
import { startOfDay, wallTimeOf } from '@/lib/model/common/time-zone';
import type { Budget } from '@/lib/model/ledger/budgets';
import type { Gap } from '@/lib/model/ledger/ledger';

export interface Month {
  name: string;
  from: number;
  to: number;
}

export interface Spent {
  used: number;
  usedInGaps: number;
  gaps: Gap[];
}

export type Verdict = Pick<Budget, 'status' | 'used' | 'projected' | 'passesAt'>;

/** Less would take a working day's pace for the night's too. */
const LEAST_RECORDED_MS = DAY_MS;

export function monthOf(now: number, zone: string): Month {
  const wall = new Date(wallTimeOf(now, zone));
  const start = (ahead: number): number =>
    startOfDay(Date.UTC(wall.getUTCFullYear(), wall.getUTCMonth() + ahead), zone);
  return { name: wall.toISOString().slice(0, 7), from: start(0), to: start(1) };
}

/** The pace is that of the recorded part of the month, so that a gap does not make it look slow. */
export function judge(amount: number, { used, usedInGaps, gaps }: Spent, month: Month, now: number): Verdict {
  const recordedMs = gaps.reduce(
    (rest, { from, to }) => rest - (Date.parse(to) - Date.parse(from)),
    now - month.from,
  );
  const pace = (used - usedInGaps) / recordedMs;
  const projected = recordedMs < LEAST_RECORDED_MS ? null : tidy(used + pace * (month.to - now));
  const figures = { used: tidy(used), projected };
  if (figures.used > amount) return { ...figures, status: 'passed' };
  if (projected === null) return { ...figures, status: 'unknown' };
  if (projected <= amount) return { ...figures, status: 'ok' };
  return { ...figures, status: 'atRisk', passesAt: isoTime(now + Math.max(0, amount - used) / pace) };
}
