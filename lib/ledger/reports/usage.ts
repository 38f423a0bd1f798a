import { remembered } from '@/lib/model/common/intern';
import { compareNames } from '@/lib/model/common/words';
import type { Coverage } from '@/lib/model/ledger/ledger';
import type { Usage } from '@/lib/model/ledger/usage';
import { BORROWED, HELD, type Pieces } from '../database/pieces';
import { type Account, DAY } from '../entries';
import type { Price } from '../prices';
import type { PeriodRequest } from '../requests';
import { type LocalDay, localDays } from './calendar';
import { prepareScan, type Scan } from './scan';
import type { SelectedSource, Selection } from './selection';
import { Sums } from './sums';

const ROWS_WITH_DAYS = 12;

export interface UsageRequest extends PeriodRequest {
  by: string;
  daily: boolean;
  price: Price | undefined;
}

/** Where one account's pieces are added. `row` is undefined when the rows are days. */
interface Target {
  row: Sums | undefined;
  price: number;
}

function keyOf(by: string, source: SelectedSource, account: Account): string {
  const label = by.slice('label:'.length);
  if (by.startsWith('label:'))
    return Object.hasOwn(account.labels, label) ? (account.labels[label] ?? '') : '';
  const { grantedBy: queue, namespace, flavor, user } = account;
  return { queue, namespace, flavor, user, cluster: source.name }[by] ?? '';
}

class UsageSums {
  readonly total: Sums;
  readonly rows = new Map<string, Sums>();
  private readonly targets = new Map<SelectedSource, (Target | undefined)[]>();

  constructor(
    private readonly request: UsageRequest,
    /** The whole span as one, unless the report needs days. */
    private readonly days: LocalDay[],
  ) {
    this.total = new Sums(days.length);
  }

  row(key: string): Sums {
    return remembered(this.rows, key, () => new Sums(this.request.by === 'day' ? 0 : this.days.length));
  }

  add(source: SelectedSource, pieces: Pieces, start: number): void {
    const targets = remembered(this.targets, source, () => this.targetsOf(source));
    for (const [index, day] of this.days.entries()) {
      if (day.until <= start || day.since >= start + DAY) continue;
      const dayRow = this.request.by === 'day' ? this.row(day.date) : undefined;
      this.addPart(pieces, targets, dayRow, index, day.since - start, day.until - start);
    }
  }

  private targetsOf(source: SelectedSource): (Target | undefined)[] {
    const { by, price } = this.request;
    const targets: (Target | undefined)[] = [];
    for (const [id, account] of source.accounts) {
      const row = by === 'day' ? undefined : this.row(keyOf(by, source, account));
      const own =
        price && Object.hasOwn(price.byFlavor, account.flavor) ? price.byFlavor[account.flavor] : undefined;
      targets[id] = { row, price: own ?? price?.otherwise ?? NaN };
    }
    return targets;
  }

  /** This loop runs once for each of millions of pieces. `from` and `to` are seconds into their UTC day. */
  private addPart(
    pieces: Pieces,
    targets: (Target | undefined)[],
    dayRow: Sums | undefined,
    day: number,
    from: number,
    to: number,
  ): void {
    const { total } = this;
    for (let index = 0; index < pieces.kind.length; index++) {
      const since = pieces.since[index] as number;
      const until = pieces.until[index] as number;
      const begins = since >= from;
      if (since >= to || (!begins && until <= from)) continue;
      const target = targets[pieces.account[index] as number];
      if (!target) continue;
      const row = dayRow ?? (target.row as Sums);
      const kind = pieces.kind[index];
      const amount = pieces.amount[index] as number;
      const used = amount * (Math.min(until, to) - Math.max(since, from));
      if (kind === HELD) {
        const [jobKey, wait] = [pieces.jobKey[index] as number, begins ? (pieces.wait[index] as number) : -1];
        // A piece that runs on from the day before has been counted there.
        const counted = !begins && day > 0;
        hold(total, used, target.price, day, wait, counted ? -1 : jobKey);
        hold(row, used, target.price, day, wait, counted && !dayRow ? -1 : jobKey);
      } else if (kind === BORROWED) {
        total.borrowed += used;
        row.borrowed += used;
      } else {
        total.lost += amount;
        row.lost += amount;
      }
    }
  }
}

function hold(sums: Sums, used: number, price: number, day: number, wait: number, jobKey: number): void {
  sums.held += used;
  if (day < sums.daily.length) (sums.daily[day] as number) += used;
  if (Number.isNaN(price)) sums.unpriced += used;
  else sums.cost += used * price;
  if (wait >= 0) sums.waits.push(wait);
  if (jobKey === 0) sums.soleJobs++;
  else if (jobKey > 0) sums.jobKeys.push(jobKey);
}

/** Quota is compared only with all the work that could use it. */
function addQuota(
  sums: UsageSums,
  scan: Scan,
  days: LocalDay[],
  resource: string,
  request: UsageRequest,
): void {
  const { by, filter, sources, now } = request;
  if (filter.namespace || filter.user || filter.labels || sources.some(({ scope }) => scope !== 'all'))
    return;
  const grants = (id: string): boolean => [...scan.quotas.values()].some((history) => history.has(id));
  if (!(filter.queue ?? []).every(grants)) return;
  const add = (row: Sums, amount: number): number => (row.quota = (row.quota ?? 0) + amount);
  for (const [source, history] of scan.quotas) {
    for (const [queue, steps] of history) {
      if (filter.queue && !filter.queue.includes(queue)) continue;
      for (const [index, { since, nominal, parent }] of steps.entries()) {
        const to = Math.min(steps[index + 1]?.since ?? now, source.asOf);
        // Work from before the first list is recovered, so the quota found by that list must reach back as far.
        const start = since <= (source.watches[0]?.since ?? since) ? -Infinity : since;
        for (const [flavor, name, amount] of parent ? [] : nominal) {
          if (name !== resource || (filter.flavor && !filter.flavor.includes(flavor))) continue;
          for (const day of days) {
            const seconds = Math.min(to, day.until) - Math.max(start, day.since);
            if (seconds <= 0 || amount === 0) continue;
            const key = { queue, flavor, day: day.date, cluster: source.name }[by];
            if (key !== undefined) add(sums.row(key), amount * seconds);
            add(sums.total, amount * seconds);
          }
        }
      }
    }
  }
}

export async function reportUsage(
  selection: Selection,
  request: UsageRequest,
  coverage: Coverage,
): Promise<Usage> {
  const { by, daily, price } = request;
  const scan = await prepareScan(selection, coverage.resource, request);
  const { from, to } = scan.span;
  const whole = [{ date: '', since: from, until: to }];
  const days = daily || by === 'day' ? localDays(from, to, request.timeZone) : whole;
  const sums = new UsageSums(request, from < to ? days : []);
  await scan.run((source, pieces, start) => sums.add(source, pieces, start));
  addQuota(sums, scan, by === 'day' ? days : whole, coverage.resource, request);

  const hidesBorrowing = selection.sources.some(({ seesGrantors }) => !seesGrantors);
  const figuresOf = (row: Sums, withDays: boolean): Usage['total'] =>
    Object.assign(row, { hidesBorrowing }).figures({ priced: price !== undefined, daily: withDays });
  const rows = [...sums.rows]
    .sort(([a, one], [b, other]) => (by === 'day' ? 0 : other.held - one.held) || compareNames(a, b))
    .map(([key, row], index) => ({
      key: key || null,
      ...figuresOf(row, daily && by !== 'day' && index < ROWS_WITH_DAYS),
    }))
    .filter(({ jobs, lostHours, quotaHours }) => jobs > 0 || lostHours > 0 || quotaHours);
  return {
    ...coverage,
    by,
    rows,
    total: figuresOf(sums.total, daily),
    days: daily ? days.map(({ date }) => date) : undefined,
  };
}
