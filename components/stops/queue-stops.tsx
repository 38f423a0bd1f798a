import { CalendarClock } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { describeWindow, exactWindow } from '@/lib/client/stop-times';
import { useMinute } from '@/lib/client/stops';
import type { Queue } from '@/lib/model/queues/queue';
import { paths } from '@/lib/paths';
import { verbOf } from './wording';

/** The active and coming stops of a queue, a line each. */
export function QueueStops({
  queue,
  className,
}: {
  queue: Pick<Queue, 'stops'>;
  className?: string;
}): ReactNode {
  const now = useMinute();
  if (!queue.stops) return null;
  return (
    <ul aria-label="Stops" className={className}>
      {queue.stops.map((stop) => (
        <li key={stop.name} className="flex gap-2.5 py-1 wrap-anywhere">
          <CalendarClock aria-hidden className="text-dim mt-0.5 size-4 shrink-0" />
          <p className="min-w-0">
            <Link href={paths.schedule({ stop: stop.name })} prefetch={false} className="link font-medium">
              {stop.phase === 'Scheduled' && 'Planned: '}
              {verbOf(stop)}
            </Link>{' '}
            <span title={exactWindow(stop)}>{describeWindow(stop, now)}</span>{' '}
            <span className="text-soft">
              · “{stop.reason}”{stop.by && ` · by ${stop.by}`}
            </span>
          </p>
        </li>
      ))}
    </ul>
  );
}
