import clsx from 'clsx';
import type { ReactNode } from 'react';
import { exactWindow } from '@/lib/client/stop-window';
import { localZone, wallTimeOf } from '@/lib/model/common/time-zone';
import type { Schedule } from '@/lib/model/stops/schedule';

function dayOf(time: string, timeZone: string, year?: 'numeric'): string {
  const options = { weekday: 'short', day: 'numeric', month: 'short', year, timeZone } as const;
  return new Date(time).toLocaleDateString('en-GB', options).replace(',', '');
}

function clockOf(time: string, timeZone: string): string {
  return new Date(time).toLocaleTimeString('en-GB', { hour: '2-digit', minute: '2-digit', timeZone });
}

/** A schedule's next windows, on the clock of its own zone. */
export function WindowList({ schedule: { windows, timeZone } }: { schedule: Schedule }): ReactNode {
  if (windows.length === 0) return null;
  const drains = windows.some(({ drainAt }) => drainAt);
  const later = (time: string | undefined, start: string): string =>
    time
      ? `${dayOf(time, timeZone) === dayOf(start, timeZone) ? '' : `${dayOf(time, timeZone)} `}${clockOf(time, timeZone)}`
      : '–';
  const elsewhere = windows.some(
    ({ start }) => wallTimeOf(Date.parse(start), timeZone) !== wallTimeOf(Date.parse(start), localZone()),
  );
  const cell = 'px-3 py-1.5 text-left';
  return (
    <div className="bg-surface rounded-lg border">
      <table aria-label="Next windows" className="w-full tabular-nums max-sm:text-xs">
        <thead className="text-dim text-xs">
          <tr>
            {[
              `Next windows${elsewhere ? `, in ${timeZone}` : ''}`,
              ...(drains ? ['Drain'] : []),
              'Until',
            ].map((heading) => (
              <th key={heading} className={clsx(cell, 'font-medium wrap-anywhere')}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {windows.map((window) => (
            <tr
              key={window.start}
              title={exactWindow(window)}
              className={clsx('border-t', window.skipped && 'text-dim')}
            >
              <td className={clsx(cell, window.skipped && 'line-through')}>
                {dayOf(window.start, timeZone, 'numeric')} {clockOf(window.start, timeZone)}
              </td>
              {drains && <td className={cell}>{!window.skipped && later(window.drainAt, window.start)}</td>}
              <td className={cell}>{window.skipped ? 'Skipped' : later(window.until, window.start)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
