// What forecasts read of the past, and keep in it.

import type { Selectable } from 'kysely';
import { inChunks } from '../database/chunks';
import type { Database, Tables } from '../database/schema';
import type { Step } from '../job-history';
import { jobsBy, readJobs, type RecordedJob } from './jobs';
import type { Selection } from './selection';

/** Of those that the cluster has deleted, and again of those that it still has. */
const RECENT_JOBS = 6_000;

export type KeptForecast = Omit<Tables['forecasts'], 'source'>;
export type JudgedForecast = KeptForecast & { startedAt: number | undefined };

/** When each of its runs began. Where there is a reservation, its pods' start is not another run. */
export function startsIn(timeline: Step[]): number[] {
  const kind = timeline.some(([one]) => one === 'reserved') ? 'reserved' : 'running';
  return timeline.flatMap(([one, at]) => (one === kind ? [at] : []));
}

export async function recentlyEnded(selection: Selection): Promise<RecordedJob[]> {
  const rows: Selectable<Tables['jobs']>[] = [];
  for (const { id } of selection.sources) {
    const jobs = selection.db.selectFrom('jobs').selectAll().where('source', '=', id).limit(RECENT_JOBS);
    rows.push(
      ...(await jobs.where('deleted_at', '>=', selection.keptSince).orderBy('deleted_at', 'desc').execute()),
    );
    rows.push(
      ...(await jobs
        .where('deleted_at', 'is', null)
        .where('finished_at', 'is not', null)
        .orderBy('finished_at', 'desc')
        .execute()),
    );
  }
  return readJobs(selection, rows);
}

/** Oldest first. Those of work that was suspended, moved or ended before it started are left out. */
export async function judgedForecasts(
  selection: Selection,
  limit: number,
  queue?: string,
): Promise<JudgedForecast[]> {
  const source = selection.sources[0]?.id ?? 0;
  let query = selection.db.selectFrom('forecasts').selectAll().where('source', '=', source);
  if (queue) query = query.where(({ or, eb }) => or([eb('queue', '=', queue), eb('granted_by', '=', queue)]));
  const rows = await query.orderBy('made_at', 'desc').limit(limit).execute();
  const jobs = new Map(
    (
      await jobsBy(
        selection,
        'uid',
        rows.map(({ uid }) => uid),
      )
    ).map((job) => [job.uid, job]),
  );
  return rows.reverse().flatMap((row) => {
    const job = jobs.get(row.uid);
    if (job?.account.queue !== row.queue) return [];
    const startedAt = startsIn(job.timeline).find((at) => at >= row.made_at);
    const wasSuspended = job.timeline.some(
      ([kind, at]) => kind === 'suspended' && at >= row.made_at && at <= (startedAt ?? Infinity),
    );
    const stillWaits = job.state === 'pending' || job.state === 'reserved';
    return !wasSuspended && (startedAt !== undefined || stillWaits) ? [{ ...row, startedAt }] : [];
  });
}

/** A job's first one stands, so that several servers keep no more than one would. */
export async function keepForecasts(db: Database, source: number, forecasts: KeptForecast[]): Promise<void> {
  await inChunks(forecasts, (some) =>
    db
      .insertInto('forecasts')
      .values(some.map((one) => ({ ...one, source })))
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}
