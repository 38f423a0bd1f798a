import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { sql } from 'kysely';
import Sqlite from 'libsql';
import { openDatabase } from '@/lib/ledger/database/open';
import type { Database, Tables } from '@/lib/ledger/database/schema';
import { locationOf } from '@/lib/ledger/location';
import { startPostgres } from '../support/postgres';

/** A kind of database, as the tests use it. */
export interface Engine {
  name: 'sqlite' | 'postgres';
  /** Resolves to a value for `--database`. */
  create(): Promise<string>;
  /** Runs SQL without Sluice. */
  execute(address: string, text: string): Promise<unknown>;
  /** Keeps Sluice from writing, until the answer is called. */
  interrupt(address: string): Promise<() => Promise<unknown>>;
  stop(): Promise<void>;
}

export const ENGINES: Record<Engine['name'], () => Promise<Engine>> = {
  async sqlite() {
    const folder = mkdtempSync(path.join(tmpdir(), 'sluice-ledger-'));
    let files = 0;
    return {
      name: 'sqlite',
      create: async () => path.join(folder, `${files++}.db`),
      async execute(address, text) {
        const other = new Sqlite(address, { timeout: 60_000 });
        other.exec(text);
        other.close();
      },
      async interrupt(address) {
        const other = new Sqlite(address, { timeout: 60_000 });
        other.exec('begin immediate');
        return async () => other.exec('rollback');
      },
      stop: async () => rmSync(folder, { recursive: true, force: true }),
    };
  },
  async postgres() {
    const server = await startPostgres();
    return {
      name: 'postgres',
      create: server.newDatabase,
      execute: server.query,
      interrupt: () => server.crash().then(() => server.start),
      stop: server.stop,
    };
  },
};

export const locate = (address: string) => locationOf(address, false)!;

export async function withDatabase<Result>(address: string, work: (db: Database) => Promise<Result>) {
  const db = await openDatabase(locate(address));
  return work(db).finally(() => db.destroy());
}

/** The tables' rows as text, each with its account in place of the ids, which a rollback can use up. */
export function rowsOf(address: string, tables: (keyof Tables)[] = ['jobs', 'periods', 'evictions']) {
  return withDatabase(address, async (db) => {
    const all: string[] = [];
    const accounts = await db.selectFrom('accounts').select(['id', 'digest']).execute();
    const digestOf = (account: unknown) => accounts.find(({ id }) => id === account)?.digest;
    for (const table of tables) {
      const { rows } = await sql<Record<string, unknown>>`select * from ${sql.table(table)}`.execute(db);
      all.push(
        ...rows.map(
          ({ id, job, account, source, used_at, ...row }) =>
            `${table} ${digestOf(account)} ${JSON.stringify(row)}`,
        ),
      );
    }
    return all.sort();
  });
}
