import type { ReactNode } from 'react';
import { useLedgerStatus } from '@/lib/client/ledger/reports';
import { useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';

export const DEFAULT_GROUP = 'queue';

/** Sets the URL's `by`. The labels on offer are those that the ledger keeps. */
export function GroupChoice({ by }: { by: string }): ReactNode {
  const [, updateUrl] = useUrlState();
  const several = (useSession()?.clusters.length ?? 1) > 1;
  const labels = useLedgerStatus()?.labelKeys.map((key) => `label:${key}`) ?? [];
  const groups = new Set([
    'queue',
    'namespace',
    'flavor',
    'user',
    'day',
    ...(several ? ['cluster'] : []),
    ...labels,
    by,
  ]);
  return (
    <select
      aria-label="Group by"
      value={by}
      onChange={({ target: { value } }) =>
        updateUrl({ by: value === DEFAULT_GROUP ? undefined : value, sort: undefined, tab: undefined })
      }
      className="field w-auto max-w-44 font-medium"
    >
      {[...groups].map((group) => (
        <option key={group} value={group}>
          By {group.replace(':', ' ')}
        </option>
      ))}
    </select>
  );
}
