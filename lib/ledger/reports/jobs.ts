// Single workloads from the ledger: one by its UID, those that match a search, and those that used the most.

import { type RawBuilder, type Selectable, sql, type SqlBool } from 'kysely';
import { LIMITS } from '@/lib/model/common/limits';
import type { Coverage } from '@/lib/model/ledger/ledger';
import type { PastJob, UsageJobs } from '@/lib/model/ledger/usage';
import { shownAs } from '@/lib/model/records';
import { isUnfinished, type WorkState } from '@/lib/model/vocabulary';
import { inChunks } from '../database/chunks';
import { HELD } from '../database/pieces';
import type { Tables } from '../database/schema';
import { type Account, fromSeconds, type JobDetails } from '../entries';
import type { Step } from '../job-history';
import type { PeriodRequest, SourceKey } from '../requests';
import { prepareScan } from './scan';
import type { Selection } from './selection';
import { HOUR, Sums } from './sums';

export interface RecordedJob {
  id: number;
  uid: string;
  source: SourceKey & { name: string };
  account: Account;
  details: JobDetails;
  /** Work that was deleted before it ended has failed. */
  state: WorkState;
  createdAt: number;
  deletedAt: number | undefined;
  timeline: Step[];
}

export interface JobSearch {
  state: WorkState[] | undefined;
  /** Of each list, some text must occur in what is kept of the job, in any letter case. */
  texts: string[][];
  words: string[];
}

/** Leaves out those that the viewer may not see. */
export function readJobs({ sources }: Selection, rows: Selectable<Tables['jobs']>[]): RecordedJob[] {
  return rows.flatMap((row) => {
    const source = sources.find(({ id }) => id === row.source);
    const account = source?.visible.get(row.account);
    if (!source || !account) return [];
    const cutShort = row.deleted_at !== null && isUnfinished(row.state);
    const details = JSON.parse(row.details) as JobDetails;
    return {
      id: row.id,
      uid: row.uid,
      source: { cluster: source.cluster, scheduler: source.scheduler, name: source.name },
      account,
      details: cutShort ? { ...details, detail: 'Deleted' } : details,
      state: cutShort ? 'failed' : row.state,
      createdAt: row.created_at,
      deletedAt: row.deleted_at ?? undefined,
      timeline: JSON.parse(row.timeline) as Step[],
    };
  });
}

export async function jobsBy(
  selection: Selection,
  column: 'id' | 'uid',
  values: (string | number)[],
): Promise<RecordedJob[]> {
  const all = selection.db.selectFrom('jobs').selectAll();
  return readJobs(
    selection,
    await inChunks([...new Set(values)], (some) => all.where(column, 'in', some).execute()),
  );
}

export function describeJob({ uid, source, account, details }: RecordedJob): PastJob {
  const { queue, grantedBy, namespace, user } = account;
  const { kind, name } = shownAs(details);
  return {
    uid,
    cluster: source.name,
    namespace,
    kind,
    name,
    queue,
    grantedBy: grantedBy === queue ? undefined : grantedBy,
    user: user || undefined,
  };
}

/** As literals, since there can be more than a statement takes parameters. */
export function accountIn(ids: Iterable<number>): RawBuilder<SqlBool> {
  return sql`account in (${sql.raw([0, ...ids].map(Number).join())})`;
}

function mentions(text: string): RawBuilder<SqlBool> {
  return sql`lower(details) like ${`%${text.toLowerCase().replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}

/** The newest deleted workloads that may match. The caller applies the list's own filters to them. */
export async function searchJobs(
  selection: Selection,
  { state, texts, words }: JobSearch,
): Promise<RecordedJob[]> {
  const rows: Selectable<Tables['jobs']>[] = [];
  for (const { id, accounts } of selection.sources) {
    if (accounts.size === 0 || state?.every(isUnfinished)) continue;
    let query = selection.db
      .selectFrom('jobs')
      .selectAll()
      .where('source', '=', id)
      .where('deleted_at', '>=', selection.keptSince)
      .where(accountIn(accounts.keys()));
    if (state && !state.includes('failed')) query = query.where('state', '=', 'succeeded');
    if (state && !state.includes('succeeded')) query = query.where('state', '!=', 'succeeded');
    for (const some of texts)
      query = query.where(({ or }) => or([...some.map(mentions), sql<SqlBool>`uid in (${sql.join(some)})`]));
    for (const word of words) {
      const part = word.split('/').at(-1) ?? '';
      const named = [...accounts].filter(([, { namespace, queue }]) =>
        `${namespace} ${queue}`.includes(word),
      );
      query = query.where(({ or, eb }) =>
        or([mentions(part), eb('uid', '=', word), accountIn(named.map(([key]) => key))]),
      );
    }
    rows.push(
      ...(await query
        .orderBy('deleted_at', 'desc')
        .limit(LIMITS.pastWorkloads + 1)
        .execute()),
    );
  }
  return readJobs(selection, rows).sort((a, b) => (b.deletedAt ?? 0) - (a.deletedAt ?? 0));
}

export async function reportTopJobs(
  selection: Selection,
  request: PeriodRequest,
  coverage: Coverage,
): Promise<UsageJobs> {
  const scan = await prepareScan(selection, coverage.resource, request);
  const [sums, spread] = [new Sums(0), new Map<number, number>()];
  const largest = (all: [number, number][]): [number, number][] =>
    all.sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, LIMITS.usageJobs);
  let sole: [job: number, held: number][] = [];
  await scan.run((source, pieces, start) => {
    const [from, to] = [scan.span.from - start, scan.span.to - start];
    const least = sole[LIMITS.usageJobs - 1]?.[1] ?? 0;
    for (const [index, kind] of pieces.kind.entries()) {
      const [since = 0, until = 0, job = 0, jobKey = 0] = [
        pieces.since[index],
        pieces.until[index],
        pieces.job[index],
        pieces.jobKey[index],
      ];
      if (kind !== HELD || since >= to || (since < from && until <= from)) continue;
      if (!source.accounts.has(pieces.account[index] as number)) continue;
      const held = (pieces.amount[index] as number) * (Math.min(until, to) - Math.max(since, from));
      if (jobKey === 0) sums.soleJobs++;
      else sums.jobKeys.push(jobKey);
      if (jobKey !== 0) spread.set(job, (spread.get(job) ?? 0) + held);
      else if (held >= least) sole.push([job, held]);
    }
    sole = largest(sole);
  });
  const top = new Map(largest([...sole, ...spread]));
  const estimated = await inChunks([...top.keys()], (some) =>
    selection.db
      .selectFrom('periods')
      .select('job')
      .where('job', 'in', some)
      .where('estimated', '=', 1)
      .execute(),
  );
  const jobs = (await jobsBy(selection, 'id', [...top.keys()])).map((job) => ({
    ...describeJob(job),
    hours: (top.get(job.id) ?? 0) / HOUR,
    state: job.state,
    detail: job.details.detail,
    createdAt: fromSeconds(job.createdAt),
    deletedAt: job.deletedAt === undefined ? undefined : fromSeconds(job.deletedAt),
    estimated: estimated.some((row) => row.job === job.id) || undefined,
  }));
  return { ...coverage, jobs: jobs.sort((a, b) => b.hours - a.hours), total: sums.jobs };
}
