import { Ellipsis } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ProblemCallout } from '@/components/ui/callout';
import { Menu } from '@/components/ui/menu';
import { SkeletonRows } from '@/components/ui/skeleton';
import { type Column, Table } from '@/components/ui/table';
import { useView } from '@/lib/client/live';
import { useUrlState } from '@/lib/client/url-state';
import { type Filter } from '@/lib/client/workloads';
import { capitalize, formatNumber } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { COUNTED_STATES } from '@/lib/model/vocabulary';
import { WHY_TITLES, type WhyCode } from '@/lib/model/workloads/why';
import type { WorkloadFacets, WorkloadGroup } from '@/lib/model/workloads/workload';
import { paths } from '@/lib/paths';
import { useWorkItems } from './actions/use-work-items';
import { NoWorkloads } from './no-workloads';

const LABEL = 'label:';
const GROUPINGS: Record<string, string> = {
  namespace: 'Namespace',
  ownerKind: 'Kind',
  queue: 'Queue',
  flavor: 'Flavor',
  why: 'Why',
};

function titleOf(by: string): string {
  return GROUPINGS[by] ?? `Label ${by.replace(LABEL, '')}`;
}

function nameOf(by: string, value: string | null): string {
  if (value === null) return 'None';
  return by === 'queue' ? queueLabel(value) : by === 'why' ? WHY_TITLES[value as WhyCode] : value || 'Empty';
}

/** The filter that gives exactly this group. Undefined where there is none. */
function narrowed(filter: Filter, by: string, value: string | null): Filter | undefined {
  if (!by.startsWith(LABEL)) return value === null ? undefined : { ...filter, [by]: value };
  const key = by.slice(LABEL.length);
  return {
    ...filter,
    label: [filter.label, value === null ? `!${key}` : `${key}=${value}`].filter(Boolean).join(','),
  };
}

function Arrivals({
  group: { arrivals, arrivalsPerMinute },
  peak,
}: {
  group: WorkloadGroup;
  peak: number;
}): ReactNode {
  return (
    <span
      title="The mean of the last five minutes. The bars show the last fifteen."
      className="flex items-center justify-end gap-3"
    >
      <span aria-hidden className="flex h-5 items-end gap-px max-md:hidden">
        {arrivals.map((count, minute) => (
          <span
            key={minute}
            style={{ height: `max(${count > 0 ? 2 : 1}px, ${(100 * count) / peak}%)` }}
            className={`w-1.5 ${count > 0 ? 'bg-accent' : 'bg-line-strong'}`}
          />
        ))}
      </span>
      <span className="min-w-10 tabular-nums">{formatNumber(arrivalsPerMinute)}</span>
    </span>
  );
}

interface Props {
  filter: Filter;
  cluster: string | undefined;
  facets: WorkloadFacets | undefined;
  canAct: boolean;
}

/** Workloads grouped by a field or a label, to show where a flood of submissions comes from. */
export function WorkloadGroups({ filter, cluster, facets, canAct }: Props): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const chosen = parameters.get('by') ?? 'namespace';
  const { data, problem } = useView(
    'workload-groups',
    { ...filter, cluster, by: chosen },
    { keepPrevious: true },
  );
  const itemsFor = useWorkItems();
  const by = data?.by ?? chosen;
  const peak = Math.max(1, ...(data?.groups.flatMap(({ arrivals }) => arrivals) ?? []));
  const groupings = new Set([
    ...Object.keys(GROUPINGS),
    ...(facets?.labelKeys.map((key) => LABEL + key) ?? []),
    chosen,
  ]);

  const name: Column<WorkloadGroup> = {
    title: titleOf(by),
    cell: ({ value }) => {
      const only = narrowed(filter, by, value);
      if (!only) return <span className="text-dim">None</span>;
      return (
        <Link
          href={paths.workloads({ ...only, cluster })}
          prefetch={false}
          className="hover:text-accent block truncate rounded-sm py-1 font-medium"
        >
          {nameOf(by, value)}
        </Link>
      );
    },
  };
  const counts = COUNTED_STATES.map((state): Column<WorkloadGroup> => ({
    title: capitalize(state),
    align: 'right',
    className: state === 'pending' ? 'w-18 sm:w-26' : 'w-26 max-md:hidden',
    cell: (group) => (
      <span className={`tabular-nums ${group.counts[state] ? '' : 'text-dim'}`}>
        {formatNumber(group.counts[state])}
      </span>
    ),
  }));
  const arrivals: Column<WorkloadGroup> = {
    title: 'Arrivals/min',
    align: 'right',
    className: 'w-24 md:w-52',
    cell: (group) => <Arrivals group={group} peak={peak} />,
  };
  const actions: Column<WorkloadGroup> = {
    title: 'Actions',
    header: <span className="sr-only">Actions</span>,
    align: 'right',
    className: 'w-12 sm:w-14',
    cell: ({ value }) => {
      const only = narrowed(filter, by, value);
      const trigger = (
        <Button
          variant="ghost"
          icon={Ellipsis}
          aria-label={`Actions for ${nameOf(by, value)}`}
          className="align-middle"
        />
      );
      return only && <Menu trigger={trigger} groups={[itemsFor({ filter: only, cluster })]} />;
    },
  };

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b p-3 sm:px-4">
        <label className="flex items-center gap-2">
          <span className="shrink-0 font-medium">Group by</span>
          <select
            value={chosen}
            onChange={({ target }) => updateUrl({ by: target.value })}
            className="field h-8 max-w-64"
          >
            {[...groupings].map((value) => (
              <option key={value} value={value}>
                {titleOf(value)}
              </option>
            ))}
          </select>
        </label>
        {data && data.groupCount > data.groups.length && (
          <p className="text-dim">
            The largest {data.groups.length} of {formatNumber(data.groupCount)}
          </p>
        )}
      </div>
      {problem && (
        <div className="p-4">
          <ProblemCallout title="Could not group the workloads" problem={problem} />
        </div>
      )}
      {!data && !problem && <SkeletonRows label="Loading groups" />}
      {data?.groups.length === 0 && (
        <NoWorkloads known={data.total !== null} filtered={Object.keys(filter).length > 0} />
      )}
      {data && data.groups.length > 0 && (
        <Table
          label="Groups"
          columns={[name, ...counts, arrivals, ...(canAct ? [actions] : [])]}
          rows={data.groups}
          rowKey={({ value }) => JSON.stringify(value)}
        />
      )}
    </>
  );
}
