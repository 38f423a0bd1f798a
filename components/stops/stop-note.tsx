import type { ReactNode } from 'react';
import { ACTIONS } from '@/components/actions/wording';
import { Time } from '@/components/ui/time';
import { formatMoment } from '@/lib/client/stop-window';
import { useMinute } from '@/lib/client/stops';
import type { Queue } from '@/lib/model/queues/queue';

/** "tomorrow 06:00", with the exact time on hover. */
export function Moment({ time }: { time: string }): ReactNode {
  return <Time at={time}>{formatMoment(time, useMinute())}</Time>;
}

/** What a stop will next do to a queue, in a few words for its row. */
export function stopNote({ stoppedBy, stops }: Queue): ReactNode {
  if (stoppedBy?.until)
    return (
      <>
        until <Moment time={stoppedBy.until} />
      </>
    );
  const coming = stoppedBy ? undefined : stops?.find(({ phase }) => phase === 'Scheduled');
  return (
    coming && (
      <>
        {ACTIONS[coming.action].verb} from <Moment time={coming.start} />
      </>
    )
  );
}
