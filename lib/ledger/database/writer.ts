// One process at a time writes a source. It holds a lease on the source's row, which each transaction checks and
// renews, and the row says how far the entries have been written. So neither a retry nor a second server counts twice.

import { DAY, type Entry } from '../entries';
import { applyDeletion, applyObservation, newHistory } from '../job-history';
import { Accounts } from './accounts';
import { chunksOf, excluded, inChunks } from './chunks';
import { checkVersion } from './open';
import { type Database, flag } from './schema';
import { loadJobs, saveJobs, type StoredJob } from './write-jobs';
import { QueueRows, saveSamples } from './write-queues';

export const LEASE_SECONDS = 15;
export const PAGE_ROWS = 5_000;

export interface Claim {
  /** Unique to one recorder in one process. */
  writer: string;
  now: number;
}

export interface WriteResult {
  /** False when another writer has the lease. Nothing was written then. */
  accepted: boolean;
  /** The `order` of the last entry that any writer has written. */
  written: number;
  /** This writer did not have the lease before. */
  tookOver: boolean;
}

/** The last time at which the source is known to have been recorded. */
export async function watchedUntil(db: Database, source: number): Promise<number | undefined> {
  const { until } = await db
    .selectFrom('watches')
    .select(({ fn }) => fn.max<number | null>('until').as('until'))
    .where('source', '=', source)
    .executeTakeFirstOrThrow();
  return until ?? undefined;
}

export class SourceWriter {
  private accounts: Accounts;
  private queues: QueueRows | undefined;
  private resources = new Set<string>();
  private writer = '';

  constructor(
    private readonly db: Database,
    private readonly source: number,
  ) {
    this.accounts = new Accounts(source);
  }

  /** Runs `work` in a transaction, if the lease is this writer's or free. */
  async leased(
    { writer, now }: Claim,
    work: (db: Database, written: number) => Promise<void>,
  ): Promise<WriteResult> {
    const { source } = this;
    const row = this.db
      .selectFrom('sources')
      .select(['written', 'writer', 'writer_until'])
      .where('id', '=', source);
    const before = await row.executeTakeFirstOrThrow();
    const refused = { accepted: false, written: before.written, tookOver: false };
    if (before.writer !== writer && before.writer_until > now) return refused;
    const tookOver = before.writer !== writer;
    if (tookOver || this.writer !== writer) this.forget();
    this.writer = writer;
    return this.db.transaction().execute(async (db) => {
      const claimed = await db
        .updateTable('sources')
        .set({ writer, writer_until: now + LEASE_SECONDS })
        .where('id', '=', source)
        .where('writer', '=', before.writer)
        .returning('written')
        .executeTakeFirst();
      if (!claimed) return refused;
      await checkVersion(db);
      await work(db, claimed.written);
      return { accepted: true, written: claimed.written, tookOver };
    });
  }

  write(claim: Claim, all: Entry[]): Promise<WriteResult> {
    return this.leased(claim, async (db, written) => {
      const entries = all.filter(({ order }) => order > written);
      const last = entries.at(-1);
      if (!last) return;
      this.accounts.refresh(claim.now);
      // These two bear on the entries after them, so they split the batch.
      let start = 0;
      for (const [index, entry] of entries.entries()) {
        if (entry.type !== 'listed' && entry.type !== 'watched') continue;
        await this.writeChanges(db, entries.slice(start, index));
        await (entry.type === 'listed' ? this.removeUnlisted(db, entry) : this.noteWatch(db, entry));
        start = index + 1;
      }
      await this.writeChanges(db, entries.slice(start));
      await db.updateTable('sources').set({ written: last.order }).where('id', '=', this.source).execute();
    });
  }

  async release(writer: string): Promise<void> {
    await this.db
      .updateTable('sources')
      .set({ writer_until: 0 })
      .where('id', '=', this.source)
      .where('writer', '=', writer)
      .execute();
  }

  private forget(): void {
    this.accounts = new Accounts(this.source);
    this.queues = undefined;
    this.resources = new Set();
  }

  private async queueRows(db: Database): Promise<QueueRows> {
    return (this.queues ??= await QueueRows.load(db, this.source));
  }

  private async writeChanges(db: Database, entries: Entry[]): Promise<void> {
    const work = entries.filter((entry) => entry.type === 'work');
    const gapSince = work.some(({ late }) => late) ? await watchedUntil(db, this.source) : undefined;
    const jobs = await loadJobs(db, this.source, this.accounts, [
      ...new Set(work.map((entry) => entry.work.uid)),
    ]);
    for (const { work: seen, at, gone, late } of work) {
      const job = jobs.get(seen.uid) ?? { uid: seen.uid, history: newHistory(seen) };
      jobs.set(seen.uid, job);
      const moment = { at, unseenSince: late ? Math.min(gapSince ?? at, at) : undefined };
      applyObservation(job.history, seen, moment);
      if (gone) applyDeletion(job.history, moment);
    }
    await this.save(db, [...jobs.values()]);
    const queues = entries.filter((entry) => entry.type === 'queue');
    if (queues.length > 0) await (await this.queueRows(db)).save(db, queues);
    await saveSamples(
      db,
      this.source,
      entries.filter((entry) => entry.type === 'sample'),
    );
  }

  private async save(db: Database, jobs: StoredJob[]): Promise<void> {
    if (jobs.length === 0) return;
    const { source } = this;
    const { changedFrom, resources } = await saveJobs(db, source, this.accounts, jobs);
    await db
      .deleteFrom('days')
      .where('source', '=', source)
      .where('day', '>=', Math.floor(changedFrom / DAY))
      .execute();
    const added = [...resources].filter((name) => !this.resources.has(name));
    await inChunks(added, (names) =>
      db
        .insertInto('resources')
        .values(names.map((name) => ({ source, name })))
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
    for (const name of added) this.resources.add(name);
  }

  private async removeUnlisted(
    db: Database,
    { uids, queues, at }: Extract<Entry, { type: 'listed' }>,
  ): Promise<void> {
    const moment = { at, unseenSince: Math.min((await watchedUntil(db, this.source)) ?? at, at) };
    const present = new Set(uids.split(' '));
    for (const some of chunksOf(await this.undeletedBut(db, present))) {
      const jobs = [...(await loadJobs(db, this.source, this.accounts, some)).values()];
      for (const { history } of jobs) applyDeletion(history, moment);
      await this.save(db, jobs);
    }
    const rows = await this.queueRows(db);
    await rows.save(
      db,
      rows.missingFrom(queues).map((id) => ({ id, at, state: 'deleted', quota: undefined })),
    );
  }

  /** Read in pages, since half a million rows take over 100 MB. */
  private async undeletedBut(db: Database, present: Set<string>): Promise<string[]> {
    const others: string[] = [];
    for (let after: number | undefined = 0; after !== undefined;) {
      const page: { id: number; uid: string }[] = await db
        .selectFrom('jobs')
        .select(['id', 'uid'])
        .where('source', '=', this.source)
        .where('deleted_at', 'is', null)
        .where('id', '>', after)
        .orderBy('id')
        .limit(PAGE_ROWS)
        .execute();
      for (const { uid } of page) if (!present.has(uid)) others.push(uid);
      after = page[PAGE_ROWS - 1]?.id;
    }
    return others;
  }

  private async noteWatch(db: Database, entry: Extract<Entry, { type: 'watched' }>): Promise<void> {
    const { since, at, manager, generated } = entry;
    await db
      .insertInto('watches')
      .values({ source: this.source, since, until: Math.max(since, at) })
      .onConflict((conflict) => conflict.columns(['source', 'since']).doUpdateSet(excluded('until')))
      .execute();
    const source = db.updateTable('sources').where('id', '=', this.source);
    if (manager) await source.set({ manager: flag(true) }).execute();
    if (generated) await source.set({ generated_until: at }).execute();
  }
}
