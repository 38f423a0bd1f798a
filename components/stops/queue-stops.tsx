import { CalendarClock } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { useActionDialog } from '@/components/shell/use-action-dialog';
import { Button } from '@/components/ui/button';
import { useView } from '@/lib/client/live';
import { describeWindow, exactWindow } from '@/lib/client/stop-window';
import { isSameStop, type StopRef, useMinute } from '@/lib/client/stops';
import type { Queue } from '@/lib/model/queues/queue';
import { paths } from '@/lib/paths';
import { moveLabelOf, verbOf } from './wording';

function MoveButton(ref: StopRef): ReactNode {
  const show = useActionDialog();
  const stop = useView('stops').data?.stops.find((one) => isSameStop(one, ref));
  if (!stop?.move.allowed) return null;
  return (
    <Button
      className="-my-1 ml-auto shrink-0"
      onClick={() => show(({ MoveStopDialog }) => <MoveStopDialog stop={stop} />)}
    >
      {moveLabelOf(stop)}
    </Button>
  );
}

/** The active and coming stops of a queue, a line each. With the queue's cluster, they can be moved from here. */
export function QueueStops({
  queue,
  className,
}: {
  queue: Pick<Queue, 'stops'> & { cluster?: string };
  className?: string;
}): ReactNode {
  const now = useMinute();
  if (!queue.stops) return null;
  return (
    <ul aria-label="Stops" className={className}>
      {queue.stops.map((stop) => (
        <li key={stop.name} className="flex items-start gap-2.5 py-1.5 wrap-anywhere">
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
          {queue.cluster && <MoveButton name={stop.name} cluster={queue.cluster} />}
        </li>
      ))}
    </ul>
  );
}
