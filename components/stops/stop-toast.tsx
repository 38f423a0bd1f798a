import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { Toast, type ToastStatus } from '@/components/ui/toast';
import { useView } from '@/lib/client/live';
import { describeWindow } from '@/lib/client/stop-window';
import { troubledQueues, useMinute } from '@/lib/client/stops';
import { capitalize } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { QueueStop, StopBrief } from '@/lib/model/stops/stop';
import { paths } from '@/lib/paths';
import { RESULTS, verbOf } from './wording';

interface Props {
  stop: StopBrief;
  /** "research", or "12 queues". */
  subject: string;
  /** It was just ended, not made. */
  ended?: boolean;
}

type Look = [status: ToastStatus, state: string];

function lookOf(live: QueueStop | undefined, ended: boolean, later: boolean): Look {
  if (live?.calledOff) return ['done', 'called off'];
  if (live?.phase === 'Ended') return ['done', live.thenDelete && !live.endedBy ? 'done' : 'ended'];
  if (live && troubledQueues(live).length > 0) return ['failed', 'needs attention'];
  if (ended) return ['working', 'ending'];
  if (later) return ['done', 'scheduled'];
  return live?.ready ? ['done', 'in effect'] : ['working', 'starting'];
}

/** Follows a stop until it is scheduled, in effect or over. */
export function StopToast({ stop, subject, ended = false }: Props): ReactNode {
  const now = useMinute();
  const [later] = useState(() => stop.phase === 'Scheduled' && Date.parse(stop.start) > Date.now() + 5_000);
  const live = useView('stops').data?.stops.find(({ name }) => name === stop.name);
  const [status, state] = lookOf(live, ended, later);
  const [trouble] = live && status === 'failed' ? troubledQueues(live) : [];
  return (
    <Toast status={status} title={`${verbOf(stop)} ${subject}: ${state}`}>
      {trouble
        ? `${queueLabel(trouble.id)}: ${trouble.message ?? RESULTS[trouble.result].label}`
        : !ended && capitalize(describeWindow(live ?? stop, now))}
      <Link href={paths.schedule({ stop: stop.name })} prefetch={false} className="link block w-fit">
        See it in the schedule
      </Link>
    </Toast>
  );
}
