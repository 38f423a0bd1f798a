import { HOUR_MS } from '../common/clock';
import { BYTE_ORDER_MARK, type CsvCell, csvLine } from '../common/csv';
import type { Usage, UsageRow } from './usage';

/** Each row carries its period and gaps, because a file is read long after, and without the page around it. */
export function usageCsv(usage: Usage): string {
  const gapHours = usage.gaps.reduce(
    (sum, { from, to }) => sum + (Date.parse(to) - Date.parse(from)) / HOUR_MS,
    0,
  );
  const columns: Record<string, (row: UsageRow) => CsvCell> = {
    key: ({ key }) => key,
    hours: ({ hours }) => hours,
    borrowedHours: ({ borrowedHours }) => borrowedHours,
    lostHours: ({ lostHours }) => lostHours,
    jobs: ({ jobs }) => jobs,
    waitSecondsP50: ({ waitSeconds }) => waitSeconds.p50,
    waitSecondsP90: ({ waitSeconds }) => waitSeconds.p90,
    quotaHours: ({ quotaHours }) => quotaHours,
    cost: ({ cost }) => cost,
    unpricedHours: ({ unpricedHours }) => unpricedHours,
    currency: () => usage.currency,
    resource: () => usage.resource,
    by: () => usage.by,
    from: () => usage.from,
    to: () => usage.to,
    timeZone: () => usage.timeZone,
    hoursNotRecorded: () => gapHours,
    generatedUntil: () => usage.generatedUntil,
  };
  const lines = usage.rows.map((row) => csvLine(Object.values(columns).map((cell) => cell(row))));
  return BYTE_ORDER_MARK + csvLine(Object.keys(columns)) + lines.join('');
}
