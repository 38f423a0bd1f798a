import { resultOf } from '@/lib/model/actions/result';
import { TONE_TEXT } from '@/components/ui/tone';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { describeImpact } from '@/components/queue/history-tab';
import { QueueLink } from '@/components/queues/queue-link';
import { Badge } from '@/components/ui/badge';
import { Dash } from '@/components/ui/count';
import { type Column, Table } from '@/components/ui/table';
import { Ago } from '@/components/ui/time';
import { useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';
import type { ActivityRow } from '@/lib/model/actions/activity';
import { listed, plural } from '@/lib/model/common/words';
import { parseQueueId, queueLabel } from '@/lib/model/queues/queue-id';
import { OUTSIDE } from '@/lib/model/vocabulary';
import { LOGGED_WORDING, RESULTS, ROUTES_IN, titleOf } from './wording';

function ActionCell({ row }: { row: ActivityRow }): ReactNode {
  const [, updateUrl] = useUrlState();
  const { verb, icon: Icon } = LOGGED_WORDING[row.action];
  const { label, tone } = RESULTS[resultOf(row)];
  return (
    <div className="leading-4.5">
      <button
        type="button"
        aria-haspopup="dialog"
        aria-label={`${titleOf(row)}: details`}
        onClick={() => updateUrl({ record: row.name })}
        className="hover:text-accent inline-flex h-6 items-center gap-2 rounded-sm font-medium"
      >
        <Icon aria-hidden className="text-dim size-3.5" />
        {verb}
      </button>
      {row.phase !== 'done' && <p className={clsx('text-2xs -mt-1 sm:hidden', TONE_TEXT[tone])}>{label}</p>}
    </div>
  );
}

function QueueCell({ row }: { row: ActivityRow }): ReactNode {
  const severalClusters = (useSession()?.clusters.length ?? 0) > 1;
  const gone = row.action === 'delete' && row.phase === 'done';
  return (
    <div className="leading-4.5">
      <p className="truncate font-medium">
        {row.workloads ? (
          plural(row.workloads.total, 'workload')
        ) : row.stopEvent && !row.queue ? (
          plural(row.stopEvent.queues.length, 'queue')
        ) : row.quota && !row.queue ? (
          listed(row.quota.queues.map(queueLabel), 2)
        ) : gone ? (
          queueLabel(row.queue)
        ) : (
          <QueueLink oneLine queue={{ id: row.queue, cluster: row.cluster }} className="hover:text-accent" />
        )}
      </p>
      <p className="text-dim text-2xs truncate">
        <span className="max-md:hidden">
          {row.workloads
            ? `in ${listed(row.workloads.queues?.map(queueLabel) ?? ['many queues'], 2)}`
            : row.stopEvent
              ? `stop ${row.stop}`
              : parseQueueId(row.queue)?.prefix}
        </span>
        <span className="md:hidden">by {row.user}</span>
        {severalClusters && ` in ${row.cluster}`}
      </p>
    </div>
  );
}

function DetailCell({ row }: { row: ActivityRow }): ReactNode {
  const reverted = row.endedBy && `Reverted by ${row.endedBy}`;
  const note =
    row.message ??
    reverted ??
    row.quota?.left?.join(' ') ??
    (row.stopEvent ?? row.quota)?.summary ??
    (row.workloads ? row.steps.join() : describeImpact(row));
  const result = resultOf(row);
  const troubled = result !== 'done' && result !== 'running';
  if (!row.reason && !note) return <Dash />;
  return (
    <div className="leading-4.5">
      <p title={row.reason} className="truncate">
        {row.reason}
      </p>
      <p
        title={note}
        className={clsx(
          'text-2xs truncate',
          troubled ? TONE_TEXT[RESULTS[result].tone] : reverted ? 'text-amber' : 'text-dim',
        )}
      >
        {note}
      </p>
    </div>
  );
}

const COLUMNS: Column<ActivityRow>[] = [
  { title: 'Action', className: 'w-24 sm:w-28', cell: (row) => <ActionCell row={row} /> },
  { title: 'Target', className: 'lg:w-[24%]', cell: (row) => <QueueCell row={row} /> },
  {
    title: 'By',
    className: 'max-md:hidden',
    fit: { text: ({ user, via }) => user.padEnd((ROUTES_IN[via] ?? via).length), most: 28 },
    cell: ({ user, via }) => (
      <div className="leading-4.5">
        <p title={user} className="truncate">
          {user}
        </p>
        <p className={clsx('text-2xs', via === OUTSIDE ? 'text-amber' : 'text-dim')}>
          {ROUTES_IN[via] ?? via}
        </p>
      </div>
    ),
  },
  { title: 'Reason and effect', className: 'max-lg:hidden', cell: (row) => <DetailCell row={row} /> },
  {
    title: 'Result',
    className: 'w-30 max-sm:hidden',
    cell: (row) => {
      const result = resultOf(row);
      return (
        <Badge tone={RESULTS[result].tone} mark={result === 'running' ? 'spinner' : 'dot'}>
          {RESULTS[result].label}
        </Badge>
      );
    },
  },
  {
    title: 'When',
    align: 'right',
    className: 'w-26 sm:w-30',
    cell: ({ requestedAt }) => (
      <span className="text-soft">
        <Ago time={requestedAt} />
      </span>
    ),
  },
];

export function ActivityTable({ rows }: { rows: ActivityRow[] }): ReactNode {
  return (
    <Table
      label="Activity"
      columns={COLUMNS}
      rows={rows}
      rowKey={({ cluster, name }) => `${name} ${cluster}`}
    />
  );
}
