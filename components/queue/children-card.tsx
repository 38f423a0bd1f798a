import { type ReactNode, useState } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { QueueStateBadge } from '@/components/queues/state-badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { useQueues } from '@/lib/client/queries';
import { comparison } from '@/lib/client/queue-order';
import type { Queue } from '@/lib/model/queue';
import { formatNumber } from '@/lib/model/words';

const FIRST_PAGE = 8;
const NEXT_PAGE = 50;

export function ChildrenCard({ queue }: { queue: Queue }): ReactNode {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const children = (useQueues().data?.queues ?? [])
    .filter(({ parent, cluster }) => parent === queue.id && cluster === queue.cluster)
    .sort(comparison('name'));
  if (children.length === 0) return null;
  return (
    <Card title="Queues below">
      <ul className="divide-y">
        {children.slice(0, limit).map((child) => (
          <li key={child.uid} className="flex h-10 items-center justify-between gap-3 px-4">
            <QueueLink queue={child} className="hover:text-accent truncate rounded-sm font-medium" />
            <QueueStateBadge queue={child} />
          </li>
        ))}
      </ul>
      {children.length > limit && (
        <div className="border-t p-1 text-center">
          <Button variant="ghost" onClick={() => setLimit(limit + NEXT_PAGE)}>
            Show more of {formatNumber(children.length)}
          </Button>
        </div>
      )}
    </Card>
  );
}
