import type { ReactNode } from 'react';
import { Segmented } from '@/components/ui/segmented';
import { useSession } from '@/lib/client/queries';
import { useUrlState } from '@/lib/client/url-state';

/** Sets the URL's `cluster`. Nothing, where there is only one. */
export function ClusterChoice(): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const clusters = useSession()?.clusters ?? [];
  if (clusters.length < 2) return null;
  return (
    <Segmented
      label="Cluster"
      options={[
        { value: '', label: 'All clusters' },
        ...clusters.map((name) => ({ value: name, label: name })),
      ]}
      value={parameters.get('cluster') ?? ''}
      onChange={(cluster) => updateUrl({ cluster })}
    />
  );
}
