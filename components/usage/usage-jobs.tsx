import type { ReactNode } from 'react';
import { PastJobLink } from '@/components/ledger/past-job';
import { Fetched } from '@/components/ui/fetched';
import { SkeletonRows } from '@/components/ui/skeleton';
import { type Column, Table } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { WorkloadStateBadge } from '@/components/workloads/state-badge';
import { formatMoment, type HoursUnit } from '@/lib/client/ledger/format';
import { useReport } from '@/lib/client/ledger/reports';
import { formatNumber, plural } from '@/lib/model/common/words';
import type { UsageJobs } from '@/lib/model/ledger/usage';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Query } from '@/lib/model/stream';
import { apiPaths } from '@/lib/paths';

type Job = UsageJobs['jobs'][number];

function columnsOf(unit: HoursUnit, timeZone: string): Column<Job>[] {
  return [
    { title: 'Name', cell: (job) => <PastJobLink job={job} /> },
    {
      title: 'Queue',
      className: 'w-52 max-lg:hidden',
      cell: ({ queue, grantedBy = queue }) => (
        <p className="text-soft truncate text-xs">{queueLabel(grantedBy)}</p>
      ),
    },
    { title: 'State', className: 'w-32 max-sm:hidden', cell: (job) => <WorkloadStateBadge workload={job} /> },
    {
      title: 'Submitted',
      className: 'w-36 max-md:hidden',
      cell: ({ createdAt }) => <Time at={createdAt}>{formatMoment(createdAt, timeZone)}</Time>,
    },
    {
      title: 'Held',
      align: 'right',
      className: 'w-28',
      cell: ({ hours, estimated }) => (
        <span
          title={estimated ? 'Its start or end fell in a gap' : undefined}
          className="font-medium tabular-nums"
        >
          {estimated && <span className="text-dim font-normal">about </span>}
          {unit.format(hours)}
        </span>
      ),
    },
  ];
}

/** The jobs behind a report's figures, the largest first. */
export function UsageJobList({ query, unit }: { query: Query; unit: HoursUnit }): ReactNode {
  const report = useReport<UsageJobs>(apiPaths.usageJobs(query));
  if (report.isPlaceholderData) return <SkeletonRows label="Loading the jobs" rows={4} />;
  return (
    <Fetched what="the jobs" query={report}>
      {({ jobs, total, timeZone }) =>
        jobs.length === 0 ? (
          <p className="text-dim p-8 text-center">No job held any in this period.</p>
        ) : (
          <>
            <Table label="Jobs" columns={columnsOf(unit, timeZone)} rows={jobs} rowKey={({ uid }) => uid} />
            {total > jobs.length && (
              <p className="text-dim border-t p-3 text-center">
                The {formatNumber(jobs.length)} largest of {plural(total, 'job')}. A filter or a shorter
                period shows the others.
              </p>
            )}
          </>
        )
      }
    </Fetched>
  );
}
