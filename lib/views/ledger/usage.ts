import { HOUR_MS } from '@/lib/model/common/clock';
import { BYTE_ORDER_MARK, type CsvCell, csvLine } from '@/lib/model/common/csv';
import type { Notice } from '@/lib/model/common/schemas';
import type { PreemptionQuery, Preemptions } from '@/lib/model/ledger/preemptions';
import type { Usage, UsageFilter, UsageJobs, UsageQuery, UsageRow } from '@/lib/model/ledger/usage';
import { ask, type LedgerContext, periodRequest } from './scope';

export async function usageOf(context: LedgerContext, query: UsageQuery): Promise<Usage> {
  const { prices, labelKeys } = context.ledger;
  const request = { ...(await periodRequest(context, query)), by: query.by, daily: query.daily ?? false };
  const usage = await ask(context, async (service) => {
    const resources = prices ? await service.resources(request) : [];
    return service.usage(
      request,
      labelKeys,
      Object.fromEntries(resources.map((name) => [name, prices?.of(name)])),
    );
  });
  return { ...usage, currency: usage.total.cost === undefined ? undefined : prices?.currency };
}

export async function usageJobsOf(context: LedgerContext, query: UsageFilter): Promise<UsageJobs> {
  const request = await periodRequest(context, query);
  return ask(context, (service) => service.topJobs(request));
}

export async function preemptionsOf(context: LedgerContext, query: PreemptionQuery): Promise<Preemptions> {
  const request = { ...(await periodRequest(context, query)), limit: query.limit };
  const sources = context.contexts
    .flatMap(({ cluster }) => cluster.sources)
    .filter(({ watches }) => !watches.absent);
  const notices = new Map(
    sources
      .flatMap(({ driver }) => driver.preemptionNotices?.() ?? [])
      .map((one): [string, Notice] => [one.code, one]),
  );
  return {
    ...(await ask(context, (service) => service.preemptions(request))),
    notices: [...notices.values()],
  };
}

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
