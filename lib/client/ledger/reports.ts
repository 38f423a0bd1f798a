import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { knownZone, localZone } from '@/lib/model/common/time-zone';
import type { LedgerStatus } from '@/lib/model/ledger/ledger';
import type { Usage } from '@/lib/model/ledger/usage';
import type { Query } from '@/lib/model/stream';
import { apiPaths } from '@/lib/paths';
import { problemOf, requestJson } from '../request';
import { DEFAULT_PRESET, isPreset, periodBefore, type Preset, presetPeriod } from './period';

const REFRESH_MS = 30_000;
const STARTING_REFRESH_MS = 2_000;

export const PERIOD_PARAMETERS = ['period', 'from', 'to', 'timeZone'] as const;
export const PREEMPTION_FILTERS = ['queue', 'namespace'] as const;
export const USAGE_FILTERS = [...PREEMPTION_FILTERS, 'flavor', 'user', 'label'] as const;

export function pick(parameters: URLSearchParams, names: readonly string[]): Record<string, string> {
  return Object.fromEntries([...parameters].filter(([name, value]) => value && names.includes(name)));
}

/** Undefined where the period is typed. */
export function presetOf(parameters: URLSearchParams): Preset | undefined {
  if (parameters.get('from') || parameters.get('to')) return undefined;
  const period = parameters.get('period') ?? '';
  return isPreset(period) ? period : DEFAULT_PRESET;
}

/** The API's query for a page's address. The server names what is wrong with a time or a zone. */
export function reportQuery(parameters: URLSearchParams, filters: readonly string[]): Query {
  const timeZone = parameters.get('timeZone') || localZone();
  const preset = presetOf(parameters);
  return {
    ...pick(parameters, ['cluster', 'resource', 'from', 'to', ...filters]),
    ...(preset && knownZone(timeZone) && presetPeriod(preset, Date.now(), timeZone)),
    timeZone,
  };
}

/** The ledger is not in the stream, so a report is read again while on screen, and once the ledger has started. */
export function useReport<Answer>(url: string): UseQueryResult<Answer> {
  const starting = useLedgerStatus()?.status === 'starting';
  return useQuery({
    queryKey: ['report', url, starting],
    queryFn: ({ signal }) => requestJson<Answer>(url, { signal }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => problemOf(state.error).code !== 'ledgerOff' && REFRESH_MS,
  });
}

export function useLedgerStatus(): LedgerStatus | undefined {
  return useQuery({
    queryKey: ['ledger'],
    queryFn: ({ signal }) => requestJson<LedgerStatus>(apiPaths.ledger(), { signal }),
    refetchInterval: ({ state }) => (state.data?.status === 'starting' ? STARTING_REFRESH_MS : REFRESH_MS),
  }).data;
}

/** The same report for the period before that of `usage`. */
export function useUsageBefore(
  query: Query,
  { data: usage, dataUpdatedAt, isPlaceholderData }: UseQueryResult<Usage>,
  byMonth: boolean,
): UseQueryResult<Usage> {
  const subject = `${apiPaths.usage(query)} ${byMonth}`;
  const period = usage && !isPlaceholderData && periodBefore(usage, dataUpdatedAt, byMonth);
  const url = period && apiPaths.usage({ ...query, ...period, resource: usage.resource });
  return useQuery({
    queryKey: ['before', subject, url],
    queryFn: ({ signal }) => requestJson<Usage>(url || '', { signal }),
    enabled: Boolean(url),
    // The period moves on with each refresh. Another report's figures must never stand in.
    placeholderData: (last, lastQuery) => (lastQuery?.queryKey[1] === subject ? last : undefined),
  });
}
