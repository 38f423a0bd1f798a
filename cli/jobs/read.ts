import { LIMITS } from '@/lib/model/common/limits';
import type { Source } from '@/lib/model/common/schemas';
import type { Query } from '@/lib/model/stream';
import { isBehind } from '@/lib/model/vocabulary';
import type { WorkloadList } from '@/lib/model/workloads/workload';
import type { Api } from '../backend/api';
import { Failure } from '../failure';

/** Page after page, up to `limit` rows. */
export async function readWorkloads(api: Api, query: Query, limit: number = Infinity): Promise<WorkloadList> {
  const page = (have: number, cursor?: string): Promise<WorkloadList> =>
    api.get<WorkloadList>('workloads', { ...query, cursor, limit: Math.min(limit - have, LIMITS.pageSize) });
  const list = await page(0);
  while (list.nextCursor && list.workloads.length < limit) {
    const { workloads, nextCursor } = await page(list.workloads.length, list.nextCursor);
    list.workloads.push(...workloads);
    list.nextCursor = nextCursor;
  }
  return list;
}

/** Why a list of jobs cannot be taken for the whole truth, if so. */
export function gapInJobs({
  sources,
  total,
}: {
  sources: Source[];
  total?: number | null;
}): Failure | undefined {
  if (sources.some(({ status }) => isBehind(status)))
    return new Failure('unreachable', 'Some jobs could not be read, or their data is out of date.');
  return total === null ? new Failure('forbidden', 'You may not list these jobs.') : undefined;
}
