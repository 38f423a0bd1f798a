import { closeSync, mkdirSync, openSync } from 'node:fs';
import path from 'node:path';
import {
  type Dialect,
  Kysely,
  Migrator,
  PostgresDialect,
  sql,
  SqliteAdapter,
  SqliteDialect,
  type SqliteStatement,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Location } from '../location';
import { type Engine, migrationsFor } from './migrations';
import type { Database, Tables } from './schema';

const MIGRATIONS = 'sluice_migrations';
// A lock holds up only this thread, but with it every report.
const LOCK_TIMEOUT_MS = 2_000;
const CONNECT_TIMEOUT_MS = 5_000;
const QUERY_TIMEOUT_MS = 30_000;

/** SQLite does roll back DDL, so a migration that is cut off leaves nothing behind. */
class TransactionalSqliteAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

async function sqlite(file: string): Promise<Dialect> {
  const { default: Sqlite } = await import('libsql');
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  // It holds every tenant's names, and SQLite gives its other files the same mode.
  closeSync(openSync(file, 'a', 0o600));
  const connection = new Sqlite(file, { timeout: LOCK_TIMEOUT_MS });
  // A statement's memory is freed only by the garbage collector, which does not know its size.
  const statements = new LRUCache<string, SqliteStatement>({
    max: 200,
    memoMethod: (text) => connection.prepare(text) as unknown as SqliteStatement,
  });
  const dialect = new SqliteDialect({
    database: { prepare: (text) => statements.memo(text), close: () => connection.close() },
  });
  return Object.assign(dialect, { createAdapter: () => new TransactionalSqliteAdapter() });
}

async function postgres(url: string): Promise<Dialect> {
  const { default: pg } = await import('pg');
  pg.types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'sluice',
    max: 4,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    lock_timeout: LOCK_TIMEOUT_MS,
    // A replica that freezes within a transaction must not keep the others out.
    idle_in_transaction_session_timeout: QUERY_TIMEOUT_MS,
  });
  // A lost connection also fails its query, or the next one, which is where it is reported.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}

/** Throws for a database that a newer release has migrated. */
export async function checkVersion(db: Database): Promise<void> {
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(MIGRATIONS)}`.execute(db);
  const known = Object.keys(migrationsFor('sqlite'));
  const newer = rows.find(({ name }) => !known.includes(name));
  if (!newer) return;
  throw new Error(
    `a newer release of Sluice has written it (schema ${newer.name}; this one knows up to ${known.at(-1)}), so it is left untouched. Upgrade Sluice`,
  );
}

async function migrate(db: Database, engine: Engine): Promise<void> {
  const migrator = new Migrator({
    db,
    provider: { getMigrations: async () => migrationsFor(engine) },
    migrationTableName: MIGRATIONS,
    migrationLockTableName: `${MIGRATIONS}_lock`,
  });
  const migrations = await migrator.getMigrations();
  if (migrations.some(({ executedAt }) => executedAt)) await checkVersion(db);
  if (engine === 'sqlite') {
    await sql`pragma journal_mode = wal`.execute(db);
    await sql`pragma synchronous = normal`.execute(db);
  }
  if (migrations.every(({ executedAt }) => executedAt)) return;
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}

/** Creates it if need be, and brings its schema up to date. */
export async function openDatabase({ engine, address }: Location): Promise<Database> {
  const db = new Kysely<Tables>({ dialect: await (engine === 'sqlite' ? sqlite : postgres)(address) });
  try {
    await migrate(db, engine);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
