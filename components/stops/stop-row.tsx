import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActionDialog } from '@/components/shell/use-action-dialog';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { formatExactTime } from '@/lib/client/format';
import { useSession } from '@/lib/client/queries';
import { describeWindow, exactWindow, formatMoment } from '@/lib/client/stop-window';
import { useUrlState } from '@/lib/client/url-state';
import { capitalize } from '@/lib/model/common/words';
import type { QueueStop } from '@/lib/model/stops/stop';
import { StopQueues } from './stop-queues';
import { describeSelector, isOverdue, moveLabelOf, stopBadgeOf, subjectOf, verbOf } from './wording';

interface Props {
  stop: QueueStop;
  now: number;
}

/** The words on the left, the timeline on the right. */
export const STOP_GRID = 'grid grid-cols-1 gap-x-6 px-4 md:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]';

/** Those without a value are left out. */
export function Facts({ facts }: { facts: Record<string, string | undefined> }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name} className="contents">
            <dt className="text-dim">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function StopDetails({ stop, now }: Props): ReactNode {
  const show = useActionDialog();
  const severalClusters = (useSession()?.clusters.length ?? 0) > 1;
  const exact = (time: string | undefined): string | undefined => time && formatExactTime(time);
  const facts = {
    QueueStop: stop.name,
    Schedule: stop.schedule,
    Cluster: severalClusters ? stop.cluster : undefined,
    Reason: stop.reason,
    'Asked for by': stop.by ?? 'Applied to the cluster directly',
    Selects: stop.selector && describeSelector(stop.selector),
    Start: exact(stop.start),
    Drain: exact(stop.drainAt),
    End: exact(stop.until),
    'Times changed by': stop.movedBy,
    Rights: stop.authorization?.status === 'unknown' ? stop.authorization.message : undefined,
    [stop.calledOff ? 'Called off by' : 'Ended by']: stop.endedBy,
  };
  return (
    <div className={clsx(STOP_GRID, 'bg-subtle items-start gap-y-3 border-t py-3')}>
      <div className="space-y-3 md:pl-6">
        <Facts facts={facts} />
        <div className="flex flex-wrap gap-2 empty:hidden">
          {stop.move.allowed && (
            <Button onClick={() => show(({ MoveStopDialog }) => <MoveStopDialog stop={stop} />)}>
              {moveLabelOf(stop)}
            </Button>
          )}
          {stop.end.allowed && (
            <Button onClick={() => show(({ EndStopDialog }) => <EndStopDialog stops={[stop]} />)}>
              {stop.phase === 'Scheduled' ? (stop.schedule ? 'Skip' : 'Call off') : 'End now'}
            </Button>
          )}
        </div>
      </div>
      <div className="space-y-2">
        {stop.authorization?.status === 'lost' && (
          <Callout tone="red">
            {stop.authorization.message} The stop still runs, as Sluice’s own account.
            {stop.move.allowed && ' Changing its times makes it rest on your rights.'}
          </Callout>
        )}
        {stop.phase === 'Missed' && (
          <Callout tone="amber">The window passed while no Sluice was acting. Nothing was changed.</Callout>
        )}
        {isOverdue(stop, now) && stop.queues.every(({ message }) => !message) && (
          <Callout tone="amber">
            Its time has come, but no Sluice that may carry out stops has acted on it.
          </Callout>
        )}
        <StopQueues stop={stop} linked />
      </div>
    </div>
  );
}

/** `children` fill the right side. */
export function StopRow({ stop, now, children }: Props & { children?: ReactNode }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const open = parameters.get('stop') === stop.name;
  const { label, tone } = stopBadgeOf(stop, now);
  const when =
    stop.phase === 'Ended' && stop.endedAt
      ? `${label} ${formatMoment(stop.endedAt, now)}${stop.endedBy ? `, by ${stop.endedBy}` : ''}`
      : capitalize(describeWindow(stop, now));
  return (
    <li aria-label={stop.name}>
      <div className={clsx(children ? STOP_GRID : 'grid px-4', 'hover:bg-subtle relative')}>
        <button
          type="button"
          aria-expanded={open}
          title={exactWindow(stop)}
          onClick={() => updateUrl({ stop: open ? undefined : stop.name })}
          className="flex min-w-0 items-start gap-2.5 rounded-sm py-2.5 text-left after:absolute after:inset-0 after:z-10"
        >
          <ChevronRight
            aria-hidden
            className={clsx('text-dim mt-1 size-3.5 shrink-0', open && 'rotate-90')}
          />
          <span className="min-w-0 grow">
            <span className="block max-md:line-clamp-2 max-md:wrap-anywhere md:truncate">
              <span className="font-medium">
                {verbOf(stop)} {subjectOf(stop)}
              </span>{' '}
              <span className="text-dim">· {stop.reason}</span>
            </span>
            <span className="text-dim block text-xs">{when}</span>
            {stop.authorization?.status === 'lost' && (
              <span className="text-red block text-xs wrap-anywhere">
                {stop.movedBy ?? stop.by} has lost the rights for it
              </span>
            )}
          </span>{' '}
          <Badge tone={tone} mark={tone === 'blue' ? 'spinner' : 'dot'}>
            {label}
          </Badge>
        </button>
        {children}
      </div>
      {open && <StopDetails stop={stop} now={now} />}
    </li>
  );
}
