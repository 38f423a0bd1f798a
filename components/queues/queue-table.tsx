import dynamic from 'next/dynamic';
import type { ReactNode } from 'react';
import { Checkbox } from '@/components/ui/checkbox';
import { Dash } from '@/components/ui/count';
import { type Column, Table } from '@/components/ui/table';
import { Elapsed } from '@/components/ui/time';
import { useCanAct } from '@/lib/client/queries';
import { shownWait } from '@/lib/client/queue-order';
import { members, type TreeRow } from '@/lib/client/queue-tree';
import type { Queue } from '@/lib/model/queues/queue';
import { CountCell, QuotaCell, StateCell } from './cells';
import { NameCell, nodeName } from './name-cell';
import { RowMenu } from './row-menu';
import type { Selection } from './use-selection';

const Sparkline = dynamic(async () => (await import('@/components/history/sparkline')).Sparkline, {
  ssr: false,
});

function ofQueue(cell: (queue: Queue) => ReactNode): (row: TreeRow) => ReactNode {
  return ({ node }) => node.type === 'queue' && cell(node.queue);
}

const FIGURES: Column<TreeRow>[] = [
  {
    title: 'State',
    sort: 'state',
    className: 'w-24 sm:w-28 md:w-[18%]',
    cell: ofQueue((queue) => <StateCell queue={queue} />),
  },
  ...(['Pending', 'Admitted'] as const).map((title): Column<TreeRow> => {
    const state = title === 'Pending' ? 'pending' : 'admitted';
    return {
      title,
      sort: `-${state}`,
      align: 'right',
      className: 'w-24 max-sm:hidden wide:w-32',
      cell: ({ node }) => <CountCell node={node} state={state} />,
    };
  }),
  {
    title: 'Last hour',
    className: 'w-26 pl-5! max-lg:hidden',
    cell: ofQueue((queue) => <Sparkline queue={queue} />),
  },
  {
    title: 'Oldest wait',
    sort: '-wait',
    align: 'right',
    className: 'w-26 max-lg:hidden',
    cell: ofQueue((queue) => {
      const since = shownWait(queue);
      return since ? <Elapsed since={since} /> : <Dash />;
    }),
  },
  {
    title: 'Fullest quota',
    sort: '-quota',
    className: 'w-60 max-xl:hidden wide:w-66 wide:pl-6!',
    cell: ofQueue((queue) => <QuotaCell queue={queue} />),
  },
];

interface Props {
  rows: TreeRow[];
  /** Every queue that passes the filter, folded away or not. */
  matching: Queue[];
  selection: Selection;
  sort: string;
  onSort: (sort: string) => void;
  onFold: (key: string) => void;
}

export function QueueTable({ rows, matching, selection, sort, onSort, onFold }: Props): ReactNode {
  const canAct = useCanAct();
  const checkbox = (label: string, queues: Queue[]): ReactNode => (
    <Checkbox
      label={label}
      checked={selection.covers(queues)}
      onChange={(checked) => selection.set(queues, checked)}
    />
  );
  const select: Column<TreeRow> = {
    title: 'Select',
    header: checkbox('Select all that match', matching),
    className: 'w-8 pr-0! sm:w-9',
    cell: ({ node }) =>
      node.type !== 'source' &&
      checkbox(`Select ${nodeName(node)}`, node.type === 'queue' ? [node.queue] : members(node)),
  };
  const name: Column<TreeRow> = {
    title: 'Name',
    sort: 'name',
    cell: (row) => <NameCell row={row} onFold={onFold} />,
  };
  const menu: Column<TreeRow> = {
    title: 'Actions',
    header: <span className="sr-only">Actions</span>,
    align: 'right',
    className: 'w-9 pr-1! pl-0! sm:w-11 sm:pr-2!',
    cell: ({ node }) => node.type !== 'source' && <RowMenu node={node} select={selection.set} />,
  };
  return (
    <Table
      label="Queues"
      columns={canAct ? [select, name, ...FIGURES, menu] : [name, ...FIGURES]}
      rows={rows}
      rowKey={({ node }) => (node.type === 'queue' ? node.queue.uid : node.key)}
      rowClassName={({ node }) =>
        node.type === 'source'
          ? 'bg-subtle'
          : node.type === 'queue' && selection.covers([node.queue]) && 'bg-accent-tint'
      }
      sort={sort}
      onSort={onSort}
    />
  );
}
