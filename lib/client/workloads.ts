import { furthest, type KnownRun, mergeRuns } from './known-runs';
import {
  type DefinedUseQueryResult,
  keepPreviousData,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { WorkRun, WorkRunAnswer, WorkRunList } from '@/lib/model/actions/workload-action';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { EventList, Manifest } from '@/lib/model/common/schemas';
import { type Query, viewName } from '@/lib/model/stream';
import type { Workload, WorkloadFacets, WorkloadList } from '@/lib/model/workloads/workload';
import type { Log, WorkloadAnswer } from '@/lib/model/workloads/workload-detail';
import { apiPaths, type WorkloadRef } from '@/lib/paths';
import { useView } from './live';
import { problemOf, requestJson } from './request';
import type { ViewState } from './view-cache';

/** The URL parameters that choose workloads, which are the API's too. */
export const FILTER_NAMES = [
  'q',
  'state',
  'queue',
  'namespace',
  'user',
  'flavor',
  'worker',
  'ownerKind',
  'why',
  'waitingLongerThan',
  'label',
  'suspension',
  'queueMissing',
] as const;
export type Filter = Partial<Record<(typeof FILTER_NAMES)[number], string>>;

export function filterOf(parameters: URLSearchParams): Filter {
  return Object.fromEntries(
    FILTER_NAMES.flatMap((name) => (parameters.get(name) ? [[name, parameters.get(name)]] : [])),
  ) as Filter;
}

// The window reaches a step above the screen and at least two below its top.
const WINDOW = { step: 30, rows: 120 };
const REST_MS = 500;
const REFRESH_MS = { onDemand: 10_000, log: 5_000, facets: 30_000, run: 500, runs: 3_000, deleted: 3_000 };

export function windowAt(firstVisibleRow: number): number {
  return Math.max(0, (Math.floor(firstVisibleRow / WINDOW.step) - 1) * WINDOW.step);
}

/**
 * The rows around `offset`, live. A new view opens the tab's stream again, with all its snapshots, so while the
 * person scrolls or types the rows are fetched, and the stream takes over once they pause.
 */
export function useWorkloadWindow(query: Query, offset: number): ViewState<WorkloadList> {
  const parameters = { ...query, offset: offset || undefined, limit: WINDOW.rows };
  const wanted = viewName('', parameters);
  const [watched, setWatched] = useState(wanted);
  useEffect(() => {
    const rest = setTimeout(() => setWatched(wanted), REST_MS);
    return () => clearTimeout(rest);
  }, [wanted]);
  const live = useView('workloads', Object.fromEntries(new URLSearchParams(watched)));
  const fetched = useQuery({
    queryKey: ['window', wanted],
    queryFn: ({ signal }) => requestJson<WorkloadList>(apiPaths.workloads(parameters), { signal }),
    enabled: wanted !== watched,
    gcTime: 0,
  });
  const [shown, setShown] = useState<WorkloadList>();
  const streamed = wanted === watched ? live : {};
  const data = streamed.data ?? fetched.data;
  if (data && data !== shown) setShown(data);
  const problem =
    streamed.problem ?? (fetched.isError && !streamed.data ? problemOf(fetched.error) : undefined);
  return problem ? { problem } : { data: data ?? shown };
}

function usePolled<Answer>(url: string, everyMs: number, ...alsoWhen: unknown[]): UseQueryResult<Answer> {
  return useQuery({
    queryKey: [url, ...alsoWhen],
    queryFn: ({ signal }) => requestJson<Answer>(url, { signal }),
    placeholderData: alsoWhen.length > 0 ? keepPreviousData : undefined,
    refetchInterval: everyMs,
    gcTime: 0,
  });
}

/** The rows around `offset`, with deleted work. The stream has only live work, so they are read again. */
export function usePastWindow(query: Query, offset: number): ViewState<WorkloadList> {
  const url = apiPaths.workloads({ ...query, past: 'true', offset: offset || undefined, limit: WINDOW.rows });
  const { data, error } = usePolled<WorkloadList>(url, REFRESH_MS.onDemand, 'past');
  return error ? { problem: problemOf(error) } : { data };
}

/** Another replica may be the one that records the deletion, a moment later. */
const DELETED_TRIES = 3;

interface DeletedWorkload {
  asking: boolean;
  answer?: WorkloadAnswer | undefined;
  /** Set where the ledger could not say whether it has the workload. */
  problem?: ProblemDocument | undefined;
}

/** Asks the ledger for a workload that is `missing` from the stream. */
export function useDeletedWorkload(workload: WorkloadRef, missing: boolean): DeletedWorkload {
  const url = apiPaths.workload(workload, '');
  const { data, isFetched } = useQuery({
    queryKey: ['deleted', url, missing],
    queryFn: ({ signal }): Promise<Omit<DeletedWorkload, 'asking'>> =>
      requestJson<WorkloadAnswer>(url, { signal }).then(
        (answer) => ({ answer }),
        (error: unknown) => ({
          problem: problemOf(error).code === 'notFound' ? undefined : problemOf(error),
        }),
      ),
    enabled: missing,
    refetchInterval: ({ state: { data: last, dataUpdateCount } }) =>
      !last?.answer?.workload.deletedAt &&
      (last?.problem !== undefined || dataUpdateCount < DELETED_TRIES) &&
      REFRESH_MS.deleted,
    gcTime: 0,
  });
  return { ...data, asking: missing && !isFetched };
}

export function useFacets(cluster: string | undefined): WorkloadFacets | undefined {
  return usePolled<WorkloadFacets>(apiPaths.workloadFacets(cluster), REFRESH_MS.facets).data;
}

function usePart<Answer>(workload: Workload, part: string): UseQueryResult<Answer> {
  const { state, detail, why, queue, priority } = workload;
  return usePolled(
    apiPaths.workload(workload, part),
    REFRESH_MS.onDemand,
    state,
    detail,
    why?.code,
    queue,
    priority,
  );
}

export function useWorkloadInFull(workload: Workload): UseQueryResult<WorkloadAnswer> {
  return usePart(workload, '');
}

export function useWorkloadEvents(workload: Workload): UseQueryResult<EventList> {
  return usePart(workload, '/events');
}

export function useWorkloadYaml(workload: Workload): UseQueryResult<Manifest> {
  return usePart(workload, '/yaml');
}

export function useWorkloadLog(workload: Workload, query: Query): UseQueryResult<Log> {
  return usePolled(apiPaths.workload(workload, '/log', query), REFRESH_MS.log);
}

export function useRuns(): WorkRun[] {
  const { data } = useQuery({
    queryKey: ['runs'],
    async queryFn({ client, queryKey, signal }) {
      const { runs } = await requestJson<WorkRunList>(apiPaths.workloadActions(), { signal });
      return mergeRuns(client.getQueryData<KnownRun[]>(queryKey) ?? [], runs);
    },
    refetchInterval: REFRESH_MS.runs,
    gcTime: 0,
  });
  return data?.map(({ run }) => run) ?? [];
}

const REPLICA_TRIES = 10;

/** Only the replica that started a run knows it, and a balancer may pick another for any request. */
export const ON_ANY_REPLICA = {
  retry: (failures: number, error: Error): boolean =>
    problemOf(error).code === 'notFound' && failures < REPLICA_TRIES,
  retryDelay: 50,
};

/** Follows a run to its end. */
export function useRun(started: WorkRun): DefinedUseQueryResult<WorkRun> {
  return useQuery<WorkRun>({
    queryKey: ['run', started.id],
    async queryFn({ client, queryKey, signal }) {
      const { run } = await requestJson<WorkRunAnswer>(apiPaths.workloadRun(started.id), { signal });
      return furthest(client.getQueryData<WorkRun>(queryKey), run);
    },
    ...ON_ANY_REPLICA,
    initialData: started,
    refetchInterval: ({ state }) => !state.data?.finishedAt && REFRESH_MS.run,
    gcTime: 0,
  });
}
