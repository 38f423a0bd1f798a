import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { MINUTE_MS } from '@/lib/model/common/clock';
import type { EventList, Manifest } from '@/lib/model/common/schemas';
import type { ForecastScore } from '@/lib/model/forecast/forecast';
import type { Queue } from '@/lib/model/queues/queue';
import type { Session } from '@/lib/model/session';
import { apiPaths } from '@/lib/paths';
import { requestJson } from './request';

/** Events and YAML are not watched, so they are read again while on screen. */
const REFRESH_MS = 10_000;

/** Rights change, and asking also renews a session before it runs out. */
const SESSION_REFRESH_MS = 30_000;

export function useSession(): Session | undefined {
  return useQuery({
    queryKey: ['session'],
    queryFn: ({ signal }) => requestJson<Session>(apiPaths.session(), { signal }),
    staleTime: Infinity,
    refetchInterval: ({ state }) => state.data?.auth !== 'local' && SESSION_REFRESH_MS,
    retry: true,
  }).data;
}

/** False until the session is known, so that a read-only console, or a tenant's, never flashes its buttons. */
export function useCanAct(): boolean {
  return useSession()?.mayAct === true;
}

function useOnDemand<Answer>(
  url: string,
  queue: Queue,
  refetchInterval = REFRESH_MS,
): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [url, queue.uid, queue.state],
    queryFn: ({ signal }) => requestJson<Answer>(url, { signal }),
    refetchInterval,
    gcTime: 0,
  });
}

export function useQueueEvents(queue: Queue): UseQueryResult<EventList> {
  return useOnDemand(apiPaths.queueEvents(queue), queue);
}

export function useQueueYaml(queue: Queue): UseQueryResult<Manifest> {
  return useOnDemand(apiPaths.queueYaml(queue), queue);
}

export function useForecastScore(queue: Queue): UseQueryResult<ForecastScore> {
  return useOnDemand(apiPaths.forecastScore(queue), queue, MINUTE_MS);
}
