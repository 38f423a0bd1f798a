import type { ReactNode } from 'react';
import { ProblemCallout } from '@/components/ui/callout';
import { Pager } from '@/components/ui/pager';
import { SkeletonRows } from '@/components/ui/skeleton';
import { describeReplicas } from '@/components/workloads/replicas';
import { WorkloadTable } from '@/components/workloads/workload-table';
import { useView } from '@/lib/client/live';
import { usePaging } from '@/lib/client/paging';
import { useUrlState } from '@/lib/client/url-state';
import { jobUidOf } from '@/lib/model/records';
import { COUNTED_STATES } from '@/lib/model/vocabulary';
import type { Workload } from '@/lib/model/workloads/workload';

const PAGE_SIZE = 25;

/** All the workloads of the job that this one belongs to, live. */
export function Replicas({ workload }: { workload: Workload }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const paging = usePaging();
  const sort = parameters.get('sort') ?? 'state';
  const { data, problem } = useView(
    'workloads',
    {
      job: jobUidOf(workload),
      namespace: workload.namespace,
      cluster: workload.cluster,
      state: COUNTED_STATES.join(','),
      sort,
      limit: PAGE_SIZE,
      cursor: paging.cursor,
    },
    { keepPrevious: true },
  );
  if (problem)
    return (
      <div className="p-4">
        <ProblemCallout title="Could not list the replicas" problem={problem} />
      </div>
    );
  if (!data) return <SkeletonRows label="Loading replicas" rows={3} />;
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2">
        <p className="text-soft">{workload.replicas && describeReplicas(workload.replicas)}</p>
        <Pager paging={paging} total={data.total} next={data.nextCursor} />
      </div>
      <WorkloadTable
        workloads={data.workloads}
        current={workload.uid}
        sort={sort}
        onSort={(value) => updateUrl({ sort: value, cursor: undefined })}
      />
    </>
  );
}
