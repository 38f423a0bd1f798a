import type { Notice } from '@/lib/model/common/schemas';
import type { PreemptionQuery, Preemptions } from '@/lib/model/ledger/preemptions';
import type { Usage, UsageFilter, UsageJobs, UsageQuery } from '@/lib/model/ledger/usage';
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
