import { DAY_MS } from '@/lib/model/common/clock';
import type { StopBrief } from '@/lib/model/stops/stop';
import { formatExactTime } from './format';

/** "18:00", "tomorrow 06:00", "Tue 5 Jan 06:00". */
export function formatMoment(time: string, now: number): string {
  const date = new Date(time);
  const clock = date.toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit' });
  const near = ['yesterday ', '', 'tomorrow '].find(
    (_, index) => new Date(now + (index - 1) * DAY_MS).toDateString() === date.toDateString(),
  );
  if (near !== undefined) return near + clock;
  const year = date.getFullYear() === new Date(now).getFullYear() ? undefined : 'numeric';
  const day = date.toLocaleDateString('en-GB', { weekday: 'short', day: 'numeric', month: 'short', year });
  return `${day.replace(',', '')} ${clock}`;
}

type Times = Pick<StopBrief, 'start'> &
  Partial<Pick<StopBrief, 'phase' | 'drainAt' | 'until' | 'thenDelete'>>;

/** "from 18:00, draining at 22:00, until tomorrow 06:00". */
export function describeWindow({ phase, start, drainAt, until, thenDelete }: Times, now: number): string {
  const open = thenDelete ? 'until empty, then deleted' : 'until someone ends it';
  return [
    `${phase === 'Active' ? 'since' : 'from'} ${formatMoment(start, now)}`,
    drainAt && `draining at ${formatMoment(drainAt, now)}`,
    until ? `until ${formatMoment(until, now)}` : open,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The times of `describeWindow` in full, a line each, for its hover. */
export function exactWindow({ start, drainAt, until }: Times): string {
  return Object.entries({ Start: start, Drain: drainAt, End: until })
    .flatMap(([name, time]) => (time ? `${name}: ${formatExactTime(time)}` : []))
    .join('\n');
}
