import { sql } from 'kysely';
import { DAY } from '../entries';
import { inChunks } from './chunks';
import { firstDayOf, packDay } from './days';
import type { Database } from './schema';
import { SAMPLE_STEPS } from './write-queues';
import { watchedUntil } from './writer';

const JOBS_AT_A_TIME = 2048;
const SHORT_SAMPLES_SECONDS = 2 * DAY;
const FORECASTS_SECONDS = 30 * DAY;
/** A watch that has frozen is noticed late, and the end of the recorded time is then moved back. */
const SETTLE_SECONDS = 300;

async function removeOldJobs(db: Database, source: number, before: number): Promise<boolean> {
  const old = await db
    .selectFrom('jobs')
    .select('id')
    .where('source', '=', source)
    .where('deleted_at', '<', before)
    .limit(JOBS_AT_A_TIME)
    .execute();
  await inChunks(
    old.map(({ id }) => id),
    async (ids) => {
      await db.deleteFrom('periods').where('job', 'in', ids).execute();
      await db.deleteFrom('evictions').where('job', 'in', ids).execute();
      return db.deleteFrom('jobs').where('id', 'in', ids).execute();
    },
  );
  return old.length === JOBS_AT_A_TIME;
}

/** Each queue keeps its last row from before, which tells how it stood when the kept time begins. */
async function removeOldQueueRows(db: Database, source: number, before: number, now: number): Promise<void> {
  for (const table of ['queue_states', 'queue_quotas'] as const) {
    await sql`delete from ${sql.table(table)} where source = ${source} and since < ${before} and (queue, since) not in
      (select queue, max(since) from ${sql.table(table)} where source = ${source} and since < ${before} group by queue)`.execute(
      db,
    );
  }
  const samples = db.deleteFrom('queue_samples').where('source', '=', source);
  await samples
    .where('step', '=', SAMPLE_STEPS.short)
    .where('at', '<', now - SHORT_SAMPLES_SECONDS)
    .execute();
  const old = sql<boolean>`source = ${source} and step = ${SAMPLE_STEPS.long} and at < ${before}`;
  await samples
    .where(old)
    .where(
      sql<boolean>`(queue, at) not in (select queue, max(at) from queue_samples where ${old} group by queue)`,
    )
    .execute();
}

async function removeOldAccounts(db: Database, source: number, before: number): Promise<void> {
  const old = await db
    .selectFrom('accounts')
    .select('id')
    .where('source', '=', source)
    .where('used_at', '<', before)
    .execute();
  // Each costs a scan of the three tables, so they are removed together.
  if (old.length === 0) return;
  await sql`delete from accounts where id in (
    select id from accounts where source = ${source} and used_at < ${before}
    except select account from jobs except select account from periods except select account from evictions)`.execute(
    db,
  );
}

/** Removes some of what is older than `before`. Resolves to whether there is more. */
export async function applyRetention(
  db: Database,
  source: number,
  before: number,
  now: number,
): Promise<boolean> {
  if (await removeOldJobs(db, source, before)) return true;
  await db
    .deleteFrom('days')
    .where('source', '=', source)
    .where('day', '<', Math.floor(before / DAY))
    .execute();
  await db.deleteFrom('watches').where('source', '=', source).where('until', '<', before).execute();
  const forecasts = db.deleteFrom('forecasts').where('source', '=', source);
  await forecasts.where('made_at', '<', Math.max(before, now - FORECASTS_SECONDS)).execute();
  await removeOldQueueRows(db, source, before, now);
  await removeOldAccounts(db, source, before);
  return false;
}

/** Packs the newest past day that is not packed yet. Resolves to whether there was one. */
export async function packNextDay(db: Database, source: number, keptSince: number): Promise<boolean> {
  const [first, until] = [await firstDayOf(db, source, keptSince), await watchedUntil(db, source)];
  if (first === undefined || until === undefined) return false;
  const rows = await db
    .selectFrom('days')
    .select('day')
    .where('source', '=', source)
    .where('resource', '=', '')
    .execute();
  const packed = new Set(rows.map(({ day }) => day));
  for (let day = Math.floor((until - SETTLE_SECONDS) / DAY) - 1; day >= first; day--) {
    if (packed.has(day)) continue;
    await packDay(db, source, day);
    return true;
  }
  return false;
}
