import { PlugZap } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState } from '@/components/ui/empty-state';
import type { Source } from '@/lib/model/common/schemas';

export function hasNoScheduler(sources: Source[]): boolean {
  return sources.every(({ status }) => status === 'absent');
}

export function NoScheduler({ sources }: { sources: Source[] }): ReactNode {
  const titles = [...new Set(sources.map(({ title }) => title))];
  return (
    <EmptyState icon={PlugZap} title="No batch scheduler is installed">
      Install {titles.join(' or ')} in this cluster, and its queues appear here without a restart. To look
      around first, run <code className="font-mono text-xs whitespace-nowrap">sluice demo</code>.
    </EmptyState>
  );
}
