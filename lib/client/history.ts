import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { LIMITS } from '@/lib/model/common/limits';
import type { HistoryRange, QueueHistory, Sparkline, Sparklines } from '@/lib/model/queues/history';
import type { Queue } from '@/lib/model/queues/queue';
import { apiPaths } from '@/lib/paths';
import { useConnection } from './live';
import { requestJson } from './request';

const REFRESH_MS = { chart: 5_000, longChart: 60_000, sparkline: 15_000 };
// Long enough for rows that are only scrolled past to cancel their requests.
const GATHER_MS = 100;

interface PendingRequest {
  queue: Queue;
  signal: AbortSignal;
  resolve(sparkline: Promise<Sparkline | null>): void;
}

let pending: PendingRequest[] = [];

function sendPending(): void {
  let left = pending.filter(({ signal }) => !signal.aborted);
  pending = [];
  while (left[0]) {
    const { cluster } = left[0].queue;
    const some = left.filter(({ queue }) => queue.cluster === cluster).slice(0, LIMITS.sparklinesPerRequest);
    left = left.filter((request) => !some.includes(request));
    const answer = requestJson<Sparklines>(
      apiPaths.sparklines(
        cluster,
        some.map(({ queue }) => queue.id),
      ),
    );
    for (const { queue, resolve } of some)
      resolve(answer.then(({ sparklines }) => sparklines.find(({ id }) => id === queue.id) ?? null));
  }
}

/** The rows on screen share one request. */
function fetchSparkline(queue: Queue, signal: AbortSignal): Promise<Sparkline | null> {
  if (pending.length === 0) setTimeout(sendPending, GATHER_MS);
  return new Promise((resolve) => pending.push({ queue, signal, resolve }));
}

/** `null` when the viewer is shown none. */
export function useSparkline(queue: Queue): UseQueryResult<Sparkline | null> {
  const live = useConnection().connection.status === 'live';
  return useQuery({
    queryKey: ['sparkline', queue.uid],
    queryFn: ({ signal }) => fetchSparkline(queue, signal),
    enabled: live,
    // All rows refresh at the same moment, whenever each appeared.
    refetchInterval: () => REFRESH_MS.sparkline - (Date.now() % REFRESH_MS.sparkline),
    staleTime: REFRESH_MS.sparkline,
    gcTime: REFRESH_MS.sparkline,
  });
}

export function useQueueHistory(queue: Queue, range: HistoryRange): UseQueryResult<QueueHistory> {
  const live = useConnection().connection.status === 'live';
  return useQuery({
    queryKey: ['history', queue.uid, queue.state, range],
    queryFn: ({ signal }) => requestJson<QueueHistory>(apiPaths.queueHistory(queue, range), { signal }),
    enabled: live,
    refetchInterval: range === '1h' || range === '6h' ? REFRESH_MS.chart : REFRESH_MS.longChart,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
