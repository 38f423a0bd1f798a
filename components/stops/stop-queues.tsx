import { type ReactNode } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { QueueName } from '@/components/queues/queue-name';
import { Badge } from '@/components/ui/badge';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import { troubledQueues } from '@/lib/client/stops';
import type { QueueStop } from '@/lib/model/stops/stop';
import { describeSwitches, RESULTS } from './wording';

const FIRST_PAGE = 10;

/** A line per queue, those in trouble first. Without `linked`, for a dialog that must stay in front. */
export function StopQueues({ stop, linked }: { stop: QueueStop; linked: boolean }): ReactNode {
  const more = useShowMore(FIRST_PAGE);
  const ordered = [...new Set([...troubledQueues(stop), ...stop.queues])];
  if (ordered.length === 0) return null;
  return (
    <ul aria-label={`Queues of ${stop.name}`} className="bg-surface divide-y rounded-lg border">
      {ordered.slice(0, more.limit).map(({ id, result, message, before }) => (
        <li key={id} className="px-3 py-2">
          <div className="flex items-center gap-3">
            <span className="grow truncate font-medium">
              {linked && result !== 'NotFound' && result !== 'Deleted' ? (
                <QueueLink oneLine className="hover:text-accent" queue={{ id, cluster: stop.cluster }} />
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
      <ShowMore {...more} total={ordered.length} />
    </ul>
  );
}
