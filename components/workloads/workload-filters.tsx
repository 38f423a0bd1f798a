import clsx from 'clsx';
import { ListFilter, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { FilterMenu, type FilterOption } from '@/components/ui/menu';
import { SearchField } from '@/components/ui/search-field';
import { useView } from '@/lib/client/live';
import { useUrlState } from '@/lib/client/url-state';
import { type Filter, FILTER_NAMES } from '@/lib/client/workloads';
import { capitalize, compareNames } from '@/lib/model/common/words';
import type { Queue } from '@/lib/model/queues/queue';
import { queueLabel } from '@/lib/model/queues/queue-id';
import { countAll, WORK_STATES } from '@/lib/model/vocabulary';
import { WHY_CODES, WHY_TITLES } from '@/lib/model/workloads/why';
import type { WorkloadFacets } from '@/lib/model/workloads/workload';

// A longer menu is slow to open and to read. The search finds the rest.
const MAX_OPTIONS = 150;
const STATES = WORK_STATES.map((value) => ({ value, label: capitalize(value) }));
const WHYS = WHY_CODES.map((value) => ({ value, label: WHY_TITLES[value] }));
const WAITS = ['5m', '15m', '1h', '6h', '1d'].map((value) => ({ value, label: `over ${value}` }));

const NO_FILTER = Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined]));

function named(values: string[] = []): FilterOption[] {
  return values.slice(0, MAX_OPTIONS).map((value) => ({ value, label: value }));
}

function busiest(queues: Queue[] = []): FilterOption[] {
  const options = new Map(
    queues.map(({ id, counts }) => [
      id,
      { value: id, label: queueLabel(id), count: counts ? countAll(counts) : 0 },
    ]),
  );
  return [...options.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_OPTIONS)
    .sort((a, b) => compareNames(a.label, b.label));
}

/** The filters that come from a link or a group, and have no menu. */
function chipsOf({ label, suspension, queueMissing }: Filter): [name: string, text: string][] {
  const chips: [string, string | undefined][] = [
    ['label', label],
    ['suspension', suspension && 'One suspended set'],
    ['queueMissing', queueMissing && (queueMissing === 'true' ? 'Queue is missing' : 'Queue exists')],
  ];
  return chips.filter((chip): chip is [string, string] => Boolean(chip[1]));
}

export function WorkloadFilters({
  filter,
  facets,
}: {
  filter: Filter;
  facets: WorkloadFacets | undefined;
}): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const queues = useView('queues').data?.queues;
  const queueOptions = useMemo(() => busiest(queues), [queues]);
  const past = parameters.get('past') === 'true';
  // A phone has room only for the menus that are in use, until the others are asked for.
  const [allMenus, setAllMenus] = useState(false);
  const menu = (
    label: string,
    name: keyof Filter,
    known: FilterOption[],
    single: boolean = false,
  ): ReactNode => {
    const selected = filter[name]?.split(',') ?? [];
    const options = [
      ...known,
      ...named(selected.filter((value) => !known.some((option) => option.value === value))),
    ];
    const choose = (values: string[]): void => {
      // Otherwise the open menu would vanish with its last tick.
      if (values.length === 0) setAllMenus(true);
      updateUrl({ [name]: single ? values.at(-1) : values.join(',') });
    };
    return (
      options.length > 0 && (
        <div className={allMenus || selected.length > 0 ? undefined : 'max-sm:hidden'}>
          <FilterMenu label={label} options={options} selected={selected} onChange={choose} />
        </div>
      )
    );
  };
  return (
    <div role="search" className="flex flex-wrap items-center gap-2">
      <div className="flex gap-2 max-sm:w-full">
        <SearchField label="Search workloads" value={filter.q ?? ''} onChange={(q) => updateUrl({ q })} />
        <Button
          icon={ListFilter}
          aria-expanded={allMenus}
          onClick={() => setAllMenus(!allMenus)}
          className="sm:hidden"
        >
          Filters
        </Button>
      </div>
      {menu('State', 'state', STATES)}
      {menu('Why', 'why', WHYS)}
      {menu('Queue', 'queue', queueOptions)}
      {menu('Namespace', 'namespace', named(facets?.namespaces))}
      {menu('Submitter', 'user', named(facets?.users))}
      {menu('Flavor', 'flavor', named(facets?.flavors))}
      {menu('Worker', 'worker', named(facets?.workers))}
      {menu('Kind', 'ownerKind', named(facets?.ownerKinds))}
      {menu('Waiting', 'waitingLongerThan', WAITS, true)}
      <label
        className={clsx(
          'text-soft flex h-8 cursor-pointer items-center gap-2 px-1 font-medium',
          !allMenus && !past && 'max-sm:hidden',
        )}
      >
        <Checkbox checked={past} onChange={(on) => updateUrl({ past: on ? 'true' : undefined })} />
        With deleted
      </label>
      {chipsOf(filter).map(([name, text]) => (
        <Button
          key={name}
          icon={X}
          aria-label={`Remove the filter ${text}`}
          onClick={() => updateUrl({ [name]: undefined })}
        >
          <span className="max-w-60 truncate">{text}</span>
        </Button>
      ))}
      {Object.keys(filter).length > 0 && (
        <Button variant="ghost" onClick={() => updateUrl(NO_FILTER)}>
          Clear filters
        </Button>
      )}
    </div>
  );
}
