import clsx from 'clsx';
import { CircleCheck, CircleHelp, CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueueLink } from '@/components/queues/queue-link';
import { QueueStateBadge, STATE_TONES } from '@/components/queues/state-badge';
import { QueueTimedQuota } from '@/components/quota/timed-quota';
import { QueueStops } from '@/components/stops/queue-stops';
import { Moment } from '@/components/stops/stop-note';
import { Card } from '@/components/ui/card';
import { Ago } from '@/components/ui/time';
import { TONE_TINT } from '@/components/ui/tone';
import { useSession } from '@/lib/client/queries';
import { capitalize, formatNumber } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { TenantQueue } from '@/lib/model/queues/tenant';
import { Shares } from './shares';

function Switch({ on, doing }: { on: boolean | null; doing: string }): ReactNode {
  const [Icon, colour, words] =
    on === null
      ? [CircleHelp, 'text-dim', `May not be ${doing}`]
      : on
        ? [CircleCheck, 'text-green', capitalize(doing)]
        : [CirclePause, 'text-amber', `Not ${doing}`];
  return (
    <li className="flex items-center gap-1.5">
      <Icon aria-hidden className={clsx('size-4 shrink-0', colour)} />
      {words}
    </li>
  );
}

function Until({ time }: { time: string }): ReactNode {
  return (
    <>
      , until{' '}
      <span className="font-medium">
        <Moment time={time} />
      </span>
      .
    </>
  );
}

function Stop({ queue: { state, cause, stoppedBy } }: { queue: TenantQueue }): ReactNode {
  if (!cause && !stoppedBy) return null;
  return (
    <div className={clsx('space-y-0.5 border-t px-4 py-3 wrap-anywhere', TONE_TINT[STATE_TONES[state]])}>
      {stoppedBy?.reason && <p className="font-medium">“{stoppedBy.reason}”</p>}
      {stoppedBy && (
        <p>
          Stopped{stoppedBy.outside && ' outside Sluice'}
          {stoppedBy.by && ` by ${stoppedBy.by}`} {stoppedBy.at && <Ago time={stoppedBy.at} />}
          {stoppedBy.until ? <Until time={stoppedBy.until} /> : ', with no end set.'}
        </p>
      )}
      <p className="text-soft">{cause}</p>
    </div>
  );
}

/** Leaves out the active stop that `Stop` already shows, unless it has a further step to come. */
function untoldStops({ stops = [], stoppedBy }: TenantQueue): TenantQueue['stops'] {
  const untold = stops.filter(
    ({ phase, reason, until, drainAt, thenDelete }) =>
      phase !== 'Active' ||
      reason !== stoppedBy?.reason ||
      drainAt ||
      thenDelete ||
      (until && !stoppedBy.until),
  );
  return untold.length > 0 ? untold : undefined;
}

function workInWords({ counts }: TenantQueue): string {
  if (!counts) return 'Work cannot be counted';
  const waiting = counts.pending + counts.reserved;
  const suspended = counts.suspended > 0 ? ` · ${formatNumber(counts.suspended)} suspended` : '';
  return `${formatNumber(waiting)} waiting · ${formatNumber(counts.admitted)} running${suspended}`;
}

export function QueueCard({ queue }: { queue: TenantQueue }): ReactNode {
  const { id, name, scheduler, kind, namespace, parent, cluster, accepts, starts } = queue;
  const severalClusters = (useSession()?.clusters.length ?? 0) > 1;
  const about = [
    `${capitalize(scheduler)} ${kind}${namespace ? ` in ${namespace}` : ''}`,
    parent && `draws on ${queueLabel(parent)}`,
    severalClusters && cluster,
  ];
  return (
    <Card label={`Queue ${queueLabel(id)}${severalClusters ? ` in ${cluster}` : ''}`}>
      <div className="space-y-3 px-4 py-3">
        <div className="flex items-start justify-between gap-3">
          <div className="min-w-0 wrap-anywhere">
            <h2 className="text-[15px] font-semibold">
              <QueueLink queue={queue} className="hover:text-accent rounded-xs">
                {name}
              </QueueLink>
            </h2>
            <p className="text-dim text-xs">{about.filter(Boolean).join(' · ')}</p>
          </div>
          <QueueStateBadge queue={queue} />
        </div>
        <ul className="flex flex-wrap gap-x-5 gap-y-1">
          <Switch on={accepts} doing="taking submissions" />
          <Switch on={starts} doing="starting work" />
          <li className="text-soft tabular-nums sm:ml-auto">{workInWords(queue)}</li>
        </ul>
      </div>
      <Stop queue={queue} />
      <QueueStops queue={{ stops: untoldStops(queue) }} className="border-t px-4 py-2" />
      <QueueTimedQuota changes={queue.timedQuota} className="border-t" />
      <Shares shares={queue.shares} />
    </Card>
  );
}
