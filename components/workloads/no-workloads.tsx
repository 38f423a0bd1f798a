import { CloudOff, Inbox, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasNoScheduler, NoScheduler } from '@/components/queues/no-scheduler';
import { EmptyState } from '@/components/ui/empty-state';
import { useView } from '@/lib/client/live';

export function NoWorkloads({ known, filtered }: { known: boolean; filtered: boolean }): ReactNode {
  const sources = useView('queues').data?.sources;
  if (sources && hasNoScheduler(sources)) return <NoScheduler sources={sources} />;
  if (!known) {
    return (
      <EmptyState icon={CloudOff} title="The workloads cannot be read">
        They appear here as soon as Sluice can list them.
      </EmptyState>
    );
  }
  return filtered ? (
    <EmptyState icon={SearchX} title="No workload matches">
      Try fewer words, or fewer filters.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="No workloads">
      Work appears here as it is submitted. If a job is missing, search for its name to learn why.
    </EmptyState>
  );
}
