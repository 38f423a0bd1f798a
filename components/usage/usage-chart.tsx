import clsx from 'clsx';
import { nice, ticks } from 'd3-array';
import { type ReactNode, useMemo, useState } from 'react';
import { Legend } from '@/components/ui/legend';
import { formatDuration } from '@/lib/client/format';
import { formatDate, type HoursUnit } from '@/lib/client/ledger/format';
import { type Day, isUnrecorded } from '@/lib/client/ledger/period';
import { type Series, stackOf } from '@/lib/client/ledger/usage';
import type { Usage } from '@/lib/model/ledger/usage';

const SWATCHES = [
  'bg-series-1',
  'bg-series-2',
  'bg-series-3',
  'bg-series-4',
  'bg-series-5',
  'bg-series-6',
  'bg-series-7',
  'bg-series-8',
];
const GAP_SWATCH = 'hatched text-control';
const MARKS = 4;
const DATE_LABELS = 6;
const AXIS = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

interface Props {
  usage: Usage;
  unit: HoursUnit;
  onPick: (day: Day, series?: Series) => void;
}

/** The hours of each day, stacked. A pointer or the arrow keys read off a day, and a click or Enter picks it. */
export function UsageChart({ usage, unit, onPick }: Props): ReactNode {
  const { days, series } = useMemo(() => stackOf(usage, SWATCHES.length), [usage]);
  const [chosen, choose] = useState<number>();
  const totals = days.map((_, index) => series.reduce((sum, { daily }) => sum + (daily[index] ?? 0), 0));
  const [, top = 1] = nice(0, Math.max(...totals) / unit.size || 1, MARKS);
  const focused = Math.min(chosen ?? Infinity, days.length - 1);
  const day = days[focused];
  if (!day) return null;

  const isBlank = isUnrecorded(day) && !totals[focused];
  const reading = [
    formatDate(day.date, { weekday: 'short' }),
    isBlank ? 'not recorded' : `${unit.format(totals[focused] ?? 0)} ${unit.name}`,
    ...(!isBlank && day.unrecordedMs > 0 ? [`${formatDuration(day.unrecordedMs)} not recorded`] : []),
  ].join(' · ');
  const figureOf = ({ hours, daily }: Series): string =>
    chosen === undefined ? unit.format(hours) : isBlank ? '–' : unit.format(daily[focused] ?? 0);
  const labelEvery = Math.ceil(days.length / DATE_LABELS);
  return (
    <div className="flex grow flex-col gap-3 p-4 pt-3">
      <p className="text-dim min-h-4 text-xs tabular-nums">
        {chosen === undefined ? 'Pick a bar to see its jobs.' : <span className="text-ink">{reading}</span>}
      </p>
      <div className="ml-10 flex grow flex-col">
        <div
          onPointerLeave={() => choose(undefined)}
          className="has-focus-visible:outline-accent relative min-h-52 grow has-focus-visible:outline-2"
        >
          <div aria-hidden>
            {ticks(0, top, MARKS).map((mark) => (
              <div
                key={mark}
                style={{ bottom: `${(100 * mark) / top}%` }}
                className="absolute inset-x-0 border-t"
              >
                <span className="text-dim text-2xs absolute -top-2 right-full mr-2 tabular-nums">
                  {AXIS.format(mark)}
                </span>
              </div>
            ))}
            <div className="absolute inset-0 flex">
              {days.map((one, index) => (
                <div
                  key={one.date}
                  data-day={one.date}
                  onPointerEnter={() => choose(index)}
                  onClick={() => onPick(one)}
                  className={clsx(
                    'relative flex min-w-0 flex-1 cursor-pointer flex-col-reverse items-center',
                    index === chosen && 'bg-ink/5',
                  )}
                >
                  {one.unrecordedMs > 0 && (
                    <span
                      style={{ width: `max(3px, ${(100 * one.unrecordedMs) / one.lengthMs}%)` }}
                      className="hatched text-line-strong absolute inset-y-0 left-0 max-w-full"
                    />
                  )}
                  {series.map((part, place) => {
                    const hours = part.daily[index] ?? 0;
                    return (
                      hours > 0 && (
                        <span
                          key={place}
                          title={`${part.label}: ${unit.format(hours)} ${unit.name}`}
                          style={{ height: `${(100 * hours) / unit.size / top}%` }}
                          onClick={(event) => {
                            event.stopPropagation();
                            onPick(one, part);
                          }}
                          className={clsx('relative w-3/4 max-w-20 hover:brightness-110', SWATCHES[place])}
                        />
                      )
                    );
                  })}
                </div>
              ))}
            </div>
          </div>
          <input
            type="range"
            aria-label="Day"
            aria-valuetext={[
              reading,
              ...(isBlank
                ? []
                : series.map(({ label, daily }) => `${label} ${unit.format(daily[focused] ?? 0)}`)),
            ].join(', ')}
            max={days.length - 1}
            value={focused}
            onChange={({ target }) => choose(target.valueAsNumber)}
            onFocus={() => choose(focused)}
            onBlur={() => choose(undefined)}
            onKeyDown={({ key }) => key === 'Enter' && onPick(day)}
            className="pointer-events-none absolute inset-0 size-full opacity-0"
          />
        </div>
        <div aria-hidden className="text-dim text-2xs relative mt-1.5 h-4">
          {days.map(
            ({ date }, index) =>
              index % labelEvery === 0 && (
                <span
                  key={date}
                  style={{ left: `${(100 * (index + 0.5)) / days.length}%` }}
                  className="absolute -translate-x-1/2 whitespace-nowrap"
                >
                  {formatDate(date)}
                </span>
              ),
          )}
        </div>
      </div>
      <Legend
        entries={[
          ...series.map((part, place) => ({
            swatch: SWATCHES[place] ?? '',
            label: (
              <span className="wrap-anywhere">
                {part.label}{' '}
                {/* As wide as the whole period's figure, so that the legend holds still under the pointer. */}
                <span
                  style={{ minWidth: `${unit.format(part.hours).length + 1}ch` }}
                  className="text-ink inline-block font-medium tabular-nums"
                >
                  {figureOf(part)}
                </span>
              </span>
            ),
          })),
          ...(usage.gaps.length > 0 ? [{ swatch: GAP_SWATCH, label: 'Not recorded' }] : []),
        ]}
      />
    </div>
  );
}
