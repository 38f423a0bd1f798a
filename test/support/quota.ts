import type { QuotaAnswer, QuotaRequest } from '@/lib/model/quota/change';
import type { Api } from './api';

export const CHANGES = '/api/v1/quota-changes';

export function changeQuota(api: Api, request: QuotaRequest) {
  return api.post<QuotaAnswer>(CHANGES, { waitSeconds: 60, ...request });
}

/** The names of the jobs under each effect. */
export function effectsOf({ impact }: QuotaAnswer): Record<string, string[]> {
  return Object.fromEntries(
    Object.entries(impact ?? {}).map(([effect, { jobs }]) => [effect, jobs.map(({ name }) => name).sort()]),
  );
}
