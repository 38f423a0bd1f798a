import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { EmptyState } from '@/components/ui/empty-state';
import { Entry, EntryList } from '@/components/ui/entry-list';
import type { Condition } from '@/lib/model/common/schemas';

export function Conditions({ conditions }: { conditions: Condition[] }): ReactNode {
  if (conditions.length === 0) {
    return (
      <EmptyState icon={Inbox} title="No conditions">
        Its controller reports none.
      </EmptyState>
    );
  }
  return (
    <EntryList label="Conditions">
      {conditions.map(({ type, status, reason, message, since }) => (
        <Entry
          key={type}
          time={since}
          heading={
            <>
              <span className="font-medium">{type}</span> <Badge>{status}</Badge>{' '}
              <span className="text-dim">{reason}</span>
            </>
          }
        >
          {message}
        </Entry>
      ))}
    </EntryList>
  );
}
