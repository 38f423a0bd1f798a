import clsx from 'clsx';
import { groupSort, sum } from 'd3-array';
import type { ReactNode } from 'react';
import { UrlLink } from '@/components/ledger/url-link';
import { Card } from '@/components/ui/card';
import type { HoursUnit } from '@/lib/client/ledger/format';
import { queueNamer } from '@/lib/client/ledger/usage';
import { plural } from '@/lib/model/common/words';
import type { Preemptions } from '@/lib/model/ledger/preemptions';
import { NONE } from '@/lib/model/vocabulary';

export type Pair = Preemptions['pairs'][number];

const MOST = { victims: 12, preemptors: 8 };
/** Of the darkest cell, in percent. Text keeps its contrast on it in both themes. */
const STRONGEST_TINT = 45;

interface Props {
  pairs: Pair[];
  chosen: Pair | undefined;
  unit: HoursUnit;
}

/** A row for each queue that lost, and a column for each that gained. A cell narrows the list to its pair. */
export function PairMatrix({ pairs, chosen, unit }: Props): ReactNode {
  // Work that held none of this resource loses no hours of it, and is then ranked by its count.
  const weight = pairs.some(({ lostHours }) => lostHours > 0)
    ? ({ lostHours }: Pair): number => lostHours
    : ({ count }: Pair): number => count;
  const ranked = (key: (pair: Pair) => string): string[] =>
    groupSort(pairs, (some) => -sum(some, weight), key);
  const victims = ranked(({ victim }) => victim).slice(0, MOST.victims);
  const preemptors = ranked(({ by }) => by ?? NONE).slice(0, MOST.preemptors);
  const shown = pairs.filter(({ victim, by }) => victims.includes(victim) && preemptors.includes(by ?? NONE));
  const heaviest = Math.max(...shown.map(weight));
  const queueName = queueNamer([...victims, ...preemptors]);
  const nameOf = (id: string): string => (id === NONE ? 'Not named' : queueName(id));

  const cell = (victim: string, by: string): ReactNode => {
    const pair = shown.find((one) => one.victim === victim && (one.by ?? NONE) === by);
    if (!pair) return <span className="bg-subtle block h-9 rounded" />;
    const tint = 8 + ((STRONGEST_TINT - 8) * weight(pair)) / heaviest;
    return (
      <UrlLink
        changes={pair === chosen ? { victim: '', by: '' } : { victim, by }}
        aria-current={pair === chosen || undefined}
        title={`${nameOf(victim)} lost ${unit.format(pair.lostHours)} ${unit.name} in ${plural(pair.count, 'preemption')}`}
        style={{ background: `color-mix(in srgb, var(--color-signal) ${tint}%, var(--color-surface))` }}
        className={clsx(
          'flex h-9 items-center justify-center gap-1.5 rounded px-2 whitespace-nowrap tabular-nums',
          pair === chosen ? 'ring-ink ring-2 ring-inset' : 'hover:ring-control hover:ring-1 hover:ring-inset',
        )}
      >
        <span className="font-semibold">{unit.format(pair.lostHours)}</span>{' '}
        <span className="text-xs">({pair.count.toLocaleString('en-US')})</span>
      </UrlLink>
    );
  };
  return (
    <Card title="Queue by queue">
      <div className="overflow-x-auto p-3">
        <table aria-label="Hours lost, by queue" className="border-separate border-spacing-1">
          <thead className="text-xs">
            <tr>
              <th scope="col" rowSpan={2} className="text-dim pr-3 text-left align-bottom font-medium">
                Lost by
              </th>
              <th
                scope="colgroup"
                colSpan={preemptors.length}
                className="text-dim border-b pb-1 text-left font-medium"
              >
                To make room in
              </th>
            </tr>
            <tr>
              {preemptors.map((by) => (
                <th
                  key={by}
                  scope="col"
                  title={nameOf(by)}
                  className="w-36 max-w-36 min-w-24 truncate px-1 font-medium"
                >
                  {nameOf(by)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {victims.map((victim) => (
              <tr key={victim}>
                <th
                  scope="row"
                  title={nameOf(victim)}
                  className="max-w-32 truncate pr-3 text-left font-medium sm:max-w-60"
                >
                  {nameOf(victim)}
                </th>
                {preemptors.map((by) => (
                  <td key={by} className="p-0">
                    {cell(victim, by)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="text-dim border-t px-4 py-2 text-xs">
        {unit.name} lost, with the number of preemptions in brackets. Pick a cell to list them.
        {shown.length < pairs.length &&
          ` ${plural(pairs.length - shown.length, 'smaller pair is', 'smaller pairs are')} left out: filter by queue.`}
      </p>
    </Card>
  );
}
