import { CloudOff, Inbox, ShieldOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import { SkeletonRows } from '@/components/ui/skeleton';
import type { Source } from '@/lib/model/common/schemas';
import { listed } from '@/lib/model/common/words';
import type { SourceStatus } from '@/lib/model/vocabulary';
import { NoScheduler } from './no-scheduler';

/** An empty list has five causes, and only one of them is that there are no queues. */
export function NoQueues({ sources }: { sources: Source[] }): ReactNode {
  const having = (wanted: SourceStatus): string[] => [
    ...new Set(sources.filter(({ status }) => status === wanted).map(({ title }) => title)),
  ];
  const unreachable = sources.some(
    ({ status, message }) => status === 'stale' || (status === 'connecting' && message),
  );
  if (unreachable) {
    return (
      <EmptyState icon={CloudOff} title="The queues cannot be read yet">
        Sluice keeps trying, and they appear here as soon as the cluster answers.
      </EmptyState>
    );
  }
  if (having('connecting').length > 0) return <SkeletonRows label="Loading queues" />;
  if (having('forbidden').length > 0) {
    return (
      <EmptyState icon={ShieldOff} title="You cannot list queues">
        Ask an administrator for the right to list and watch the queues of {listed(having('forbidden'))}.
      </EmptyState>
    );
  }
  if (having('live').length > 0) {
    return (
      <EmptyState icon={Inbox} title="No queues yet">
        Sluice is watching {listed(having('live'))}. A queue appears here as soon as it is created.
      </EmptyState>
    );
  }
  return <NoScheduler sources={sources} />;
}
