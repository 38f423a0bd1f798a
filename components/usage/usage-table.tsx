import { type ReactNode, useMemo } from 'react';
import { UrlLink } from '@/components/ledger/url-link';
import { Count, Dash } from '@/components/ui/count';
import { Meter } from '@/components/ui/meter';
import { type Column, Table } from '@/components/ui/table';
import { formatDuration } from '@/lib/client/format';
import {
  formatChange,
  formatDate,
  formatMoney,
  formatShare,
  type HoursUnit,
} from '@/lib/client/ledger/format';
import { dayOf, isUnrecorded } from '@/lib/client/ledger/period';
import { groupName, rowFilter, rowNamer } from '@/lib/client/ledger/usage';
import { useUrlState } from '@/lib/client/url-state';
import { capitalize, compareNames } from '@/lib/model/common/words';
import type { Usage, UsageRow } from '@/lib/model/ledger/usage';
import { formatWait, utilisation } from './usage-totals';

const FIGURES = {
  hours: (row) => row.hours,
  borrowed: (row) => row.borrowedHours,
  utilisation,
  lost: (row) => row.lostHours,
  jobs: (row) => row.jobs,
  p50: (row) => row.waitSeconds.p50,
  p90: (row) => row.waitSeconds.p90,
  cost: (row) => row.cost,
} satisfies Record<string, (row: UsageRow) => number | null | undefined>;
type Figure = keyof typeof FIGURES;

function sorted(rows: UsageRow[], sort: string, nameOf: (key: string | null) => string): UsageRow[] {
  const [name, sign] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
  const read = Object.hasOwn(FIGURES, name) ? FIGURES[name as Figure] : undefined;
  return rows.toSorted(
    (a, b) => sign * (read ? (read(a) ?? -1) - (read(b) ?? -1) : compareNames(nameOf(a.key), nameOf(b.key))),
  );
}

interface Props {
  usage: Usage;
  before: Usage | undefined;
  unit: HoursUnit;
}

export function UsageTable({ usage, before, unit }: Props): ReactNode {
  const { by, total, currency } = usage;
  const [parameters, updateUrl] = useUrlState();
  const sort = parameters.get('sort') ?? (by === 'day' ? 'name' : '-hours');
  const nameOf = useMemo(() => rowNamer(usage), [usage]);
  const rows = useMemo(() => sorted(usage.rows, sort, nameOf), [usage, sort, nameOf]);
  const earlier = useMemo(() => new Map(before?.rows.map(({ key, hours }) => [key, hours])), [before]);
  const dayIn = ({ key }: UsageRow) => (by === 'day' && key ? dayOf(key, usage) : undefined);

  const figure = (
    title: string,
    name: Figure,
    className: string,
    format: (value: number, row: UsageRow) => ReactNode,
  ): Column<UsageRow> => ({
    title,
    className,
    sort: `-${name}`,
    align: 'right',
    cell(row) {
      const [value, day] = [FIGURES[name](row), dayIn(row)];
      if (typeof value !== 'number' || (value === 0 && day && isUnrecorded(day))) return <Dash />;
      return (
        <span className={value === 0 ? 'text-dim tabular-nums' : 'tabular-nums'}>{format(value, row)}</span>
      );
    },
  });
  const columns: (Column<UsageRow> | false)[] = [
    {
      title: by.startsWith('label:') ? groupName(by) : capitalize(by),
      sort: 'name',
      className: 'truncate',
      cell(row) {
        const day = dayIn(row);
        const name = day ? formatDate(day.date, { weekday: 'short', year: 'numeric' }) : nameOf(row.key);
        return (
          <div className="leading-4.5">
            <UrlLink
              changes={{ ...rowFilter(usage, row.key, parameters.get('label')), tab: 'jobs' }}
              title={`See the jobs of ${name}`}
              className="hover:text-accent -my-1 block w-fit max-w-full truncate rounded-sm py-1 font-medium"
            >
              {row.key === null ? <span className="text-soft font-normal italic">{name}</span> : name}
            </UrlLink>
            {day && day.unrecordedMs > 0 && (
              <p className="text-amber text-2xs">
                {isUnrecorded(day) ? 'Not recorded' : `${formatDuration(day.unrecordedMs)} not recorded`}
              </p>
            )}
          </div>
        );
      },
    },
    figure('Held', 'hours', 'w-22 sm:w-28', (hours) => (
      <span className="font-medium">{unit.format(hours)}</span>
    )),
    before !== undefined &&
      by !== 'day' && {
        title: 'Change',
        align: 'right',
        className: 'w-20 max-sm:hidden',
        cell: ({ key, hours }) => (
          <span
            title={`${unit.format(earlier.get(key) ?? 0)} before`}
            className="text-soft text-xs tabular-nums"
          >
            {formatChange(hours, earlier.get(key) ?? 0)}
          </span>
        ),
      },
    total.borrowedHours !== null && figure('Borrowed', 'borrowed', 'w-26 max-md:hidden', unit.format),
    usage.rows.some(({ quotaHours }) => quotaHours) &&
      figure('Utilisation', 'utilisation', 'w-24 xl:w-44', (share, { quotaHours = 0 }) => (
        <span
          title={`Of ${unit.format(quotaHours)} ${unit.name}`}
          className="flex items-center justify-end gap-2"
        >
          <Meter value={share} of={1} className="w-20 max-xl:hidden" />
          <span className="min-w-11">{formatShare(share)}</span>
        </span>
      )),
    figure('Lost', 'lost', 'w-22 max-md:hidden', unit.format),
    figure('Jobs', 'jobs', 'w-20 max-sm:hidden', (jobs) => <Count value={jobs} />),
    figure('Wait p50', 'p50', 'w-24 max-lg:hidden', formatWait),
    figure('Wait p90', 'p90', 'w-24 max-lg:hidden', formatWait),
    total.cost !== undefined &&
      figure('Cost', 'cost', 'w-28 max-sm:hidden', (cost, { unpricedHours, hours }) =>
        unpricedHours ? (
          <span title={`Without ${unit.format(unpricedHours)} ${unit.name} that have no price`}>
            {unpricedHours >= hours ? 'No price' : `≥ ${formatMoney(cost, currency)}`}
          </span>
        ) : (
          formatMoney(cost, currency)
        ),
      ),
  ];
  return (
    <Table
      label={`Usage by ${groupName(by)}`}
      columns={columns.filter((column) => column !== false)}
      rows={rows}
      rowKey={({ key }) => key ?? ''}
      sort={sort}
      onSort={(value) => updateUrl({ sort: value })}
    />
  );
}
