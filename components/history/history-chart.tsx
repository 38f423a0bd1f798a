import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { STATE_TONES } from '@/components/queues/state-badge';
import { Legend } from '@/components/ui/legend';
import { TONE_TEXT, TONE_TINT } from '@/components/ui/tone';
import { formatClockTime, formatDuration } from '@/lib/client/format';
import { HEIGHT, peak, roundTop } from '@/lib/client/plot';
import { isoTime } from '@/lib/model/common/clock';
import { capitalize, formatNumber } from '@/lib/model/common/words';
import type { QueueHistory } from '@/lib/model/queues/history';
import { type Figure, Trace, TRACES } from './trace';

/** From here on a chart spans days, and seconds would be noise. */
const LONG_STEP_SECONDS = 300;

interface Props {
  history: QueueHistory;
}

function written(figure: Figure, value: number | null | undefined): string {
  if (value === null || value === undefined) return 'unknown';
  return figure === 'quotaUse' ? `${Math.round(value * 100)}%` : formatNumber(value);
}

/** Where a period lies in the chart. */
function placed(
  history: QueueHistory,
  { from, to }: QueueHistory['gaps'][number],
): { left: string; right: string } {
  const width = history.pending.length * history.stepSeconds * 1000;
  const part = (time: string): number =>
    Math.min(Math.max((Date.parse(time) - Date.parse(history.from)) / width, 0), 1);
  return { left: `${100 * part(from)}%`, right: `${to ? 100 * (1 - part(to)) : 0}%` };
}

/** The states other than open that the queue was in during one step. */
function statesAt({ from, stepSeconds, stops }: QueueHistory, step: number): string[] {
  const start = Date.parse(from) + step * stepSeconds * 1000;
  const during = stops.filter(
    (stop) => Date.parse(stop.from) < start + stepSeconds * 1000 && (!stop.to || Date.parse(stop.to) > start),
  );
  return [...new Set(during.map(({ state }) => capitalize(state)))];
}

function Bands({ history }: Props): ReactNode {
  const band =
    'text-2xs @container absolute inset-y-0 min-w-0.5 overflow-hidden font-medium whitespace-nowrap';
  // A narrow band hides its label rather than cutting it off. The readout above the chart names it.
  const label = '@max-[3.125rem]:sr-only';
  return (
    <ul aria-label="Stops and outages" className="absolute inset-0">
      {history.stops.map((stop, index) => (
        <li
          key={index}
          style={placed(history, stop)}
          className={clsx(
            band,
            'border-l border-current/50 indent-1.5 leading-5',
            TONE_TINT[STATE_TONES[stop.state]],
            TONE_TEXT[STATE_TONES[stop.state]],
          )}
        >
          <span className={label}>{capitalize(stop.state)}</span>
          <span className="sr-only"> from {formatClockTime(stop.from)}</span>
        </li>
      ))}
      {history.gaps.map((gap) => (
        <li
          key={gap.from}
          style={placed(history, gap)}
          className={clsx(band, 'bg-surface hatched text-line-strong')}
        >
          <span className={clsx(label, 'bg-surface text-soft ml-1 rounded-xs px-1 leading-5')}>No data</span>
          <span className="sr-only"> from {formatClockTime(gap.from)}</span>
        </li>
      ))}
    </ul>
  );
}

function Panel({ history, figures }: Props & { figures: [Figure, ...Figure[]] }): ReactNode {
  const isShare = figures[0] === 'quotaUse';
  const highest = peak(...figures.map((figure) => history[figure]));
  const top = isShare ? Math.max(1, Math.ceil(highest * 2) / 2) : roundTop(highest);
  const marks = isShare ? [...new Set([0, 1, top])] : [0, top / 2, top];
  return (
    <div aria-hidden className={clsx('relative', isShare ? 'h-14' : 'h-24')}>
      {marks.map((mark) => (
        <div key={mark} style={{ bottom: `${(100 * mark) / top}%` }} className="absolute inset-x-0 border-t">
          <span className="text-dim text-2xs absolute -top-2 right-full mr-2 tabular-nums">
            {written(figures[0], mark)}
          </span>
        </div>
      ))}
      <svg
        viewBox={`0 0 ${history.pending.length} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="relative size-full overflow-visible"
      >
        {figures.map((figure) => (
          <Trace key={figure} figure={figure} points={history[figure]} top={top} />
        ))}
      </svg>
    </div>
  );
}

/** Counts above and quota use below, on one time axis. A pointer or the arrow keys read off any step. */
export function HistoryChart({ history }: Props): ReactNode {
  const [chosen, choose] = useState<number>();
  const steps = history.pending.length;
  const step = Math.min(chosen ?? steps, steps - 1);
  const timeOf = (at: number): string => {
    const time = Date.parse(history.from) + at * history.stepSeconds * 1000;
    return history.stepSeconds < LONG_STEP_SECONDS
      ? formatClockTime(isoTime(time))
      : new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  };
  const hasQuota = history.quotaUse.some((value) => value !== null);
  const figures: Figure[] = [
    ...(history.countsHidden ? [] : (['pending', 'admitted'] as const)),
    ...(hasQuota ? (['quotaUse'] as const) : []),
  ];
  const readings = figures.map((figure) => ({
    ...TRACES[figure],
    value: written(figure, history[figure][step]),
  }));
  return (
    <div className="space-y-2 p-4 pt-3">
      <div className="flex flex-wrap justify-between gap-x-4 tabular-nums">
        <Legend
          entries={readings.map(({ label, swatch, value }) => ({
            swatch,
            label: (
              <>
                {label} <span className="text-ink font-medium">{value}</span>
              </>
            ),
          }))}
        />
        <span className="text-dim text-xs">
          {[
            ...statesAt(history, step),
            `Peak of the ${formatDuration(history.stepSeconds * 1000)} from ${timeOf(step)}`,
          ].join(' · ')}
        </span>
      </div>
      <div className="ml-10">
        <div className="has-focus-visible:outline-accent relative flow-root has-focus-visible:outline-2">
          <Bands history={history} />
          <div className="mt-6 space-y-5">
            {!history.countsHidden && <Panel history={history} figures={['pending', 'admitted']} />}
            {hasQuota && <Panel history={history} figures={['quotaUse']} />}
          </div>
          {chosen !== undefined && (
            <span
              style={{ left: `${(100 * (step + 0.5)) / steps}%` }}
              className="bg-control absolute inset-y-0 w-px"
            />
          )}
          <input
            type="range"
            aria-label="Time"
            aria-valuetext={`${timeOf(step)}: ${readings.map(({ label, value }) => `${label} ${value}`).join(', ')}`}
            max={steps - 1}
            value={step}
            onChange={({ target }) => choose(target.valueAsNumber)}
            onPointerMove={({ clientX, currentTarget }) => {
              const { left, width } = currentTarget.getBoundingClientRect();
              choose(Math.max(0, Math.floor(((clientX - left) / width) * steps)));
            }}
            onPointerLeave={() => choose(undefined)}
            onBlur={() => choose(undefined)}
            className="absolute inset-0 size-full cursor-crosshair opacity-0"
          />
        </div>
        <div aria-hidden className="text-dim text-2xs mt-1.5 flex justify-between tabular-nums">
          <span>{timeOf(0)}</span>
          <span className="max-sm:hidden">{timeOf(steps / 2)}</span>
          <span>Now</span>
        </div>
      </div>
    </div>
  );
}
