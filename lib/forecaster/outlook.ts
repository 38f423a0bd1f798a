// Joins what the replays of several pools say of one stop. Pools do not affect each other, so any pairing will do.

import { decline } from '@/lib/forecast/forecast';
import type { Drained } from '@/lib/forecast/outlook';
import { percentilesOf } from '@/lib/forecast/percentiles';
import { fromSeconds } from '@/lib/ledger/entries';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { Declined, Outlook, TimeRange } from '@/lib/model/forecast/forecast';

const TOO_FAR = decline('unavailable', 'It lies too far ahead to replay.');

export function timeRangeOf([earliest, likely, latest]: number[], from = 0): TimeRange {
  const at = (seconds = 0): string => fromSeconds(Math.round(from + seconds));
  return { earliest: at(earliest), likely: at(likely), latest: at(latest) };
}

function paired<Value>(pools: Value[][]): Value[][] {
  const length = Math.max(1, ...pools.map((values) => values.length));
  return Array.from({ length }, (_, replay) =>
    pools.map((values) => values[replay % values.length] as Value),
  );
}

function isDeclined(answer: unknown[] | Declined): answer is Declined {
  return !Array.isArray(answer);
}

export function joinEmptyTimes(pools: (number[] | Declined)[], from: number): Outlook['emptyAt'] {
  const declined = pools.find(isDeclined);
  if (declined) return declined;
  const times = paired(pools as number[][]).map((ends) => Math.max(from, ...ends));
  const range = percentilesOf(times.map((time) => time || Infinity));
  if (range[2] < Infinity) return timeRangeOf(range);
  return (pools as number[][]).flat().includes(Infinity)
    ? decline(
        'behindServices',
        'Some of the work never ends by itself, such as a service or a job that cannot start.',
      )
    : TOO_FAR;
}

export function joinDrained(pools: ((Drained | undefined)[] | Declined)[], at: number): Outlook['atDrain'] {
  const declined = pools.find(isDeclined);
  if (declined) return declined;
  const finished = (pools as (Drained | undefined)[][]).map((all) => all.filter((one) => one !== undefined));
  if (finished.some((some, index) => some.length < (pools[index] as unknown[]).length / 2)) return TOO_FAR;
  const replays = paired(finished);
  const lost = replays.map((all) =>
    all.reduce<Amounts>((total, one) => addAmounts(total, one.lostHours), {}),
  );
  const [low, likely, high] = percentilesOf(
    replays.map((all) => all.reduce((sum, one) => sum + one.workloads, 0)),
  );
  const ranges = [...new Set(lost.flatMap(Object.keys))].map((name) => ({
    name,
    range: percentilesOf(lost.map((one) => one[name] ?? 0)),
  }));
  const hours = (index: number): Amounts =>
    Object.fromEntries(ranges.map(({ name, range }) => [name, range[index] ?? 0]));
  return {
    at: fromSeconds(at),
    workloads: { low: Math.floor(low), likely: Math.round(likely), high: Math.ceil(high) },
    lostHours: { low: hours(0), likely: hours(1), high: hours(2) },
  };
}
