import type { ReactNode } from 'react';
import { Dash } from '@/components/ui/count';
import { Stat, Stats } from '@/components/ui/stats';
import { formatDuration } from '@/lib/client/format';
import { formatChange, formatMoney, formatShare, type HoursUnit } from '@/lib/client/ledger/format';
import { plural } from '@/lib/model/common/words';
import type { Usage, UsageFigures } from '@/lib/model/ledger/usage';

export function utilisation({ hours, quotaHours }: UsageFigures): number | undefined {
  return quotaHours ? hours / quotaHours : undefined;
}

export function formatWait(seconds: number): string {
  return formatDuration(seconds * 1000);
}

interface Props {
  usage: Usage;
  before: Usage | undefined;
  unit: HoursUnit;
}

export function UsageTotals({ usage: { total, currency }, before, unit }: Props): ReactNode {
  const { jobs, borrowedHours, quotaHours, lostHours, hours, waitSeconds, cost, unpricedHours } = total;
  const stat = (
    label: string,
    read: (figures: UsageFigures) => number | null | undefined,
    format: (value: number) => string,
    note: string | false,
  ): ReactNode => {
    const [value, earlier] = [read(total), before && read(before.total)];
    const known = typeof value === 'number';
    // A percentage of a percentage would be read as points.
    const relative = Boolean(earlier) && format !== formatShare;
    return (
      <Stat
        label={label}
        value={known ? <span className="truncate md:max-lg:text-lg">{format(value)}</span> : <Dash />}
        note={
          <>
            <span className="block">{note}</span>
            {known && typeof earlier === 'number' && (
              <span className="block">
                {relative && (
                  <span className="text-soft font-medium">{formatChange(value, earlier)} </span>
                )}
                {relative ? `from ${format(earlier)}` : `${format(earlier)} before`}
              </span>
            )}
          </>
        }
      />
    );
  };
  return (
    <Stats label="Totals">
      {stat(
        `${unit.name} held`,
        (figures) => figures.hours,
        unit.format,
        `${borrowedHours === null ? 'By' : `${unit.format(borrowedHours)} borrowed ·`} ${plural(jobs, 'job')}`,
      )}
      {stat(
        'Utilisation of quota',
        utilisation,
        formatShare,
        quotaHours ? `Of ${unit.format(quotaHours)} ${unit.name}` : 'This work has no quota to itself',
      )}
      {stat(
        'Lost to preemption',
        (figures) => figures.lostHours,
        unit.format,
        hours > 0 && lostHours > 0
          ? `${unit.name}, ${formatShare(lostHours / hours)} of those held`
          : unit.name,
      )}
      {stat(
        'Median wait',
        (figures) => figures.waitSeconds.p50,
        formatWait,
        waitSeconds.p90 === null ? 'Nothing was admitted' : `90% within ${formatWait(waitSeconds.p90)}`,
      )}
      {cost !== undefined &&
        stat(
          'Cost',
          (figures) => figures.cost,
          (amount) => formatMoney(amount, currency),
          unpricedHours
            ? `Without ${unit.format(unpricedHours)} ${unit.name} that have no price`
            : 'By the price list',
        )}
    </Stats>
  );
}
