import clsx from 'clsx';
import type { ReactNode } from 'react';
import { ACTIONS } from '@/components/actions/wording';
import { formatMoment } from '@/lib/client/stop-window';
import { barsOf, percentOf, spanOf, ticksOf, type TimelineRange } from '@/lib/client/timeline';
import type { QueueStop } from '@/lib/model/stops/stop';
import type { StopAction } from '@/lib/model/stops/vocabulary';

interface Props {
  range: TimelineRange;
  now: number;
}

/** The colours of the states that they lead to. */
export const BAR_COLOURS: Record<StopAction, string> = {
  hold: 'bg-signal',
  close: 'bg-control',
  drain: 'bg-violet',
};

// A label any nearer to "Now" or to the edge would run into it.
const LABEL_ROOM_PERCENT = 6;

export function Axis({ range, now }: Props): ReactNode {
  const span = spanOf(range, now);
  const present = percentOf(span, now);
  const ticks = ticksOf(range, span)
    .map(({ at, label }) => ({ left: percentOf(span, at), label }))
    .filter(({ left }) => left > present + LABEL_ROOM_PERCENT && left < 100 - LABEL_ROOM_PERCENT / 2);
  const place = 'absolute top-1/2 -translate-1/2 whitespace-nowrap';
  return (
    <div aria-hidden className="text-dim relative h-9 text-xs tabular-nums">
      <span style={{ left: `${present}%` }} className={clsx(place, 'text-accent font-medium')}>
        Now
      </span>
      {ticks.map(({ left, label }) => (
        <span key={left} style={{ left: `${left}%` }} className={clsx(place, 'max-lg:even:hidden')}>
          {label}
        </span>
      ))}
    </div>
  );
}

/** Hidden from screen readers, because the row's text says the same. */
export function Track({ stop, range, now }: Props & { stop: QueueStop }): ReactNode {
  const span = spanOf(range, now);
  const bars = barsOf(stop, span);
  return (
    <div aria-hidden className="relative h-full min-h-8">
      {ticksOf(range, span).map(({ at }) => (
        <span key={at} style={{ left: `${percentOf(span, at)}%` }} className="absolute inset-y-0 border-l" />
      ))}
      {bars.map(({ action, left, width, continues }) => (
        <span
          key={action}
          title={ACTIONS[action].verb}
          style={{ left: `${left}%`, width: `${width}%` }}
          className={clsx(
            'absolute top-1/2 h-4 min-w-1 -translate-y-1/2 rounded-sm',
            BAR_COLOURS[action],
            continues && 'mask-r-from-[calc(100%-2.5rem)]',
          )}
        />
      ))}
      {bars.length === 0 && Date.parse(stop.start) > now && (
        <span className="text-dim bg-surface absolute top-1/2 right-0 -translate-y-1/2 pl-1 text-xs">
          {formatMoment(stop.start, now)} →
        </span>
      )}
      <span
        style={{ left: `${percentOf(span, now)}%` }}
        className="border-accent absolute inset-y-0 border-l"
      />
    </div>
  );
}
