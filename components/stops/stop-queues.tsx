import { type ReactNode, useState } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { QueueName } from '@/components/queues/queue-name';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { troubledQueues } from '@/lib/client/stops';
import type { QueueStop } from '@/lib/model/stop';
import { formatNumber } from '@/lib/model/words';
import { describeSwitches, RESULTS } from './wording';

const PAGE = 10;

/** A line per queue, those in trouble first. Without `linked`, for a dialog that must stay in front. */
export function StopQueues({ stop, linked }: { stop: QueueStop; linked: boolean }): ReactNode {
  const [limit, setLimit] = useState(PAGE);
  const ordered = [...new Set([...troubledQueues(stop), ...stop.queues])];
  if (ordered.length === 0) return null;
  return (
    <ul aria-label={`Queues of ${stop.name}`} className="bg-surface divide-y rounded-lg border">
      {ordered.slice(0, limit).map(({ id, result, message, before }) => (
        <li key={id} className="px-3 py-2">
          <div className="flex items-center gap-3">
            <span className="grow truncate font-medium">
              {linked && result !== 'NotFound' && result !== 'Deleted' ? (
                <QueueLink queue={{ id, cluster: stop.cluster }} />
              ) : (
                <QueueName id={id} />
              )}
            </span>{' '}
            {before && (
              <span className="text-dim shrink-0 text-xs max-sm:hidden">
                Goes back to {describeSwitches(before)}
              </span>
            )}{' '}
            <Badge tone={RESULTS[result].tone}>{RESULTS[result].label}</Badge>
          </div>
          {message && <p className="text-soft mt-0.5 text-xs wrap-anywhere">{message}</p>}
        </li>
      ))}
      {ordered.length > limit && (
        <li className="p-1 text-center">
          <Button variant="ghost" onClick={() => setLimit(limit + 5 * PAGE)}>
            Show more of {formatNumber(ordered.length)}
          </Button>
        </li>
      )}
    </ul>
  );
}
