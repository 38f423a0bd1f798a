import type { ReactNode } from 'react';
import { BriefRange } from '@/components/forecast/admission';
import { QueueLink } from '@/components/queues/queue-link';
import { Checkbox } from '@/components/ui/checkbox';
import { Dash } from '@/components/ui/count';
import { type Column, type RowWindow, Table } from '@/components/ui/table';
import { Elapsed } from '@/components/ui/time';
import { isEstimate } from '@/lib/client/forecast';
import { formatAmounts } from '@/lib/client/format';
import type { Picking } from '@/lib/client/workload-selection';
import { formatNumber } from '@/lib/model/common/words';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { jobUidOf, shownAs } from '@/lib/model/records';
import { isUnfinished } from '@/lib/model/vocabulary';
import { WHY_TITLES } from '@/lib/model/workloads/why';
import type { Workload } from '@/lib/model/workloads/workload';
import { BorrowedMark } from './borrowed-mark';
import { JobLink, Position, ReplicaLink, WhyCell } from './cells';
import { JobStateBadge } from './replicas';
import { WorkloadStateBadge } from './state-badge';

function nameColumn(current: string | undefined): Column<Workload> {
  return {
    title: 'Name',
    sort: 'name',
    cell: (workload) =>
      current ? (
        <ReplicaLink workload={workload} current={workload.uid === current} />
      ) : (
        <JobLink workload={workload} />
      ),
  };
}

function stateColumn(ofJob: boolean): Column<Workload> {
  const StateBadge = ofJob ? JobStateBadge : WorkloadStateBadge;
  return {
    title: 'State',
    sort: 'state',
    className: 'w-34 md:w-[42%] xl:w-[32%]',
    cell: (workload) => (
      <div className="@container items-center gap-2 md:flex">
        <span className="flex shrink-0 md:min-w-22">
          <StateBadge workload={workload} />
        </span>{' '}
        <span className="min-w-0 max-md:hidden">
          <WhyCell workload={workload} ofJob={ofJob} />
        </span>
        <span className="flex shrink-0 empty:hidden max-md:hidden">
          <BorrowedMark workload={workload} />
        </span>
        {workload.borrowed && !workload.why && (
          <p className="text-violet text-2xs leading-4 md:hidden">Queue borrows</p>
        )}
        {workload.why && workload.why.code !== 'suspended' && (
          <p className="text-dim text-2xs truncate leading-4 md:hidden">
            {isEstimate(workload.forecast) ? (
              <BriefRange estimate={workload.forecast} />
            ) : (
              WHY_TITLES[workload.why.code]
            )}
          </p>
        )}
      </div>
    ),
  };
}

const QUEUE: Column<Workload> = {
  title: 'Queue',
  sort: 'queue',
  className: 'max-lg:hidden',
  fit: { text: ({ queue }) => parseQueueId(queue)?.name, most: 16 },
  cell: ({ queue: id, cluster, queueMissing }) => {
    const name = parseQueueId(id)?.name;
    if (!name || queueMissing) return <p className="text-dim truncate text-xs line-through">{name}</p>;
    return (
      <QueueLink
        queue={{ id, cluster }}
        className="text-soft hover:text-accent block truncate rounded-sm py-1 text-xs"
      >
        {name}
      </QueueLink>
    );
  },
};

const FIGURES: Column<Workload>[] = [
  {
    title: 'In line',
    align: 'right',
    className: 'w-16 max-sm:hidden',
    cell: (workload) => <Position workload={workload} />,
  },
  {
    title: 'Requests',
    className: 'w-44 max-xl:hidden',
    cell: ({ requests, replicas }) => {
      const text = formatAmounts(replicas?.requests ?? requests);
      return (
        <p title={text} className="text-soft truncate text-xs tabular-nums">
          {text || <Dash />}
        </p>
      );
    },
  },
  {
    title: 'Priority',
    sort: '-priority',
    align: 'right',
    className: 'w-22 max-md:hidden',
    cell: ({ priority }) => <span className="text-soft tabular-nums">{formatNumber(priority)}</span>,
  },
  {
    title: 'Age',
    sort: 'createdAt',
    align: 'right',
    className: 'w-20 max-sm:hidden',
    cell: ({ createdAt }) => <Elapsed since={createdAt} />,
  },
];

function pickColumn({ picked, pick }: Picking): Column<Workload> {
  return {
    title: 'Selected',
    header: <span className="sr-only">Selected</span>,
    className: 'w-8 pr-0! sm:w-9',
    cell: (workload) =>
      isUnfinished(workload.state) && (
        <Checkbox
          label={`Select ${shownAs(workload).name}`}
          checked={picked.has(jobUidOf(workload))}
          onChange={(checked) => pick(workload, checked)}
        />
      ),
  };
}

interface Props {
  workloads: Workload[];
  sort: string;
  onSort: (sort: string) => void;
  /** For a list that spans queues. */
  window?: RowWindow;
  picking?: Picking | undefined;
  /** With this UID, the rows are the replicas of that workload's job. Otherwise each row is a job. */
  current?: string;
}

export function WorkloadTable({ workloads, sort, onSort, window, picking, current }: Props): ReactNode {
  return (
    <Table
      label="Workloads"
      columns={[
        ...(picking ? [pickColumn(picking)] : []),
        nameColumn(current),
        stateColumn(!current),
        ...(window ? [QUEUE] : []),
        ...FIGURES.filter(({ title }) => !current || title !== 'Requests'),
      ]}
      rows={workloads}
      window={window}
      rowKey={({ uid }) => uid}
      rowClassName={(workload) =>
        (workload.uid === current || picking?.picked.has(jobUidOf(workload))) && 'bg-accent-tint'
      }
      sort={sort}
      onSort={onSort}
    />
  );
}
