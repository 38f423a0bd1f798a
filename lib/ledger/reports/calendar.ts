import { DAY_MS } from '@/lib/model/common/clock';
import { startOfDay, wallTimeOf } from '@/lib/model/common/time-zone';
import { toSeconds } from '../entries';

/** A day in the reader's time zone, cut to the period. It may have 23 or 25 hours. */
export interface LocalDay {
  date: string;
  since: number;
  until: number;
}

export function localDays(from: number, to: number, zone: string): LocalDay[] {
  const days: LocalDay[] = [];
  let midnight = Math.floor(wallTimeOf(from * 1000, zone) / DAY_MS) * DAY_MS;
  for (let since = from; since < to; midnight += DAY_MS) {
    const until = Math.min(to, toSeconds(startOfDay(midnight + DAY_MS, zone)));
    if (until <= since) continue;
    days.push({ date: new Date(midnight).toISOString().slice(0, 10), since, until });
    since = until;
  }
  return days;
}
