import { createHash } from 'node:crypto';
import type { Amounts } from '@/lib/model/common/quantity';
import { jobUidOf } from '@/lib/model/records';
import type { JobDetails } from '../entries';
import type { JobHistory, Period, Step } from '../job-history';
import type { Accounts } from './accounts';
import { excluded, inChunks } from './chunks';
import { type Database, flag, OPEN } from './schema';

/** A job's history, with what the database has of it. */
export interface StoredJob {
  uid: string;
  history: JobHistory;
  id?: number;
  saved?: { job: string; periods: Period[]; sole: boolean };
}

function jobText({ periods, evictions, ...job }: JobHistory): string {
  return JSON.stringify(job);
}

/** Reports count such a job without remembering that they have. */
function isSole({ periods, details, finishedAt, deletedAt }: JobHistory): boolean {
  if ((finishedAt ?? deletedAt) === undefined || details.topOwner) return false;
  const resources = periods.flatMap(({ amounts }) => Object.keys(amounts));
  return new Set(resources).size === resources.length;
}

/** 52 bits, which a double holds exactly. */
function jobKeyOf({ uid, history }: StoredJob): number {
  const digest = createHash('sha1')
    .update(jobUidOf({ ...history.details, uid }))
    .digest('hex');
  return parseInt(digest.slice(0, 13), 16) + 1;
}

export async function loadJobs(
  db: Database,
  source: number,
  accounts: Accounts,
  uids: string[],
): Promise<Map<string, StoredJob>> {
  const jobs = (
    await inChunks(uids, (some) => db.selectFrom('jobs').selectAll().where('uid', 'in', some).execute())
  )
    // Not in the query, where it would lead SQLite to the index by source.
    .filter((row) => row.source === source);
  const periods = await inChunks(
    jobs.map(({ id }) => id),
    (some) => db.selectFrom('periods').selectAll().where('job', 'in', some).execute(),
  );
  await accounts.load(
    db,
    [...jobs, ...periods].map(({ account }) => account),
  );
  const periodsOf = new Map<number, Period[]>(jobs.map(({ id }) => [id, []]));
  for (const row of periods) {
    (periodsOf.get(row.job) as Period[])[row.number] = {
      account: accounts.get(row.account),
      amounts: JSON.parse(row.amounts) as Amounts,
      runSince: row.run_since,
      since: row.since,
      until: row.until === OPEN ? undefined : row.until,
      wait: row.wait ?? undefined,
      estimated: row.estimated === 1,
    };
  }
  return new Map(
    jobs.map((row) => {
      const history: JobHistory = {
        account: accounts.get(row.account),
        details: JSON.parse(row.details) as JobDetails,
        state: row.state,
        createdAt: row.created_at,
        finishedAt: row.finished_at ?? undefined,
        deletedAt: row.deleted_at ?? undefined,
        timeline: JSON.parse(row.timeline) as Step[],
        periods: periodsOf.get(row.id) ?? [],
        evictions: [],
      };
      const saved = {
        job: jobText(history),
        periods: history.periods.map((one) => ({ ...one })),
        sole: isSole(history),
      };
      return [row.uid, { uid: row.uid, id: row.id, history, saved }];
    }),
  );
}

async function saveJobRows(
  db: Database,
  source: number,
  accounts: Accounts,
  jobs: StoredJob[],
): Promise<void> {
  const values = jobs.map(({ uid, history }) => ({
    source,
    uid,
    account: accounts.idOf(history.account),
    state: history.state,
    created_at: history.createdAt,
    finished_at: history.finishedAt ?? null,
    deleted_at: history.deletedAt ?? null,
    details: JSON.stringify(history.details),
    timeline: JSON.stringify(history.timeline),
  }));
  const updated = excluded('account', 'state', 'finished_at', 'deleted_at', 'details', 'timeline');
  const rows = await inChunks(values, (some) =>
    db
      .insertInto('jobs')
      .values(some)
      .onConflict((conflict) => conflict.columns(['uid', 'source']).doUpdateSet(updated))
      .returning(['id', 'uid'])
      .execute(),
  );
  const ids = new Map(rows.map(({ uid, id }) => [uid, id]));
  for (const job of jobs) job.id = ids.get(job.uid);
}

export interface Saved {
  /** The earliest time for which usage has changed. */
  changedFrom: number;
  resources: Set<string>;
}

/** Writes only what differs from the database. */
export async function saveJobs(
  db: Database,
  source: number,
  accounts: Accounts,
  jobs: StoredJob[],
): Promise<Saved> {
  const changed = jobs.filter(({ history, saved }) => jobText(history) !== saved?.job);
  const periods = jobs.flatMap((job) => {
    const sole = isSole(job.history);
    return job.history.periods.flatMap((period, number) => {
      const before = job.saved?.periods[number];
      const same = before && before.until === period.until && job.saved?.sole === sole;
      return same
        ? []
        : [
            {
              job,
              period,
              number,
              sole,
              from: before ? (before.until ?? period.until ?? OPEN) : period.since,
              moved: !before || before.until !== period.until,
            },
          ];
    });
  });
  const evictions = jobs.flatMap((job) => job.history.evictions.map((eviction) => ({ job, ...eviction })));
  const charged = [
    ...changed.map(({ history }) => history),
    ...periods.map(({ period }) => period),
    ...evictions,
  ];
  await accounts.save(
    db,
    charged.map(({ account }) => account),
  );
  await saveJobRows(db, source, accounts, changed);

  await inChunks(periods, (some) =>
    db
      .insertInto('periods')
      .values(
        some.map(({ job, period, number, sole }) => ({
          job: job.id as number,
          number,
          source,
          account: accounts.idOf(period.account),
          run_since: period.runSince,
          since: period.since,
          until: period.until ?? OPEN,
          amounts: JSON.stringify(period.amounts),
          wait: period.wait ?? null,
          job_key: jobKeyOf(job),
          sole: flag(sole),
          estimated: flag(period.estimated),
        })),
      )
      .onConflict((conflict) =>
        conflict.columns(['job', 'number']).doUpdateSet(excluded('until', 'job_key', 'sole', 'estimated')),
      )
      .execute(),
  );
  await inChunks(evictions, (some) =>
    db
      .insertInto('evictions')
      .values(
        some.map(({ job, at, account, reason, preemption, lost, estimated }) => ({
          job: job.id as number,
          at,
          source,
          account: accounts.idOf(account),
          reason,
          cause: preemption?.cause ?? null,
          by_uid: preemption?.by ?? null,
          by_queue: preemption?.queue ?? null,
          lost: lost ? JSON.stringify(lost) : null,
          estimated: flag(estimated),
        })),
      )
      .onConflict((conflict) => conflict.columns(['job', 'at']).doUpdateSet(excluded('lost')))
      .execute(),
  );
  const times = [
    ...periods.filter(({ moved }) => moved).map(({ from }) => from),
    ...evictions.map(({ at }) => at),
  ];
  return {
    changedFrom: times.reduce((a, b) => Math.min(a, b), OPEN),
    resources: new Set(periods.flatMap(({ period }) => Object.keys(period.amounts))),
  };
}
