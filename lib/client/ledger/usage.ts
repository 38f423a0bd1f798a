// How a usage report's rows are named, narrowed to, and stacked.

import { group } from 'd3-array';
import type { Usage } from '@/lib/model/ledger/usage';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { NONE } from '@/lib/model/vocabulary';
import type { UrlChanges } from '../url-state';
import { datesOf, type Day, dayOf } from './period';

/** "queue", or "team" for `label:team`. */
export function groupName(by: string): string {
  return by.replace(/^label:/, '');
}

/** Queues of different kinds can share a name, and then go by their ids. */
export function queueNamer(ids: readonly string[]): (id: string) => string {
  const owners = group(new Set(ids), queueLabel);
  return (id) => ((owners.get(queueLabel(id))?.length ?? 0) > 1 ? id : queueLabel(id));
}

export function rowNamer({ by, rows }: Usage): (key: string | null) => string {
  const named = by === 'queue' ? queueNamer(rows.flatMap(({ key }) => key ?? [])) : String;
  return (key) => (key === null ? `No ${groupName(by)}` : named(key));
}

/** The filter that leaves only one row's work. `labels` is the label filter that is in force. */
export function rowFilter(usage: Usage, key: string | null, labels: string | null): UrlChanges {
  const { by } = usage;
  if (by === 'day') return dayFilter(dayOf(key ?? '', usage));
  if (!by.startsWith('label:')) return { [by]: key ?? NONE };
  const wanted = key === null ? `!${groupName(by)}` : `${groupName(by)}=${key}`;
  return { label: [...new Set([...(labels?.split(',') ?? []), wanted])].join(',') };
}

export function dayFilter({ from, to }: Day): UrlChanges {
  return { period: undefined, from, to };
}

export interface Series {
  label: string;
  /** Undefined for the sum of several rows. */
  key?: string | null;
  hours: number;
  /** On each of the chart's days. */
  daily: number[];
}

/** The largest rows, and the rest as one, so that each day's stack is its total. */
export function stackOf(usage: Usage, most: number): { days: Day[]; series: Series[] } {
  const { rows, total, by } = usage;
  const dates = datesOf(usage, usage.days ?? []);
  const padded = (daily: number[] = []): number[] => [
    ...Array<number>(dates.length - daily.length).fill(0),
    ...daily,
  ];
  const nameOf = rowNamer(usage);
  const held = by === 'day' ? [] : rows.filter(({ hours }) => hours > 0);
  const series: Series[] = held
    .slice(0, held.length > most ? most - 1 : most)
    .map(({ key, hours, daily }) => ({ key, label: nameOf(key), hours, daily: padded(daily) }));
  if (by === 'day' || held.length > series.length) {
    const rest = (all: number, part: (one: Series) => number): number =>
      Math.max(0, all - series.reduce((sum, one) => sum + part(one), 0));
    series.push({
      label: by === 'day' ? 'Held' : `${held.length - series.length} others`,
      hours: rest(total.hours, ({ hours }) => hours),
      daily: padded(total.daily).map((all, day) => rest(all, ({ daily }) => daily[day] ?? 0)),
    });
  }
  return { days: dates.map((date) => dayOf(date, usage)), series };
}
