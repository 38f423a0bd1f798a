// A month as whole weeks of the viewer's own days.

import type { CalendarWindow } from '@/lib/model/stops/schedule';

export interface Day {
  /** `2027-01-05`. */
  key: string;
  from: Date;
  to: Date;
}

function keyOf(date: Date): string {
  return new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())).toISOString().slice(0, 10);
}

export function dayKeyOf(ms: number): string {
  return keyOf(new Date(ms));
}

/** The first day of the month that is `ahead` of the one named, such as `2027-01`, or else of this one. */
export function monthOf(named: string | null, now: number, ahead: number = 0): Date {
  const today = new Date(now);
  const [, year = today.getFullYear(), month = today.getMonth() + 1] =
    /^(2\d{3})-(0[1-9]|1[0-2])$/.exec(named ?? '') ?? [];
  return new Date(Number(year), Number(month) - 1 + ahead, 1);
}

/** From the Monday of its first week to the Sunday of its last. */
export function daysOfMonth(first: Date): Day[] {
  const [year, month] = [first.getFullYear(), first.getMonth()];
  const lead = (first.getDay() + 6) % 7;
  const length = Math.ceil((lead + new Date(year, month + 1, 0).getDate()) / 7) * 7;
  return Array.from({ length }, (_, index) => {
    const from = new Date(year, month, index - lead + 1);
    return { key: keyOf(from), from, to: new Date(year, month, index - lead + 2) };
  });
}

export function windowsOn(windows: CalendarWindow[], { from, to }: Day): CalendarWindow[] {
  const [first, last] = [from.toISOString(), to.toISOString()];
  return windows.filter(({ start, until, state }) =>
    // One that did not run shows only where it would have begun.
    state === 'skipped' || state === 'missed'
      ? start >= first && start < last
      : start < last && (!until || until > first),
  );
}
