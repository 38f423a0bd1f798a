import clsx from 'clsx';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useActionDialog } from '@/components/shell/use-action-dialog';
import { Facts, STOP_GRID } from '@/components/stops/stop-row';
import { describeSelector, namesOf, verbOf } from '@/components/stops/wording';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import type { Tone } from '@/components/ui/tone';
import { useView } from '@/lib/client/live';
import { useSession } from '@/lib/client/queries';
import { describeRepeat, recentlyMissed } from '@/lib/client/schedules';
import { formatMoment } from '@/lib/client/stop-window';
import { useUrlState } from '@/lib/client/url-state';
import { listed } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { Schedule } from '@/lib/model/stops/schedule';
import { WindowList } from './window-list';

interface Props {
  schedule: Schedule;
  now: number;
}

function badgeOf({ schedule: { suspend, trouble, activeStop, nextStop, windows }, now }: Props): {
  label: string;
  tone: Tone;
} {
  const next = windows.find(({ skipped }) => !skipped);
  if (suspend) return { label: 'Suspended', tone: 'grey' };
  if (trouble) return { label: 'Needs attention', tone: 'red' };
  if (activeStop) return { label: 'Under way', tone: 'amber' };
  return next && nextStop
    ? { label: `Next ${formatMoment(next.start, now)}`, tone: 'grey' }
    : { label: 'No stop made yet', tone: 'amber' };
}

function Buttons({ schedule }: Pick<Props, 'schedule'>): ReactNode {
  const show = useActionDialog();
  const { cluster, nextStop, suspend } = schedule;
  const next = nextStop && { name: nextStop, cluster };
  return (
    <div className="flex flex-wrap gap-2">
      {next && (
        <>
          <Button onClick={() => show(({ EndStopDialog }) => <EndStopDialog stops={[next]} />)}>
            Skip next
          </Button>
          <Button onClick={() => show(({ MoveStopDialog }) => <MoveStopDialog stop={next} />)}>
            Move or extend next
          </Button>
        </>
      )}
      <Button onClick={() => show(({ ScheduleDialog }) => <ScheduleDialog held={schedule} />)}>Edit</Button>
      {([suspend ? 'Resume' : 'Suspend', 'Delete'] as const).map((verb) => (
        <Button
          key={verb}
          onClick={() => show(({ SwitchDialog }) => <SwitchDialog schedule={schedule} verb={verb} />)}
        >
          {verb}
        </Button>
      ))}
    </div>
  );
}

function Details({ schedule, now }: Props): ReactNode {
  const severalClusters = (useSession()?.clusters.length ?? 0) > 1;
  const missed = recentlyMissed(schedule, now);
  const facts = {
    QueueStopSchedule: schedule.name,
    Cluster: severalClusters ? schedule.cluster : undefined,
    Reason: schedule.reason,
    'Saved by': schedule.by ?? 'Applied to the cluster directly',
    Selects: schedule.selector && describeSelector(schedule.selector),
    Queues: listed(schedule.queues.map(queueLabel), 20),
    Cron: schedule.schedule,
  };
  return (
    <div className={clsx(STOP_GRID, 'bg-subtle items-start gap-y-3 border-t py-3')}>
      <div className="space-y-3 md:pl-6">
        <Facts facts={facts} />
        {schedule.change.allowed && <Buttons schedule={schedule} />}
      </div>
      <div className="space-y-2">
        {schedule.trouble && <Callout tone="red">{schedule.trouble}</Callout>}
        {schedule.suspend && <Callout tone="grey">No window starts until it is resumed.</Callout>}
        {missed && (
          <Callout tone="amber">
            Its windows from {formatMoment(missed.from, now)} to {formatMoment(missed.until, now)} had no
            stop, and were not run.
          </Callout>
        )}
        <WindowList schedule={schedule} />
      </div>
    </div>
  );
}

function Row({ schedule, now }: Props): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const { name, action, drainAfter, queues, reason } = schedule;
  const open = parameters.get('schedule') === name;
  const { label, tone } = badgeOf({ schedule, now });
  return (
    <li aria-label={name}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => updateUrl({ schedule: open ? undefined : name })}
        className="hover:bg-subtle flex w-full items-start gap-x-2.5 gap-y-1 px-4 py-2.5 text-left -outline-offset-2 max-sm:flex-wrap"
      >
        <ChevronRight aria-hidden className={clsx('text-dim mt-1 size-3.5 shrink-0', open && 'rotate-90')} />
        <span className="min-w-0 grow basis-4/5 sm:basis-0">
          <span className="block max-md:line-clamp-2 max-md:wrap-anywhere md:truncate">
            <span className="font-medium">
              {verbOf({ action, drainAt: drainAfter })} {namesOf(queues)}
            </span>{' '}
            <span className="text-dim">· {reason}</span>
          </span>
          <span className="text-dim block text-xs wrap-anywhere">{describeRepeat(schedule)}</span>
          {recentlyMissed(schedule, now) && (
            <span className="text-amber block text-xs">Some windows were missed</span>
          )}
        </span>{' '}
        <span className="shrink-0 max-sm:ml-6">
          <Badge tone={tone} mark="dot">
            {label}
          </Badge>
        </span>
      </button>
      {open && <Details schedule={schedule} now={now} />}
    </li>
  );
}

/** `told` are the clusters whose stops the page has called unavailable already. */
export function ScheduleList({ now, told }: { now: number; told: string[] }): ReactNode {
  const { data, problem } = useView('schedules');
  return (
    <>
      {problem && <ProblemCallout title="Could not list the schedules" problem={problem} />}
      {data?.unavailable
        .filter(({ cluster }) => !told.includes(cluster))
        .map(({ cluster, message }) => (
          <Callout key={cluster} tone="amber" title={`${cluster}:`}>
            {message}
          </Callout>
        ))}
      {data && data.schedules.length > 0 && (
        <Card title="Repeating">
          <ul className="divide-y">
            {data.schedules.map((schedule) => (
              <Row key={`${schedule.name} ${schedule.cluster}`} schedule={schedule} now={now} />
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
