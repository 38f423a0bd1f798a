import { HOUR_MS } from '@/lib/model/common/clock';
import type { StopBrief } from '@/lib/model/stops/stop';
import type { StopAction } from '@/lib/model/stops/vocabulary';

export const TIMELINE_RANGES = {
  '1d': { label: '24 hours', hours: 24, tickHours: 3 },
  '7d': { label: '7 days', hours: 7 * 24, tickHours: 24 },
  '30d': { label: '30 days', hours: 30 * 24, tickHours: 4 * 24 },
} as const;
export type TimelineRange = keyof typeof TIMELINE_RANGES;

export interface Span {
  from: number;
  to: number;
}

/** A little of the past stays in view, so that an active stop is seen to have begun. */
export function spanOf(range: TimelineRange, now: number): Span {
  const length = TIMELINE_RANGES[range].hours * HOUR_MS;
  return { from: now - length / 12, to: now + length };
}

/** The shortest range that shows all of the stops' times. */
export function rangeFor(stops: StopBrief[], now: number): TimelineRange {
  const last = Math.max(
    now,
    ...stops.map(({ start, drainAt, until }) => Date.parse(until ?? drainAt ?? start)),
  );
  return (['1d', '7d'] as const).find((range) => last <= spanOf(range, now).to) ?? '30d';
}

export function percentOf({ from, to }: Span, ms: number): number {
  return Math.min(100, Math.max(0, ((ms - from) / (to - from)) * 100));
}

/** On the local clock's whole hours or days. */
export function ticksOf(range: TimelineRange, { from, to }: Span): { at: number; label: string }[] {
  const { tickHours } = TIMELINE_RANGES[range];
  const ticks = [];
  const date = new Date(from);
  date.setHours(0, 0, 0, 0);
  for (let hours = 0; ; hours += tickHours) {
    const tick = new Date(date);
    const at = tick.setHours(hours);
    if (at >= to) return ticks;
    const label =
      tick.getHours() > 0
        ? tick.toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit' })
        : tick.toLocaleDateString('en-GB', {
            day: 'numeric',
            ...(range === '30d' ? { month: 'short' } : { weekday: 'short' }),
          });
    if (at > from) ticks.push({ at, label });
  }
}

export interface Bar {
  action: StopAction;
  /** In percent of the span. */
  left: number;
  width: number;
  /** It goes on past the span's end. */
  continues: boolean;
}

/** A hold that turns into a drain has two. None lies outside the span. */
export function barsOf({ action, start, drainAt, until }: StopBrief, span: Span): Bar[] {
  const end = until ? Date.parse(until) : Infinity;
  const begin = Date.parse(start);
  const turn = drainAt ? Math.max(begin, Date.parse(drainAt)) : end;
  const parts: [StopAction, number, number][] = [
    [action, begin, turn],
    ['drain', turn, end],
  ];
  return parts
    .filter(([, from, to]) => from < to && from < span.to && to > span.from)
    .map(([part, from, to]) => ({
      action: part,
      left: percentOf(span, from),
      width: percentOf(span, to) - percentOf(span, from),
      continues: to > span.to,
    }));
}
