// A period's workloads as jobs to replay. docs/use/simulate.md has the rules.

import type { Selectable } from 'kysely';
import { remembered } from '@/lib/model/common/intern';
import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import type { ExportedJob } from '@/lib/model/ledger/job-export';
import { parseQueueId } from '@/lib/model/queues/queue-id';
import { shownAs } from '@/lib/model/records';
import { inChunks } from '../database/chunks';
import { OPEN, type Tables } from '../database/schema';
import { fromSeconds } from '../entries';
import type { PeriodRequest } from '../requests';
import { accountIn, readJobs, type RecordedJob } from './jobs';
import type { Selection } from './selection';

export interface JobExportPage {
  jobs: ExportedJob[];
  /** The `after` of the next page. Undefined on the last. */
  next: number | undefined;
}

type PeriodRow = Pick<Selectable<Tables['periods']>, 'run_since' | 'since' | 'until' | 'amounts'>;

/** From one admission until its quota was free again. */
interface Run {
  since: number;
  until: number;
  /** Without any time between its periods. */
  seconds: number;
  peak: Amounts;
}

const PAGE_JOBS = 2000;
/** No index leads to a period's jobs, so this bounds how long one page keeps the recorder waiting. */
const PAGE_SCAN = 50_000;

/** `periods` are in their order. A run in several flavors has one in each at a time. */
function runsOf(periods: PeriodRow[], asOf: number): Run[] {
  const runs = new Map<number, Run>();
  let together: { row: PeriodRow; held: Amounts } | undefined;
  for (const row of periods) {
    const until = row.until === OPEN ? Math.max(asOf, row.since) : row.until;
    const run = remembered(runs, row.run_since, (): Run => ({
      since: row.since,
      until,
      seconds: 0,
      peak: {},
    }));
    if (together?.row.since !== row.since || together.row.until !== row.until) {
      together = { row, held: {} };
      run.seconds += until - row.since;
      run.until = until;
    }
    for (const [resource, amount] of Object.entries(
      addAmounts(together.held, JSON.parse(row.amounts) as Amounts),
    ))
      run.peak[resource] = Math.max(run.peak[resource] ?? 0, amount);
  }
  return [...runs.values()];
}

function exportJob(job: RecordedJob, endedAt: number | undefined, runs: Run[], from: number): ExportedJob {
  const { account, details, createdAt, timeline } = job;
  const last = runs.at(-1);
  const stoppedAt =
    timeline.findLast(([kind]) => kind === 'evicted' || kind === 'suspended')?.[1] ?? -Infinity;
  const wasCutShort = last && job.state !== 'succeeded' && stoppedAt > last.since;
  const isWhole = endedAt !== undefined && !wasCutShort;
  // A replay starts a preempted job again from its beginning, so the runs are not added up.
  const run = isWhole ? last : runs.toSorted((a, b) => b.seconds - a.seconds)[0];
  // Work that held quota as the period began arrives a second early, so that it gets that quota before any that waited.
  const wasRunning = runs.some(({ since, until }) => since < from && until >= from);
  const submitted = wasRunning ? from - 1 : Math.max(createdAt, from);
  const done = run && wasRunning && run.until >= from ? Math.max(0, submitted - run.since) : 0;
  const limit = details.limitSeconds;
  return {
    name: shownAs(details).name,
    namespace: account.namespace,
    queue: parseQueueId(account.queue)?.name ?? '',
    user: account.user,
    priority: details.priority,
    submitted: fromSeconds(submitted),
    run_seconds: run && Math.max(0, run.seconds - done),
    limit_seconds: limit ? Math.max(1, limit - done) : undefined,
    run_recorded: !run ? 'none' : isWhole ? 'whole' : 'part',
    cluster: job.source.name,
    requests: run?.peak ?? details.requests,
  };
}

/** The work that waited or ran at some time in the period, in the order in which it was first recorded. */
export async function exportJobs(
  selection: Selection,
  request: PeriodRequest,
  after: number,
): Promise<JobExportPage> {
  const { db, sources, keptSince } = selection;
  const from = Math.max(request.from, keptSince);
  const later = db.selectFrom('jobs').where('id', '>', after).orderBy('id');
  const end = (await later.select('id').offset(PAGE_SCAN).limit(1).executeTakeFirst())?.id;
  const rows = await (end === undefined ? later : later.where('id', '<=', end))
    .selectAll()
    .where(accountIn(sources.flatMap(({ accounts }) => [...accounts.keys()])))
    .where('created_at', '<', request.to)
    .where(({ eb, fn, lit }) => eb(fn.coalesce('finished_at', 'deleted_at', lit(OPEN)), '>=', from))
    .limit(PAGE_JOBS)
    .execute();
  const periods = new Map<number, PeriodRow[]>();
  const found = await inChunks(
    rows.map(({ id }) => id),
    (some) =>
      db
        .selectFrom('periods')
        .select(['job', 'run_since', 'since', 'until', 'amounts'])
        .where('job', 'in', some)
        .orderBy('job')
        .orderBy('number')
        .execute(),
  );
  for (const row of found) remembered(periods, row.job, () => []).push(row);
  const jobs = rows.flatMap((row) => {
    const endedAt = row.finished_at ?? row.deleted_at ?? undefined;
    const asOf = sources.find(({ id }) => id === row.source)?.asOf ?? 0;
    const runs = runsOf(periods.get(row.id) ?? [], asOf);
    const isBefore = row.created_at < from && endedAt === from;
    return readJobs(selection, isBefore || from >= request.to ? [] : [row])
      .map((job) => exportJob(job, endedAt, runs, from))
      .filter(({ queue }) => queue);
  });
  return { jobs, next: rows.length === PAGE_JOBS ? rows.at(-1)?.id : end };
}
