import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { TreeIndent } from '@/components/queues/name-cell';
import { QueueLink } from '@/components/queues/queue-link';
import { STATE_TONES } from '@/components/queues/state-badge';
import { Badge } from '@/components/ui/badge';
import { Dash } from '@/components/ui/count';
import { type Column, Table } from '@/components/ui/table';
import { Tooltip } from '@/components/ui/tooltip';
import { formatAmount, formatFairSharing } from '@/lib/client/format';
import { useSession } from '@/lib/client/queries';
import type { Source } from '@/lib/model/common/schemas';
import { capitalize, formatFigure } from '@/lib/model/common/words';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import type { QuotaPool, QuotaRow } from '@/lib/model/queues/quota-tree';
import { ChangeQuotaButton } from './edit/buttons';
import { QuotaBar } from './quota-bar';

/** A pool's heading has no `row`. */
interface Line {
  pool: QuotaPool;
  place: string;
  row?: QuotaRow;
}

function Figure({
  row,
  amount,
  className,
}: {
  row: QuotaRow;
  amount: number;
  className?: string;
}): ReactNode {
  return (
    <span className={clsx('tabular-nums', amount === 0 ? 'text-dim' : className)}>
      {formatFigure(row.quota.resource, amount)}
    </span>
  );
}

function Word({ children }: { children: string }): ReactNode {
  return <span className="text-dim text-xs">{children}</span>;
}

function kindOf({ kind, own, note, quota }: QuotaRow): string {
  if (note?.code === 'cohortImplicit') return `${kind}, by name only`;
  return own ? `${kind}, adds ${formatAmount(quota.resource, own)}` : kind;
}

/** Few rows have these, so they go under the name, and not in columns of their own. */
function Terms({ row: { quota, fairSharing } }: { row: QuotaRow }): ReactNode {
  const terms = [
    quota.guarantee && `guarantee ${formatFigure(quota.resource, quota.guarantee)}`,
    fairSharing && formatFairSharing(fairSharing),
  ].filter(Boolean);
  const text = capitalize(terms.join(' · '));
  return text ? (
    <p title={text} className="text-dim -mt-1.5 truncate pb-1 text-xs tabular-nums">
      {text}
    </p>
  ) : null;
}

function NameCell({ pool, place, row }: Line): ReactNode {
  if (!row) {
    return (
      <div className="flex items-baseline gap-2">
        <span className="truncate font-semibold">{pool.flavor ? `Flavor ${pool.flavor}` : place}</span>{' '}
        {pool.flavor && <span className="text-dim shrink-[100] truncate text-xs">{place}</span>}
      </div>
    );
  }
  const { id, name, state, note, depth } = row;
  return (
    <div className="flex h-[43px] items-center">
      <TreeIndent depth={depth} />
      <div className={clsx('min-w-0', depth > 0 && 'ml-1')}>
        <div className="flex items-center gap-2">
          {id ? (
            <QueueLink
              oneLine
              queue={{ id, cluster: pool.cluster }}
              className="hover:text-accent truncate rounded-sm py-1 font-medium"
            />
          ) : (
            <span title={name} className="truncate py-1 font-semibold">
              {name}
            </span>
          )}{' '}
          <span className="text-dim shrink-[100] truncate text-xs max-sm:hidden">{kindOf(row)}</span>
          {state && state !== 'open' && <Badge tone={STATE_TONES[state]}>{capitalize(state)}</Badge>}
          {note && note.code !== 'cohortImplicit' && (
            <Tooltip content={note.message}>
              <button
                type="button"
                aria-label={note.message}
                className="text-amber grid size-6 shrink-0 cursor-help place-items-center rounded"
              >
                <TriangleAlert aria-hidden className="size-3.5" />
              </button>
            </Tooltip>
          )}
        </div>
        <Terms row={row} />
      </div>
    </div>
  );
}

function figures(title: string, className: string, cell: (row: QuotaRow) => ReactNode): Column<Line> {
  return { title, className, align: 'right', cell: ({ row }) => row && cell(row) };
}

/** A figure that follows from the work is unknown with it. Otherwise a missing one does not apply. */
function booked(
  figure: 'reserved' | 'borrowed' | 'waiting',
  className?: string,
): (row: QuotaRow) => ReactNode {
  return function Booked(row) {
    const amount = row.quota[figure];
    if (amount !== null) return <Figure row={row} amount={amount} className={className} />;
    return row.quota.waiting === null ? <Word>Unknown</Word> : <Dash />;
  };
}

function given(row: QuotaRow, amount: number | null | undefined, otherwise: ReactNode = <Dash />): ReactNode {
  return amount === null || amount === undefined ? otherwise : <Figure row={row} amount={amount} />;
}

const COLUMNS: Column<Line>[] = [
  { title: 'Name', cell: (line) => <NameCell {...line} /> },
  {
    title: 'Share in use',
    className: 'w-[18%] max-md:hidden',
    cell: ({ row }) => row && <QuotaBar quota={row.quota} />,
  },
  figures('Used', 'w-19 font-medium sm:w-22', (row) => (
    // A phone has no room for the bar or for what is borrowed.
    <span className={clsx(row.quota.borrowed && 'max-sm:text-violet')}>
      {given(row, row.quota.used, <Word>Unknown</Word>)}
      {row.quota.reserved ? (
        // Stands in for the Reserved column, where there is no room for that.
        <span
          title="Reserved"
          className="text-dim block text-xs font-normal whitespace-nowrap tabular-nums xl:hidden"
        >
          +{formatFigure(row.quota.resource, row.quota.reserved)}
          <span className="sr-only"> reserved</span>
        </span>
      ) : null}
    </span>
  )),
  figures('Reserved', 'w-22 max-xl:hidden', booked('reserved')),
  figures('Nominal', 'w-19 sm:w-22', (row) => given(row, row.quota.nominal)),
  figures('Borrowed', 'w-22 max-sm:hidden', booked('borrowed', 'text-violet font-medium')),
  figures('Lendable', 'w-22 max-xl:hidden', (row) => given(row, row.quota.lendable)),
  figures('Limit', 'w-22 max-lg:hidden', (row) => given(row, row.quota.limit, <Word>Unlimited</Word>)),
  figures('Free', 'w-22 max-lg:hidden', (row) => given(row, row.free)),
  figures('Waiting', 'w-24 max-sm:hidden', booked('waiting', 'text-amber font-medium')),
];

const EDIT_COLUMN: Column<Line> = {
  title: 'Change',
  header: <span className="sr-only">Change</span>,
  className: 'w-11 px-0!',
  cell({ pool, row }) {
    const id = row && (row.id ?? `cohort:${row.name}`);
    // A queue in a namespace has no quota that Sluice edits.
    return id && !parseQueueId(id)?.namespace && <ChangeQuotaButton compact id={id} cluster={pool.cluster} />;
  },
};
const WITH_EDIT = [...COLUMNS, EDIT_COLUMN];

export function QuotaTable({ pools, sources }: { pools: QuotaPool[]; sources: Source[] }): ReactNode {
  const mayChange = useSession()?.mayChangeQuota;
  const several = sources.some(({ cluster }) => cluster !== sources[0]?.cluster);
  const lines = pools.flatMap((pool): Line[] => {
    const title = sources.find(({ scheduler }) => scheduler === pool.scheduler)?.title ?? pool.scheduler;
    const place = several ? `${title} in ${pool.cluster}` : title;
    return [{ pool, place }, ...pool.rows.map((row) => ({ pool, place, row }))];
  });
  return (
    <Table
      label="Quota"
      columns={mayChange ? WITH_EDIT : COLUMNS}
      rows={lines}
      rowKey={({ pool, row }) => [pool.cluster, pool.scheduler, pool.flavor, row?.kind, row?.name].join(' ')}
      rowClassName={({ row }) => !row && 'bg-subtle'}
    />
  );
}
