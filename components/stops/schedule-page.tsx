'use client';

import clsx from 'clsx';
import { CalendarClock, Repeat } from 'lucide-react';
import { type ReactNode } from 'react';
import { ACTIONS } from '@/components/actions/wording';
import { TimedQuotaCard } from '@/components/quota/timed-quota';
import { Month } from '@/components/schedules/month';
import { ScheduleList } from '@/components/schedules/schedule-list';
import { useActionDialog } from '@/components/shell/use-action-dialog';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { EmptyState } from '@/components/ui/empty-state';
import { Legend } from '@/components/ui/legend';
import { PageHeader } from '@/components/ui/page-header';
import { Segmented } from '@/components/ui/segmented';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import { SkeletonRows } from '@/components/ui/skeleton';
import { useView } from '@/lib/client/live';
import { useCanAct } from '@/lib/client/queries';
import { useMinute } from '@/lib/client/stops';
import { rangeFor, TIMELINE_RANGES, type TimelineRange } from '@/lib/client/timeline';
import { useUrlState } from '@/lib/client/url-state';
import type { QueueStop } from '@/lib/model/stops/stop';
import { STOP_ACTIONS } from '@/lib/model/stops/vocabulary';
import { STOP_GRID, StopRow } from './stop-row';
import { Axis, BAR_COLOURS, Track } from './timeline';

const RANGES = Object.entries(TIMELINE_RANGES).map(([value, { label }]) => ({
  value: value as TimelineRange,
  label,
}));
const LEGEND = STOP_ACTIONS.map((action) => ({ label: ACTIONS[action].verb, swatch: BAR_COLOURS[action] }));

interface ListProps {
  stops: QueueStop[];
  now: number;
  /** With one, each stop has its bar. */
  range?: TimelineRange;
}

function StopList({ stops, now, range }: ListProps): ReactNode {
  const more = useShowMore();
  const linked = useUrlState()[0].get('stop');
  return (
    <ul className="divide-y">
      {stops
        .filter(({ name }, index) => index < more.limit || name === linked)
        .map((stop) => (
          <StopRow key={`${stop.name} ${stop.cluster}`} stop={stop} now={now}>
            {range && <Track stop={stop} range={range} now={now} />}
          </StopRow>
        ))}
      <ShowMore {...more} total={stops.length} />
    </ul>
  );
}

export function SchedulePage(): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const { data, problem } = useView('stops');
  const now = useMinute();
  const show = useActionDialog();
  const canAct = useCanAct();
  const stops = data?.stops ?? [];
  const coming = stops.filter(({ phase }) => phase === 'Active' || phase === 'Scheduled');
  const past = stops
    .filter(({ phase }) => phase === 'Ended' || phase === 'Missed')
    .sort((a, b) => (b.endedAt ?? '').localeCompare(a.endedAt ?? ''));
  const range = RANGES.find(({ value }) => value === parameters.get('range'))?.value ?? rangeFor(coming, now);
  const chooser = (
    <Segmented
      label="Range"
      options={RANGES}
      value={range}
      onChange={(value) => updateUrl({ range: value })}
    />
  );
  const actions = (
    <div className="flex flex-wrap gap-2">
      {coming.length > 0 && chooser}
      {canAct && (
        <Button icon={Repeat} onClick={() => show(({ ScheduleDialog }) => <ScheduleDialog />)}>
          New schedule
        </Button>
      )}
    </div>
  );

  return (
    <>
      <PageHeader title="Schedule" actions={actions}>
        Stops that are in effect or planned, in your local time
      </PageHeader>
      {problem && <ProblemCallout title="Could not list the stops" problem={problem} />}
      {data?.unavailable.map(({ cluster, message }) => (
        <Callout key={cluster} tone="amber" title={`${cluster}:`}>
          {message}
        </Callout>
      ))}
      {!data && !problem && (
        <Card>
          <SkeletonRows label="Loading the stops" rows={4} />
        </Card>
      )}
      {coming.length > 0 && (
        <Card label="Active and planned">
          <div className={clsx(STOP_GRID, 'items-center border-b max-md:pt-3')}>
            <Legend entries={LEGEND} />
            <Axis range={range} now={now} />
          </div>
          <StopList stops={coming} now={now} range={range} />
        </Card>
      )}
      {coming.length === 0 && data?.unavailable.length === 0 && (
        <Card>
          <EmptyState icon={CalendarClock} title="No stops are planned">
            A Hold, Close or Drain that is given a time appears here, and ends by itself.
          </EmptyState>
        </Card>
      )}
      {data && <ScheduleList now={now} told={data.unavailable.map(({ cluster }) => cluster)} />}
      <TimedQuotaCard />
      {data && <Month now={now} />}
      {past.length > 0 && (
        <Card title="Past">
          <StopList stops={past} now={now} />
        </Card>
      )}
    </>
  );
}
