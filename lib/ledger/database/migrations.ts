// A released migration is never edited: add one. test/ledger/formats has a database of each released version.

import { type ColumnDataType, type CreateTableBuilder, type Kysely, type Migration, sql } from 'kysely';

export type Engine = 'sqlite' | 'postgres';

type Columns = Record<string, ColumnDataType | [ColumnDataType, 'null']>;

function withColumns(
  table: CreateTableBuilder<string>,
  columns: Columns,
): CreateTableBuilder<string, string> {
  return Object.entries(columns).reduce<CreateTableBuilder<string, string>>(
    (built, [name, type]) =>
      Array.isArray(type)
        ? built.addColumn(name, type[0])
        : built.addColumn(name, type, (one) => one.notNull()),
    table,
  );
}

async function createTables({ schema }: Kysely<unknown>, engine: Engine): Promise<void> {
  const numbered = (name: string, columns: Columns, unique: string[]): Promise<void> =>
    withColumns(
      schema
        .createTable(name)
        .addColumn('id', engine === 'sqlite' ? 'integer' : 'serial', (id) => id.primaryKey()),
      columns,
    )
      .addUniqueConstraint(`${name}_unique`, unique)
      .execute();
  const keyed = (name: string, columns: Columns, key: string[]): Promise<void> =>
    withColumns(schema.createTable(name), columns).addPrimaryKeyConstraint(`${name}_key`, key).execute();
  const [int, time, real, flag] = ['integer', 'bigint', 'double precision', 'int2'] as const;

  await numbered(
    'sources',
    {
      cluster: 'text',
      scheduler: 'text',
      writer: 'text',
      writer_until: time,
      written: real,
      manager: flag,
      generated_until: [time, 'null'],
    },
    ['cluster', 'scheduler'],
  );
  await keyed('watches', { source: int, since: time, until: time }, ['source', 'since']);
  await numbered(
    'accounts',
    {
      source: int,
      digest: 'text',
      queue: 'text',
      granted_by: 'text',
      namespace: 'text',
      user_name: 'text',
      flavor: 'text',
      labels: 'text',
      is_copy: flag,
      used_at: time,
    },
    ['source', 'digest'],
  );
  await keyed('resources', { source: int, name: 'text' }, ['source', 'name']);
  await numbered(
    'jobs',
    {
      source: int,
      created_at: time,
      finished_at: [time, 'null'],
      deleted_at: [time, 'null'],
      account: int,
      uid: 'text',
      state: 'text',
      details: 'text',
      timeline: 'text',
    },
    ['uid', 'source'],
  );
  await keyed(
    'periods',
    {
      job: int,
      number: int,
      source: int,
      account: int,
      run_since: time,
      since: time,
      until: time,
      job_key: time,
      wait: [int, 'null'],
      sole: flag,
      estimated: flag,
      amounts: 'text',
    },
    ['job', 'number'],
  );
  await keyed(
    'evictions',
    {
      job: int,
      source: int,
      at: time,
      account: int,
      estimated: flag,
      reason: 'text',
      cause: ['text', 'null'],
      by_uid: ['text', 'null'],
      by_queue: ['text', 'null'],
      lost: ['text', 'null'],
    },
    ['job', 'at'],
  );
  const ofQueue = { source: int, queue: 'text', since: time } as const;
  await keyed('queue_states', { ...ofQueue, state: 'text' }, Object.keys(ofQueue));
  await keyed('queue_quotas', { ...ofQueue, quota: 'text' }, Object.keys(ofQueue));
  await keyed(
    'queue_samples',
    {
      source: int,
      queue: 'text',
      step: int,
      at: time,
      peak_pending: int,
      peak_admitted: int,
      peak_use: [real, 'null'],
      pending: int,
      admitted: int,
      quota_use: [real, 'null'],
    },
    ['source', 'queue', 'step', 'at'],
  );
  await keyed(
    'days',
    { source: int, day: int, resource: 'text', pieces: engine === 'sqlite' ? 'blob' : 'bytea' },
    ['source', 'day', 'resource'],
  );

  await schema.createIndex('jobs_deleted').on('jobs').columns(['source', 'deleted_at']).execute();
  await schema.createIndex('periods_until').on('periods').columns(['source', 'until']).execute();
  await schema
    .createIndex('periods_long')
    .on('periods')
    .columns(['source', 'until', 'since'])
    .where(sql<boolean>`until - since > 86400`)
    .execute();
  await schema.createIndex('evictions_at').on('evictions').columns(['source', 'at']).execute();
  await schema
    .createIndex('queue_samples_at')
    .on('queue_samples')
    .columns(['source', 'step', 'at'])
    .execute();
}

async function addForecasts({ schema }: Kysely<unknown>): Promise<void> {
  const columns = {
    source: 'integer',
    made_at: 'bigint',
    earliest: 'bigint',
    latest: 'bigint',
    uid: 'text',
    queue: 'text',
    granted_by: 'text',
    trial: 'text',
  } as const;
  await withColumns(schema.createTable('forecasts'), columns)
    .addPrimaryKeyConstraint('forecasts_key', ['uid', 'source'])
    .execute();
  await schema.createIndex('forecasts_made').on('forecasts').columns(['source', 'made_at']).execute();
}

/** By name, in the order in which they run. The last name is the schema's version. */
export function migrationsFor(engine: Engine): Record<string, Migration> {
  return { '0001': { up: (db: Kysely<unknown>) => createTables(db, engine) }, '0002': { up: addForecasts } };
}
