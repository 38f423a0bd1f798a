// A day's pieces follow from its periods, evictions and quotas alone. Past days are kept packed in `days`, and a write
// that reaches back into one removes it. Any other day is worked out when it is asked for.

import { sql } from 'kysely';
import { remembered } from '@/lib/model/common/intern';
import type { Amounts } from '@/lib/model/common/quantity';
import { findBorrowing, type Holder } from '../borrowing';
import { DAY } from '../entries';
import { inChunks } from './chunks';
import { BORROWED, HELD, LOST, pack, type Piece, type Pieces, toColumns, unpack } from './pieces';
import { borrowsBeyond, type QuotaHistory, readQuotas } from './quotas';
import { type Database, OPEN } from './schema';

const DAYS_AT_A_TIME = 4;
/** As in the index `periods_long`. */
const IS_LONG = sql<boolean>`until - since > 86400`;

/** The first day on which any work held quota. Undefined if none has. */
export async function firstDayOf(
  db: Database,
  source: number,
  keptSince: number,
): Promise<number | undefined> {
  const periods = db.selectFrom('periods').where('source', '=', source);
  const [short, long] = [
    await periods.select(({ fn }) => fn.min<number | null>('until').as('time')).executeTakeFirstOrThrow(),
    await periods
      .select(({ fn }) => fn.min<number | null>('since').as('time'))
      .where(IS_LONG)
      .executeTakeFirstOrThrow(),
  ];
  if (short.time === null) return undefined;
  return Math.floor(Math.max(keptSince, Math.min(short.time - DAY, long.time ?? OPEN)) / DAY);
}

interface Building {
  db: Database;
  source: number;
  quotas: QuotaHistory;
  /** Where periods that have not ended are cut off. */
  asOf: number;
  /** Otherwise all. */
  resource?: string;
}

async function heldOn(
  { db, source, asOf, resource }: Building,
  start: number,
): Promise<Map<string, (Piece & Holder)[]>> {
  const periods = db
    .selectFrom('periods')
    .select([
      'job',
      'account',
      'run_since',
      'since',
      'until',
      'amounts',
      'wait',
      sql<number>`job_key * (1 - 2 * sole)`.as('key'),
    ])
    .where('source', '=', source)
    .where('until', '>=', start)
    .where('since', '<', start + DAY);
  const rows = [
    ...(await periods.where('until', '<', start + 2 * DAY).execute()),
    ...(await periods
      .where('until', '>=', start + 2 * DAY)
      .where(IS_LONG)
      .execute()),
  ];
  const parsed = new Map<string, [string, number][]>();
  const held = new Map<string, (Piece & Holder)[]>();
  // In the order of the jobs, so that ties in the order of admission fall the same way in every database.
  for (const { job, account, run_since, amounts, wait, key, ...row } of rows.sort((a, b) => a.job - b.job)) {
    const end = row.until === OPEN ? Math.max(asOf, row.since) : row.until;
    if (end <= start && row.since < start) continue;
    const [since, until] = [Math.max(row.since - start, 0), Math.min(end - start, DAY)];
    const isWhole = key < 0 && until - since === end - row.since;
    for (const [name, amount] of remembered(parsed, amounts, () =>
      Object.entries(JSON.parse(amounts) as Amounts),
    )) {
      if (!(amount > 0) || (resource && name !== resource)) continue;
      remembered(held, name, () => []).push({
        kind: HELD,
        account,
        job,
        since,
        until,
        wait: row.since >= start ? (wait ?? -1) : -1,
        amount,
        jobKey: isWhole ? 0 : Math.abs(key),
        runSince: run_since,
      });
    }
  }
  return held;
}

async function buildDay(building: Building, day: number): Promise<Map<string, Pieces>> {
  const { db, source, quotas } = building;
  const start = day * DAY;
  const held = await heldOn(building, start);
  const ids = new Set([...held.values()].flatMap((pieces) => pieces.map(({ account }) => account)));
  const accounts = await inChunks([...ids], (some) =>
    db.selectFrom('accounts').select(['id', 'granted_by', 'flavor']).where('id', 'in', some).execute(),
  );
  const poolOf = new Map(accounts.map(({ id, granted_by, flavor }) => [id, `${granted_by} ${flavor}`]));
  const all = new Map<string, Piece[]>();
  for (const [resource, pieces] of held) {
    const [result, pools] = [[...pieces] as Piece[], new Map<string, typeof pieces>()];
    for (const piece of pieces) remembered(pools, poolOf.get(piece.account) ?? '', () => []).push(piece);
    for (const [pool, holders] of pools) {
      const [queue = '', flavor = ''] = pool.split(' ');
      const steps = borrowsBeyond(quotas, queue, flavor, resource).map((step) => ({
        ...step,
        since: step.since - start,
      }));
      if (steps.every(({ nominal }) => nominal === Infinity)) continue;
      findBorrowing(holders, steps, ({ account }, amount, since, until) =>
        result.push({ kind: BORROWED, account, job: 0, since, until, wait: -1, amount, jobKey: 0 }),
      );
    }
    all.set(resource, result);
  }
  const preemptions = await db
    .selectFrom('evictions')
    .select(['account', 'at', 'lost'])
    .where('source', '=', source)
    .where('at', '>=', start)
    .where('at', '<', start + DAY)
    .where('cause', 'is not', null)
    .execute();
  for (const { account, at, lost } of preemptions) {
    for (const [resource, amount] of Object.entries(JSON.parse(lost ?? '{}') as Amounts)) {
      const since = at - start;
      remembered(all, resource, () => []).push({
        kind: LOST,
        account,
        job: 0,
        since,
        until: since,
        wait: -1,
        amount,
        jobKey: 0,
      });
    }
  }
  return new Map([...all].map(([resource, pieces]) => [resource, toColumns(pieces)]));
}

export async function packDay(db: Database, source: number, day: number): Promise<void> {
  const built = await buildDay(
    { db, source, quotas: await readQuotas(db, source), asOf: (day + 1) * DAY },
    day,
  );
  built.set('', toColumns([]));
  for (const [resource, pieces] of built)
    await db
      .insertInto('days')
      .values({ source, day, resource, pieces: pack(pieces) })
      .execute();
}

/** By day, of the packed days that begin at `from`. One that has none of the resource is there, and undefined. */
async function startUnpacking(
  { db, source, resource }: Required<Building>,
  from: number,
  last: number,
): Promise<Map<number, Promise<Pieces> | undefined>> {
  const rows = await db
    .selectFrom('days')
    .select(['day', 'resource', 'pieces'])
    .where('source', '=', source)
    .where('day', '>=', from)
    .where('day', '<=', Math.min(last, from + DAYS_AT_A_TIME - 1))
    .where('resource', 'in', ['', resource])
    .execute();
  const days = new Map<number, Promise<Pieces> | undefined>(rows.map(({ day }) => [day, undefined]));
  for (const row of rows) if (row.resource === resource) days.set(row.day, unpack(row.pieces));
  // A failure is reported when its day is reached.
  void Promise.allSettled(days.values());
  return days;
}

/** The pieces of each day from `first` to `last` that has any. Other threads unpack ahead, which is half the work. */
export async function* readDays(
  building: Required<Building>,
  first: number,
  last: number,
): AsyncGenerator<[number, Pieces]> {
  if (first > last) return;
  let next = await startUnpacking(building, first, last);
  for (let from = first; from <= last; from += DAYS_AT_A_TIME) {
    const packed = next;
    next = await startUnpacking(building, from + DAYS_AT_A_TIME, last);
    for (let day = from; day <= Math.min(last, from + DAYS_AT_A_TIME - 1); day++) {
      const pieces = packed.has(day)
        ? await packed.get(day)
        : (await buildDay(building, day)).get(building.resource);
      if (pieces) yield [day, pieces];
    }
  }
}
