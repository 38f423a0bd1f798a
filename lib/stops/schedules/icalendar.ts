import ical, { ICalEventStatus, ICalEventTransparency } from 'ical-generator';
import { MINUTE_MS } from '@/lib/model/common/clock';
import { Problem } from '@/lib/model/common/problem';
import { capitalize, listed, oneLine } from '@/lib/model/common/words';
import { queueLabel } from '@/lib/model/queues/queue-id';
import type { CalendarWindow, WindowList } from '@/lib/model/stops/schedule';
import { inUtc } from '../history/events';

export const CALENDAR_TYPE = 'text/calendar; charset=utf-8';

function descriptionOf({ cluster, schedule, stop, drainAt, until }: CalendarWindow, queues: string): string {
  return [
    `Queues: ${queues}`,
    drainAt && `Running work is stopped at ${inUtc(drainAt)}.`,
    !until && 'It lasts until someone ends it.',
    `Cluster: ${cluster}`,
    schedule && `QueueStopSchedule: ${schedule}`,
    stop && `QueueStop: ${stop}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/**
 * An event for each window, in UTC. A recurrence rule would leave daylight saving to the calendar, whose answer may
 * differ. A file cannot say that it is incomplete, so an incomplete list is refused.
 */
export function iCalendarOf({ windows, truncated, unavailable }: WindowList, now: number): string {
  const [gap] = unavailable;
  if (gap) throw new Problem('stopsUnavailable', `${gap.cluster}: ${gap.message}`);
  if (truncated.length > 0)
    throw new Problem(
      'badRequest',
      `to: ${listed(truncated)} would have too many windows. Ask for a shorter period.`,
    );
  const events = windows.map((window) => {
    const { id, action, drainAt, reason, start, until, state, queueCount } = window;
    const names = window.queues.map(queueLabel);
    const verb = `${capitalize(action)}${drainAt ? ', then drain' : ''}`;
    return {
      id: `${id}@sluice.dev`,
      stamp: new Date(now),
      // A calendar keeps the version with the higher number, which makes that the later export.
      sequence: Math.floor(now / MINUTE_MS),
      start: new Date(start),
      end: until ? new Date(until) : null,
      summary: `${verb} ${listed(names.slice(0, 2), 2, queueCount) || 'no queue'}: ${oneLine(reason)}`,
      description: descriptionOf(window, listed(names, names.length, queueCount) || 'none'),
      status:
        state === 'skipped' || state === 'missed' ? ICalEventStatus.CANCELLED : ICalEventStatus.CONFIRMED,
      transparency: ICalEventTransparency.TRANSPARENT,
    };
  });
  return `${ical({ name: 'Queue stops', prodId: '//Sluice//Sluice//EN', events }).toString()}\r\n`;
}
