import { CloudOff, Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasNoScheduler, NoScheduler } from '@/components/queues/no-scheduler';
import { Button } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { useView } from '@/lib/client/live';
import { useUrlState } from '@/lib/client/url-state';

export function NoWorkloads({ known, filtered }: { known: boolean; filtered: boolean }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const sources = useView('queues').data?.sources;
  if (sources && hasNoScheduler(sources)) return <NoScheduler sources={sources} />;
  if (!known) {
    return (
      <EmptyState icon={CloudOff} title="The workloads cannot be read">
        They appear here as soon as Sluice can list them.
      </EmptyState>
    );
  }
  const withDeleted = parameters.get('past') !== 'true' && (
    <Button onClick={() => updateUrl({ past: 'true' })}>Look among deleted jobs</Button>
  );
  return filtered ? (
    <EmptyState icon={SearchX} title="No workload matches" action={withDeleted}>
      Try fewer words, or fewer filters.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="No workloads" action={withDeleted}>
      Work appears here as it is submitted. If a job is missing, search for its name to learn why.
    </EmptyState>
  );
}
