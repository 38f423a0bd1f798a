import { Problem } from '@/lib/model/common/problem';
import type { Preemption, Preemptions } from '@/lib/model/ledger/preemptions';
import type { Usage, UsageJobs } from '@/lib/model/ledger/usage';
import { checkVersion, openDatabase } from './database/open';
import type { Database } from './database/schema';
import { applyRetention, packNextDay } from './database/upkeep';
import { type Claim, SourceWriter, type WriteResult } from './database/writer';
import { DAY, type Entry } from './entries';
import type { Location } from './location';
import type { PriceTable } from './prices';
import { coverageOf } from './reports/coverage';
import {
  type JudgedForecast,
  judgedForecasts,
  keepForecasts,
  type KeptForecast,
  recentlyEnded,
} from './reports/forecasts';
import { type Holdings, type HoldingsRequest, reportHoldings } from './reports/holdings';
import { exportJobs, type JobExportPage } from './reports/job-export';
import { jobsBy, type JobSearch, type RecordedJob, reportTopJobs, searchJobs } from './reports/jobs';
import { type PreemptionRequest, preemptionsOf, reportPreemptions } from './reports/preemptions';
import { type QueuePast, type QueuePastRequest, reportQueuePast } from './reports/queue-past';
import { resourcesOf, select, type Selection } from './reports/selection';
import { reportUsage, type UsageRequest } from './reports/usage';
import type { PeriodRequest, Scope, SourceKey } from './requests';

export interface ServiceOptions {
  location: Location;
  retentionDays: number;
}

interface Connection {
  db: Database;
  writers: Map<string, { id: number; writer: SourceWriter }>;
  /** How many calls are using it. */
  users: number;
}

/** All that is done with the database. It runs in a thread of its own, because SQLite and reports block. */
export class LedgerService {
  private connection: Promise<Connection> | undefined;

  constructor(private readonly options: ServiceOptions) {}

  write(key: SourceKey, claim: Claim, entries: Entry[]): Promise<WriteResult> {
    return this.writing(key, (writer) => writer.write(claim, entries));
  }

  release(key: SourceKey, name: string): Promise<void> {
    return this.writing(key, (writer) => writer.release(name));
  }

  /** Does one short step of the task. Resolves to whether there is more. */
  upkeep(key: SourceKey, claim: Claim, task: 'retention' | 'packing'): Promise<boolean> {
    const keptSince = this.keptSince(claim.now);
    return this.writing(key, async (writer, id) => {
      let more = false;
      await writer.leased(claim, async (db) => {
        more = await (task === 'packing'
          ? packNextDay(db, id, keptSince)
          : applyRetention(db, id, keptSince, claim.now));
      });
      return more;
    });
  }

  /** Which namespace has had work in which queue. */
  uses(scope: Scope): Promise<{ namespace: string; queue: string }[]> {
    return this.reading(scope, async ({ sources }) => {
      const uses = sources.flatMap(({ visible }) => [...visible.values()]);
      return [
        ...new Map(
          uses.map(({ namespace, queue }) => [`${namespace} ${queue}`, { namespace, queue }]),
        ).values(),
      ];
    });
  }

  resources(scope: Scope): Promise<string[]> {
    return this.reading(scope, resourcesOf);
  }

  /** `labelKeys` are those that are being recorded. Any other is known only if it once was. */
  usage(
    request: Omit<UsageRequest, 'price'>,
    labelKeys: readonly string[],
    prices: PriceTable = {},
  ): Promise<Usage> {
    return this.reading(request, async (selection) => {
      const asked = [
        request.by.match(/^label:(.*)/)?.[1],
        ...(request.filter.labels ?? []).map(({ key }) => key),
      ];
      const wasKept = (key: string): boolean =>
        selection.sources.some(({ visible }) =>
          [...visible.values()].some(({ labels }) => Object.hasOwn(labels, key)),
        );
      const unknown = asked.find((key) => key && !labelKeys.includes(key) && !wasKept(key));
      if (unknown)
        throw new Problem(
          'badRequest',
          `The ledger does not keep the label "${unknown}". Name it with the server's --ledger-label; it keeps ${labelKeys.join(', ')}.`,
        );
      const coverage = await coverageOf(selection, request);
      const price = Object.hasOwn(prices, coverage.resource) ? prices[coverage.resource] : undefined;
      return reportUsage(selection, { ...request, price }, coverage);
    });
  }

  holdings(request: HoldingsRequest): Promise<Holdings> {
    return this.reading(request, (selection) => reportHoldings(selection, request));
  }

  topJobs(request: PeriodRequest): Promise<UsageJobs> {
    return this.reading(request, async (selection) =>
      reportTopJobs(selection, request, await coverageOf(selection, request)),
    );
  }

  exportJobs(request: PeriodRequest, after: number): Promise<JobExportPage> {
    return this.reading(request, (selection) => exportJobs(selection, request, after));
  }

  preemptions(request: PreemptionRequest): Promise<Omit<Preemptions, 'notices'>> {
    return this.reading(request, async (selection) =>
      reportPreemptions(selection, request, await coverageOf(selection, request)),
    );
  }

  job(scope: Scope, uid: string): Promise<{ job: RecordedJob; preemptions: Preemption[] } | undefined> {
    return this.reading(scope, async (selection) => {
      const [job] = await jobsBy(selection, 'uid', [uid]);
      return job && { job, preemptions: await preemptionsOf(selection, job) };
    });
  }

  deletedJobs(scope: Scope, search: JobSearch): Promise<RecordedJob[]> {
    return this.reading(scope, (selection) => searchJobs(selection, search));
  }

  queuePast(scope: Scope, request: QueuePastRequest): Promise<QueuePast | undefined> {
    return this.reading(scope, (selection) => reportQueuePast(selection, request));
  }

  recentlyEnded(scope: Scope): Promise<RecordedJob[]> {
    return this.reading(scope, recentlyEnded);
  }

  judgedForecasts(scope: Scope, limit: number, queue?: string): Promise<JudgedForecast[]> {
    return this.reading(scope, (selection) => judgedForecasts(selection, limit, queue));
  }

  keepForecasts(key: SourceKey, forecasts: KeptForecast[]): Promise<void> {
    return this.using(async ({ db }) => {
      await checkVersion(db);
      await this.writing(key, (_, id) => keepForecasts(db, id, forecasts));
    });
  }

  async close(): Promise<void> {
    const connection = await this.connection?.catch(() => undefined);
    this.connection = undefined;
    await connection?.db.destroy();
  }

  private keptSince(now: number): number {
    return now - this.options.retentionDays * DAY;
  }

  /** After a failure it connects anew, and so forgets what a rollback took back or a restored backup lacks. */
  private async using<Result>(work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const opening = (this.connection ??= openDatabase(this.options.location).then((db) => ({
      db,
      writers: new Map(),
      users: 0,
    })));
    let connection: Connection | undefined;
    try {
      connection = await opening;
      connection.users++;
      return await work(connection);
    } catch (error) {
      if (this.connection === opening && !(error instanceof Problem)) this.connection = undefined;
      throw error;
    } finally {
      if (connection && --connection.users === 0 && this.connection !== opening)
        void connection.db.destroy().catch(() => {});
    }
  }

  private reading<Result>(scope: Scope, report: (selection: Selection) => Promise<Result>): Promise<Result> {
    return this.using(async ({ db }) => {
      await checkVersion(db);
      return report(await select(db, scope, this.keptSince(scope.now)));
    });
  }

  private writing<Result>(
    key: SourceKey,
    work: (writer: SourceWriter, id: number) => Promise<Result>,
  ): Promise<Result> {
    const { cluster, scheduler } = key;
    return this.using(async ({ db, writers }) => {
      let known = writers.get(`${scheduler} ${cluster}`);
      if (!known) {
        const row = { cluster, scheduler, writer: '', writer_until: 0, written: 0, manager: 0 } as const;
        await db
          .insertInto('sources')
          .values(row)
          .onConflict((conflict) => conflict.doNothing())
          .execute();
        const { id } = await db
          .selectFrom('sources')
          .select('id')
          .where('cluster', '=', cluster)
          .where('scheduler', '=', scheduler)
          .executeTakeFirstOrThrow();
        writers.set(`${scheduler} ${cluster}`, (known = { id, writer: new SourceWriter(db, id) }));
      }
      return work(known.writer, known.id);
    });
  }
}
