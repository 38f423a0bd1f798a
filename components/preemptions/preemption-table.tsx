import type { ReactNode } from 'react';
import { PastJobLink } from '@/components/ledger/past-job';
import { Count } from '@/components/ui/count';
import { type Column, Table } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { formatMoment, type HoursUnit } from '@/lib/client/ledger/format';
import { capitalize } from '@/lib/model/common/words';
import type { Preemption } from '@/lib/model/ledger/preemptions';
import { describeUnnamed, isNamed } from './preemptor';

const TWO_LINES = 'line-clamp-2 text-xs whitespace-normal';

interface Props {
  preemptions: Preemption[];
  unit: HoursUnit;
  timeZone: string;
}

export function PreemptionTable({ preemptions, unit, timeZone }: Props): ReactNode {
  const columns: Column<Preemption>[] = [
    {
      title: 'When',
      className: 'w-18 sm:w-32',
      cell: ({ at, estimated }) => (
        <div className="text-soft text-xs max-sm:*:whitespace-normal">
          <Time at={at}>{formatMoment(at, timeZone)}</Time>
          {estimated && <p className="text-dim text-2xs max-sm:leading-none">or earlier</p>}
        </div>
      ),
    },
    { title: 'Preempted', cell: ({ victim }) => <PastJobLink job={victim} withQueue /> },
    {
      title: 'To make room for',
      cell: ({ by }) =>
        isNamed(by) ? (
          <PastJobLink job={by} withQueue />
        ) : (
          <p title={describeUnnamed(by)} className={`text-dim ${TWO_LINES}`}>
            {capitalize(describeUnnamed(by))}
          </p>
        ),
    },
    {
      title: 'Why',
      className: 'w-[22%] max-lg:hidden',
      cell: ({ reason }) => (
        <p title={reason} className={`text-soft ${TWO_LINES}`}>
          {capitalize(reason)}
        </p>
      ),
    },
    {
      title: `${unit.name} lost`,
      align: 'right',
      className: 'w-32 truncate max-sm:hidden',
      cell: ({ lostHours }) =>
        lostHours ? (
          <span className="font-medium tabular-nums">{unit.format(lostHours)}</span>
        ) : (
          <Count value={lostHours} />
        ),
    },
  ];
  return (
    <Table
      label="Preemptions"
      columns={columns}
      rows={preemptions}
      rowKey={({ victim, at }) => `${victim.uid} ${at}`}
    />
  );
}
