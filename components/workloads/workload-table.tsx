import type { ReactNode } from 'react';
import { Dash } from '@/components/ui/count';
import { type Column, Table } from '@/components/ui/table';
import { Elapsed } from '@/components/ui/time';
import { formatAmounts, formatNumber } from '@/lib/client/format';
import type { Workload } from '@/lib/model/workload';
import { WorkloadStateBadge } from './state-badge';

const COLUMNS: Column<Workload>[] = [
  {
    title: 'Name',
    sort: 'name',
    // People know their job by its own name, not by its Workload's.
    cell: ({ owner, name, namespace, kind }) => (
      <div title={`${kind} ${namespace}/${name}`} className="leading-4.5">
        <p className="truncate font-medium">{owner?.name ?? name}</p>
        <p className="text-dim text-2xs truncate">
          {owner?.kind ?? kind} in {namespace}
        </p>
      </div>
    ),
  },
  {
    title: 'State',
    sort: 'state',
    className: 'w-28 md:w-[34%]',
    cell: (workload) => (
      <div className="flex items-center gap-2">
        <WorkloadStateBadge workload={workload} />{' '}
        <span
          title={workload.why?.message}
          className="text-dim text-xs whitespace-normal max-md:hidden md:line-clamp-2"
        >
          {workload.why?.message ?? workload.detail}
        </span>
      </div>
    ),
  },
  {
    title: 'Requests',
    className: 'w-46 max-sm:hidden',
    cell: ({ requests }) => {
      const text = formatAmounts(requests);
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
    className: 'w-18 sm:w-20',
    cell: ({ createdAt }) => <Elapsed since={createdAt} />,
  },
];

interface Props {
  workloads: Workload[];
  sort: string;
  onSort: (sort: string) => void;
}

export function WorkloadTable({ workloads, sort, onSort }: Props): ReactNode {
  return (
    <Table
      label="Workloads"
      columns={COLUMNS}
      rows={workloads}
      rowKey={({ uid }) => uid}
      sort={sort}
      onSort={onSort}
    />
  );
}
