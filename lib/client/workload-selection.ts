import { useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import { LIMITS } from '@/lib/model/common/limits';
import { jobUidOf } from '@/lib/model/records';
import { type Query, viewName } from '@/lib/model/stream';
import { isUnfinished } from '@/lib/model/vocabulary';
import type { Workload, WorkloadList } from '@/lib/model/workloads/workload';
import { apiPaths } from '@/lib/paths';
import { requestJson } from './request';

const CHECK_MS = 2000;

export interface Picking {
  /** By the UID of the job. */
  picked: ReadonlyMap<string, Workload>;
  pick: (workload: Workload, picked: boolean) => void;
}

function byJob(workloads: Workload[]): Map<string, Workload> {
  return new Map(workloads.map((workload) => [jobUidOf(workload), workload]));
}

/** The row that the list now has for each of these jobs, or `null` for none. A job is absent until that is known. */
function useRowsOf(jobs: string[], query: Query): Map<string, Workload | null> {
  const size = LIMITS.filterValues;
  const parts = Array.from({ length: Math.ceil(jobs.length / size) }, (_, at) =>
    jobs.slice(at * size, (at + 1) * size),
  );
  const answers = useQueries({
    queries: parts.map((part) => {
      const url = apiPaths.workloads({ ...query, job: part.join(','), limit: size });
      return {
        queryKey: [url],
        queryFn: ({ signal }: { signal: AbortSignal }) => requestJson<WorkloadList>(url, { signal }),
        refetchInterval: CHECK_MS,
        gcTime: 0,
      };
    }),
  });
  return new Map(
    answers.flatMap(({ data }, at) => {
      const rows = byJob(data?.workloads ?? []);
      return data ? (parts[at] ?? []).map((job) => [job, rows.get(job) ?? null] as const) : [];
    }),
  );
}

/**
 * The ticked jobs of the list that `query` asks for. A new filter clears them, and a job that ends or stops matching
 * loses its tick. The browser holds only `window`, so the server is asked about rows that were scrolled away.
 */
export function useWorkloadSelection(
  query: Query,
  window: WorkloadList | undefined,
): Picking & { clear: () => void } {
  const filter = viewName('', { ...query, sort: undefined });
  const [ticks, setTicks] = useState({ filter, rows: new Map<string, Workload>() });
  const ticked = ticks.filter === filter ? [...ticks.rows] : [];
  const atHand = byJob(window?.workloads ?? []);
  const whole = window !== undefined && window.workloads.length >= (window.total ?? 0);
  const away = useRowsOf(whole ? [] : ticked.map(([job]) => job).filter((job) => !atHand.has(job)), query);

  const picked = new Map<string, Workload>();
  for (const [job, earlier] of ticked) {
    const row = atHand.get(job) ?? (whole ? null : away.has(job) ? away.get(job) : earlier);
    if (row && isUnfinished(row.state)) picked.set(job, row);
  }
  if (ticks.filter !== filter || picked.size < ticks.rows.size) setTicks({ filter, rows: picked });

  return {
    picked,
    pick: (workload, on) => {
      const rows = new Map(picked);
      if (on) rows.set(jobUidOf(workload), workload);
      else rows.delete(jobUidOf(workload));
      setTicks({ filter, rows });
    },
    clear: () => setTicks({ filter, rows: new Map() }),
  };
}
