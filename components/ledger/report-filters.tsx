import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { resourceOptions } from '@/components/quota/resource-options';
import { ClusterChoice } from '@/components/shell/cluster-choice';
import { Button } from '@/components/ui/button';
import { FilterMenu } from '@/components/ui/menu';
import { pick, type USAGE_FILTERS } from '@/lib/client/ledger/reports';
import { queueNamer } from '@/lib/client/ledger/usage';
import { useView } from '@/lib/client/live';
import { listParameter, useUrlState } from '@/lib/client/url-state';
import { useFacets } from '@/lib/client/workloads';
import { capitalize, compareNames } from '@/lib/model/common/words';
import type { Coverage } from '@/lib/model/ledger/ledger';
import { PeriodChoice } from './period-choice';

// A longer menu is slow to open and to read. A click on a row of the report reaches the rest.
const MAX_OPTIONS = 150;

interface Props {
  names: readonly (typeof USAGE_FILTERS)[number][];
  coverage: Coverage | undefined;
  /** Values that the report names, by filter. The cluster may no longer have them. */
  reported?: Record<string, string[]>;
}

export function ReportFilters({ names, coverage, reported = {} }: Props): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const facets = useFacets(parameters.get('cluster') ?? undefined);
  const live = {
    queue: useView('queues').data?.queues.map(({ id }) => id),
    namespace: facets?.namespaces,
    flavor: facets?.flavors,
    user: facets?.users,
  };
  const menu = (name: keyof typeof live): ReactNode => {
    const selected = listParameter(parameters, name);
    const values = [...new Set([...selected, ...(reported[name] ?? []), ...(live[name] ?? [])])];
    const labelOf = name === 'queue' ? queueNamer(values) : String;
    const options = values
      .slice(0, MAX_OPTIONS)
      .map((value) => ({ value, label: labelOf(value) }))
      .sort((a, b) => compareNames(a.label, b.label));
    return (
      options.length > 0 && (
        <FilterMenu
          key={name}
          label={capitalize(name)}
          options={options}
          selected={selected}
          onChange={(chosen) => updateUrl({ [name]: chosen.join(',') })}
        />
      )
    );
  };
  const labels = names.includes('label') ? listParameter(parameters, 'label') : [];
  return (
    <div role="search" className="flex flex-wrap items-center gap-2">
      <PeriodChoice />
      {coverage && (
        <select
          aria-label="Resource"
          value={coverage.resource}
          onChange={({ target }) => updateUrl({ resource: target.value })}
          className="field w-auto max-w-56 font-medium"
        >
          {resourceOptions([...new Set([...coverage.resources, coverage.resource])]).map(
            ({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ),
          )}
        </select>
      )}
      <ClusterChoice />
      {names.map((name) => name !== 'label' && menu(name))}
      {labels.map((label) => (
        <Button
          key={label}
          icon={X}
          aria-label={`Remove the filter ${label}`}
          onClick={() => updateUrl({ label: labels.filter((other) => other !== label).join(',') })}
        >
          <span className="max-w-60 truncate">{label}</span>
        </Button>
      ))}
      {Object.keys(pick(parameters, names)).length > 0 && (
        <Button
          variant="ghost"
          onClick={() => updateUrl(Object.fromEntries(names.map((name) => [name, ''])))}
        >
          Clear filters
        </Button>
      )}
    </div>
  );
}
