import { type ReactNode } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { QueueStateBadge } from '@/components/queues/state-badge';
import { Card } from '@/components/ui/card';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import { useView } from '@/lib/client/live';
import { comparison } from '@/lib/client/queue-order';
import type { Queue } from '@/lib/model/queues/queue';

const FIRST_PAGE = 8;

export function ChildrenCard({ queue }: { queue: Queue }): ReactNode {
  const more = useShowMore(FIRST_PAGE);
  const children = (useView('queues').data?.queues ?? [])
    .filter(({ parent, cluster }) => parent === queue.id && cluster === queue.cluster)
    .sort(comparison('name'));
  if (children.length === 0) return null;
  return (
    <Card title="Queues below">
      <ul className="divide-y">
        {children.slice(0, more.limit).map((child) => (
          <li key={child.uid} className="flex h-10 items-center justify-between gap-3 px-4">
            <QueueLink oneLine queue={child} className="hover:text-accent truncate rounded-sm font-medium" />
            <QueueStateBadge queue={child} />
          </li>
        ))}
      </ul>
      <ShowMore {...more} total={children.length} below />
    </Card>
  );
}
