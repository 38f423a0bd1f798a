import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { ProblemDocument } from '@/lib/model/common/problem';
import type { Query } from '@/lib/model/stream';
import type { JobList } from '@/lib/model/workloads/job-search';
import { apiPaths } from '@/lib/paths';
import { problemOf, requestJson } from './request';

const SHORTEST_SEARCH = 2;
const REST_MS = 500;
const REFRESH_MS = 15_000;

export interface JobSearch {
  data: JobList | undefined;
  problem: ProblemDocument | undefined;
  searching: boolean;
}

/** Each search reads from the cluster, so it waits for a pause in typing, and repeats only while it has results. */
export function useJobSearch(q: string = '', query: Query = {}): JobSearch {
  const url = q.trim().length >= SHORTEST_SEARCH ? apiPaths.jobs({ ...query, q }) : '';
  const [rested, setRested] = useState('');
  useEffect(() => {
    const rest = setTimeout(() => setRested(url), REST_MS);
    return () => clearTimeout(rest);
  }, [url]);
  const { data, error, isPending } = useQuery({
    queryKey: ['jobs', url],
    queryFn: ({ signal }) => requestJson<JobList>(url, { signal }),
    enabled: url !== '' && url === rested,
    refetchInterval: ({ state }) => (state.error || state.data?.jobs.length ? REFRESH_MS : false),
    gcTime: 0,
  });
  return { data, problem: error ? problemOf(error) : undefined, searching: url !== '' && isPending };
}
