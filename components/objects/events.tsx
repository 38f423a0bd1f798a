import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { Entry, EntryList } from '@/components/ui/entry-list';
import type { ClusterEvent } from '@/lib/model/common/schemas';
import { plural } from '@/lib/model/common/words';

export function Events({ events }: { events: ClusterEvent[] }): ReactNode {
  if (events.length === 0) {
    return (
      <EmptyState icon={Inbox} title="No recent events">
        By default, Kubernetes keeps events for an hour.
      </EmptyState>
    );
  }
  return (
    <EntryList label="Events">
      {events.map(({ uid, type, reason, message, count, at, from }) => (
        <Entry
          key={uid}
          time={at}
          heading={
            <>
              <span className="font-medium">{reason}</span>{' '}
              {type !== 'Normal' && <Badge tone="amber">{type}</Badge>}{' '}
              <span className="text-dim">
                {[from, count > 1 && plural(count, 'time')].filter(Boolean).join(' · ')}
              </span>
            </>
          }
        >
          {message}
        </Entry>
      ))}
    </EntryList>
  );
}
