import clsx from 'clsx';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { BAR_COLOURS } from '@/components/stops/timeline';
import { namesOf, verbOf } from '@/components/stops/wording';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Callout, ProblemCallout } from '@/components/ui/callout';
import { Card } from '@/components/ui/card';
import { ExportButton } from '@/components/ui/export-button';
import { ShowMore, useShowMore } from '@/components/ui/show-more';
import type { Tone } from '@/components/ui/tone';
import { useView } from '@/lib/client/live';
import { type Day, dayKeyOf, daysOfMonth, monthOf, windowsOn } from '@/lib/client/month';
import { FROM_MONDAY, WEEKDAYS } from '@/lib/client/repeat';
import { describeWindow, exactWindow } from '@/lib/client/stop-window';
import { useUrlState } from '@/lib/client/url-state';
import { capitalize, listed, plural } from '@/lib/model/common/words';
import type { CalendarWindow } from '@/lib/model/stops/schedule';
import { apiPaths } from '@/lib/paths';

const PER_DAY = 3;
const TONES: Record<CalendarWindow['state'], Tone> = {
  planned: 'grey',
  active: 'amber',
  ended: 'grey',
  skipped: 'grey',
  missed: 'red',
};

const clockOf = (time: string): string =>
  new Date(time).toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit' });
const nameOf = ({ from }: Day): string =>
  from.toLocaleDateString('en-GB', { weekday: 'long', day: 'numeric', month: 'long' });

/** A window is coloured as its harshest step. */
function Entry({ window, day }: { window: CalendarWindow; day: Day }): ReactNode {
  const { start, until, action, drainAt, state, queues, queueCount } = window;
  const ran = state !== 'skipped' && state !== 'missed';
  const continued = new Date(start) < day.from;
  const ending = until && new Date(until) < day.to ? `→ ${clockOf(until)}` : 'All day';
  return (
    <span
      className={clsx(
        'flex items-center gap-1.5 text-xs',
        (!ran || continued || state === 'ended') && 'text-dim',
      )}
    >
      <span
        className={clsx(
          'h-1.5 w-full shrink-0 rounded-sm md:h-3 md:w-1',
          ran ? BAR_COLOURS[drainAt ? 'drain' : action] : 'border-control border',
          continued && 'opacity-50',
        )}
      />
      <span className={clsx('truncate max-md:hidden', !ran && 'line-through')}>
        <span className="tabular-nums">{continued ? ending : clockOf(start)}</span>{' '}
        {namesOf(queues, queueCount)}
      </span>
    </span>
  );
}

function DayList({ day, windows, now }: { day: Day; windows: CalendarWindow[]; now: number }): ReactNode {
  const more = useShowMore();
  return (
    <div className="bg-subtle border-t">
      <h3 className="px-4 pt-3 font-medium">{nameOf(day)}</h3>
      {windows.length === 0 && <p className="text-dim px-4 pb-3">No windows.</p>}
      <ul aria-label={`Windows on ${nameOf(day)}`} className="divide-y">
        {windows.slice(0, more.limit).map((window) => (
          <li key={window.id} title={exactWindow(window)} className="flex items-start gap-3 px-4 py-2">
            <span className="min-w-0 grow wrap-anywhere">
              <span className="font-medium">
                {verbOf(window)} {namesOf(window.queues, window.queueCount)}
              </span>{' '}
              <span className="text-dim">· {window.reason}</span>
              <span className="text-dim block text-xs">
                {capitalize(describeWindow(window, now))}
                {window.schedule && ` · schedule ${window.schedule}`}
              </span>
            </span>{' '}
            <Badge tone={TONES[window.state]}>{capitalize(window.state)}</Badge>
          </li>
        ))}
        <ShowMore {...more} total={windows.length} />
      </ul>
    </div>
  );
}

export function Month({ now }: { now: number }): ReactNode {
  const [parameters, updateUrl] = useUrlState();
  const named = parameters.get('month');
  const first = monthOf(named, now);
  const days = daysOfMonth(first);
  const { data, problem } = useView(
    'windows',
    { from: days[0]?.from.toISOString(), to: days.at(-1)?.to.toISOString() },
    { keepPrevious: true },
  );
  const windows = data?.windows ?? [];
  const today = dayKeyOf(now);
  const chosen = days.find(({ key }) => key === parameters.get('day'));
  const turn = (ahead: number): void =>
    updateUrl({ month: dayKeyOf(monthOf(named, now, ahead).getTime()).slice(0, 7), day: undefined });
  return (
    <Card label="Month">
      <div className="flex flex-wrap items-center gap-1 border-b py-1.5 pr-2 pl-4">
        <h2 aria-live="polite" className="w-32 font-semibold">
          {first.toLocaleDateString('en-GB', { month: 'long', year: 'numeric' })}
        </h2>
        <Button variant="ghost" icon={ChevronLeft} aria-label="Previous month" onClick={() => turn(-1)} />
        <Button variant="ghost" icon={ChevronRight} aria-label="Next month" onClick={() => turn(1)} />
        {named && (
          <Button variant="ghost" onClick={() => updateUrl({ month: undefined, day: undefined })}>
            Today
          </Button>
        )}
        <span className="ml-auto">
          <ExportButton
            name="windows"
            format="ics"
            url={apiPaths.windowsIcs()}
            label="iCalendar"
            title="Export the windows of the next 90 days"
          />
        </span>
      </div>
      <div className="space-y-2 border-b p-3 empty:hidden">
        {problem && <ProblemCallout title="Could not list the windows" problem={problem} />}
        {data && data.unavailable.length > 0 && (
          <Callout tone="amber">
            The windows of {listed(data.unavailable.map(({ cluster }) => cluster))} are missing or out of
            date.
          </Callout>
        )}
        {data && data.truncated.length > 0 && (
          <Callout tone="amber">
            There are too many windows to show them all. Later ones of {listed(data.truncated)} are left out.
          </Callout>
        )}
      </div>
      <div aria-hidden className="text-dim grid grid-cols-7 py-1.5 text-xs">
        {FROM_MONDAY.map((day) => (
          <span key={day} className="px-2 max-md:text-center">
            {WEEKDAYS[day]?.slice(0, 3)}
          </span>
        ))}
      </div>
      <div aria-busy={!data && !problem} className="grid grid-cols-7">
        {days.map((day) => {
          const own = windowsOn(windows, day);
          // What begins on the day comes before what only goes on.
          const shown =
            own.length > PER_DAY
              ? own
                  .filter(({ start }) => new Date(start) >= day.from)
                  .concat(own.filter(({ start }) => new Date(start) < day.from))
                  .slice(0, PER_DAY)
              : own;
          const aside = day.from.getMonth() !== first.getMonth();
          return (
            <button
              key={day.key}
              type="button"
              aria-label={data ? `${nameOf(day)}: ${plural(own.length, 'window')}` : nameOf(day)}
              aria-pressed={day === chosen}
              aria-current={day.key === today ? 'date' : undefined}
              onClick={() => updateUrl({ day: day === chosen ? undefined : day.key })}
              className={clsx(
                'hover:bg-hover aria-pressed:ring-accent flex min-h-14 min-w-0 flex-col gap-0.5 border-t border-l p-1.5 text-left -outline-offset-2 ring-inset nth-[7n+1]:border-l-0 aria-pressed:ring-2 md:min-h-22',
                aside && 'bg-subtle',
              )}
            >
              <span
                className={clsx(
                  'flex size-5 items-center justify-center rounded-full text-xs tabular-nums max-md:self-center',
                  day.key === today
                    ? 'bg-accent text-on-solid font-medium'
                    : (aside || day.key < today) && 'text-dim',
                )}
              >
                {day.from.getDate()}
              </span>
              {shown.map((window) => (
                <Entry key={window.id} window={window} day={day} />
              ))}
              {own.length > PER_DAY && <span className="text-dim text-xs">+{own.length - PER_DAY}</span>}
            </button>
          );
        })}
      </div>
      {chosen && data && (
        <DayList key={chosen.key} day={chosen} windows={windowsOn(windows, chosen)} now={now} />
      )}
    </Card>
  );
}
