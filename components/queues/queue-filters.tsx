import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FilterMenu, type FilterOption } from '@/components/ui/menu';
import { SearchField } from '@/components/ui/search-field';
import { isFiltering, kindOf, NO_FILTER, type QueueFilter } from '@/lib/client/queue-filter';
import type { UrlChanges } from '@/lib/client/url-state';
import { capitalize, compareNames } from '@/lib/model/common/words';
import type { Queue, QueueList } from '@/lib/model/queues/queue';
import { QUEUE_STATES } from '@/lib/model/vocabulary';

/** One option for each value that occurs, and each of `always`, with how many queues have it. */
function facet(
  queues: Queue[],
  valueOf: (queue: Queue) => string,
  labelOf: (queue: Queue) => string,
  always: FilterOption[] = [],
): FilterOption[] {
  const options = new Map(always.map((option) => [option.value, { ...option, count: 0 }]));
  for (const queue of queues) {
    const value = valueOf(queue);
    const option = options.get(value) ?? { value, label: labelOf(queue), count: 0 };
    option.count += 1;
    options.set(value, option);
  }
  return [...options.values()].sort((a, b) => compareNames(a.label, b.label));
}

const STATES = QUEUE_STATES.map((state) => ({ value: state, label: capitalize(state) }));

export function QueueFilters({
  list: { queues, sources },
  filter,
  onChange,
}: {
  list: QueueList;
  filter: QueueFilter;
  onChange: (changes: UrlChanges) => void;
}): ReactNode {
  const state = ({ state }: Queue): string => state;
  const cluster = ({ cluster }: Queue): string => cluster;
  const kind = (queue: Queue): string =>
    `${sources.find(({ scheduler }) => scheduler === queue.scheduler)?.title ?? ''} ${queue.kind}`;
  const clusters = facet(queues, cluster, cluster);
  const menu = (name: 'state' | 'kind' | 'cluster', options: FilterOption[]): ReactNode => (
    <FilterMenu
      label={capitalize(name)}
      options={options}
      selected={filter[name]}
      onChange={(values) => onChange({ [name]: values.join(',') })}
    />
  );
  return (
    <>
      <SearchField label="Search queues" value={filter.q} onChange={(q) => onChange({ q })} />
      {menu('state', facet(queues, state, state, STATES))}
      {menu('kind', facet(queues, kindOf, kind))}
      {clusters.length > 1 && menu('cluster', clusters)}
      {isFiltering(filter) && (
        <Button variant="ghost" onClick={() => onChange(NO_FILTER)}>
          Clear
        </Button>
      )}
    </>
  );
}
