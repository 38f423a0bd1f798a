import type { ReactNode } from 'react';
import { Button, ButtonLink } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { FilterMenu } from '@/components/ui/menu';
import { Pager } from '@/components/ui/pager';
import { SearchField } from '@/components/ui/search-field';
import { SkeletonRows } from '@/components/ui/skeleton';
import { NoWorkloads } from '@/components/workloads/no-workloads';
import { WorkloadTable } from '@/components/workloads/workload-table';
import { useView } from '@/lib/client/live';
import { usePaging } from '@/lib/client/paging';
import { listParameter, type UrlChanges, useUrlState } from '@/lib/client/url-state';
import { capitalize } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { WORK_STATES } from '@/lib/model/vocabulary';
import { paths } from '@/lib/paths';

const PAGE_SIZE = 25;
const STATES = WORK_STATES.map((state) => ({ value: state, label: capitalize(state) }));

/** A page of the queue's work, filtered and sorted by the server, and live. */
export function WorkloadsTab({ queue }: { queue: Queue }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const paging = usePaging();
  const q = parameters.get('q') ?? '';
  const states = listParameter(parameters, 'state');
  const sort = parameters.get('sort') ?? 'state';
  const { data, problem } = useView(
    'workloads',
    {
      queue: queue.id,
      cluster: queue.cluster,
      q,
      state: states.join(','),
      sort,
      collapse: 'true',
      limit: PAGE_SIZE,
      cursor: paging.cursor,
    },
    { keepPrevious: true },
  );
  const change = (changes: UrlChanges): void => updateUrl({ ...changes, cursor: undefined });

  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b p-3 sm:px-4">
        <SearchField label="Search workloads" value={q} onChange={(text) => change({ q: text })} />
        <FilterMenu
          label="State"
          options={STATES}
          selected={states}
          onChange={(values) => change({ state: values.join(',') })}
        />
        <ButtonLink
          href={paths.workloads({ queue: queue.id, cluster: queue.cluster, q, state: states.join(',') })}
        >
          Open in Workloads
        </ButtonLink>
        <Pager paging={paging} total={data?.total} next={data?.nextCursor} />
      </div>
      {problem && (
        <div className="p-4">
          <ProblemCallout
            title="Could not list the workloads"
            problem={problem}
            action={
              <Button onClick={() => change({ q: undefined, state: undefined, sort: undefined })}>
                Clear filters
              </Button>
            }
          />
        </div>
      )}
      {!data && !problem && <SkeletonRows label="Loading workloads" rows={5} />}
      {data?.workloads.length === 0 && (
        <NoWorkloads
          known={data.total !== null && queue.counts !== null}
          filtered={q !== '' || states.length > 0 || paging.cursor !== undefined}
        />
      )}
      {data && data.workloads.length > 0 && (
        <WorkloadTable workloads={data.workloads} sort={sort} onSort={(value) => change({ sort: value })} />
      )}
    </>
  );
}
