import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { FilterMenu } from '@/components/ui/menu';
import { SearchField } from '@/components/ui/search-field';
import { useSession } from '@/lib/client/queries';
import type { UrlChanges } from '@/lib/client/url-state';
import { LOGGED_ACTIONS } from '@/lib/model/vocabulary';
import { LOGGED_WORDING, PHASES, ROUTES_IN } from './wording';

/** The parameters of the page's address, which are those of the API. */
export const FILTERS = [
  'q',
  'action',
  'via',
  'phase',
  'since',
  'cluster',
  'queue',
  'namespace',
  'user',
  'batch',
] as const;
export type Filter = Partial<Record<(typeof FILTERS)[number], string>>;

/** These have no menu. A link sets them. */
const FROM_LINKS = ['queue', 'namespace', 'user', 'batch'] as const;
const PERIODS = { '1h': 'Last hour', '24h': 'Last 24 hours', '7d': 'Last 7 days', '30d': 'Last 30 days' };

interface Props {
  filter: Filter;
  onChange: (changes: UrlChanges) => void;
}

export function ActivityFilters({ filter, onChange }: Props): ReactNode {
  const clusters = useSession()?.clusters ?? [];
  const menu = (label: string, name: keyof Filter, options: [string, string][], one?: 'one'): ReactNode => (
    <FilterMenu
      label={label}
      options={options.map(([value, text]) => ({ value, label: text }))}
      selected={filter[name]?.split(',') ?? []}
      onChange={(values) => onChange({ [name]: one ? values.at(-1) : values.join(',') })}
    />
  );
  return (
    <>
      <SearchField
        label="Search queue, user or reason"
        value={filter.q ?? ''}
        onChange={(q) => onChange({ q })}
      />
      {menu(
        'Action',
        'action',
        LOGGED_ACTIONS.map((action) => [action, LOGGED_WORDING[action].verb]),
      )}
      {menu('Via', 'via', Object.entries(ROUTES_IN))}
      {menu(
        'Result',
        'phase',
        Object.entries(PHASES).map(([phase, { label }]) => [phase, label]),
      )}
      {menu('Time', 'since', Object.entries(PERIODS), 'one')}
      {clusters.length > 1 &&
        menu(
          'Cluster',
          'cluster',
          clusters.map((name) => [name, name]),
          'one',
        )}
      {FROM_LINKS.filter((name) => filter[name]).map((name) => (
        <Button
          key={name}
          icon={X}
          title="Remove this filter"
          onClick={() => onChange({ [name]: undefined })}
        >
          <span className="max-w-64 truncate">
            {name}: {filter[name]}
          </span>
        </Button>
      ))}
    </>
  );
}
