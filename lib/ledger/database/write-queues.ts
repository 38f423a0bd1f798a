import { type RawBuilder, sql } from 'kysely';
import type { Entry, Figures } from '../entries';
import { excluded, inChunks } from './chunks';
import type { Database, Tables } from './schema';

/** In seconds. Retention keeps the short steps for two days. */
export const SAMPLE_STEPS = { short: 60, long: 3600 };

type Of<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

/** The last of those that have the same key, since an upsert may not touch a row twice. */
function lastOfEach<Row>(rows: Row[], keyOf: (row: Row) => string): Row[] {
  return [...new Map(rows.map((row) => [keyOf(row), row])).values()];
}

/** One source's queues as last written, so that a list writes only what has changed. Drop it after a rollback. */
export class QueueRows {
  private constructor(
    private readonly source: number,
    private readonly states: Map<string, string>,
    private readonly quotas: Map<string, string>,
  ) {}

  static async load(db: Database, source: number): Promise<QueueRows> {
    const latest = async (
      table: 'queue_states' | 'queue_quotas',
      column: string,
    ): Promise<Map<string, string>> => {
      const { rows } = await sql<{ queue: string; value: string }>`
        select queue, ${sql.ref(column)} as value from ${sql.table(table)}
        where source = ${source} and (queue, since) in
          (select queue, max(since) from ${sql.table(table)} where source = ${source} group by queue)`.execute(
        db,
      );
      return new Map(rows.map(({ queue, value }) => [queue, value]));
    };
    return new QueueRows(
      source,
      await latest('queue_states', 'state'),
      await latest('queue_quotas', 'quota'),
    );
  }

  /** The queues that are recorded as existing, and are not among `ids`. */
  missingFrom(ids: string[]): string[] {
    const present = new Set(ids);
    return [...this.states]
      .filter(([id, state]) => state !== 'deleted' && !present.has(id))
      .map(([id]) => id);
  }

  async save(db: Database, entries: Pick<Of<'queue'>, 'id' | 'at' | 'state' | 'quota'>[]): Promise<void> {
    const states: Tables['queue_states'][] = [];
    const quotas: Tables['queue_quotas'][] = [];
    for (const { id, at, state, quota } of entries) {
      const row = { source: this.source, queue: id, since: at };
      if (state !== this.states.get(id)) states.push({ ...row, state });
      this.states.set(id, state);
      const text = JSON.stringify(quota ?? { borrows: false, parent: false, nominal: [] });
      if (text === this.quotas.get(id) || (!quota && !this.quotas.has(id))) continue;
      quotas.push({ ...row, quota: text });
      this.quotas.set(id, text);
    }
    const keyOf = ({ queue, since }: { queue: string; since: number }): string => `${queue} ${since}`;
    const key = ['source', 'queue', 'since'] as const;
    await inChunks(lastOfEach(states, keyOf), (some) =>
      db
        .insertInto('queue_states')
        .values(some)
        .onConflict((conflict) => conflict.columns(key).doUpdateSet(excluded('state')))
        .execute(),
    );
    await inChunks(lastOfEach(quotas, keyOf), (some) =>
      db
        .insertInto('queue_quotas')
        .values(some)
        .onConflict((conflict) => conflict.columns(key).doUpdateSet(excluded('quota')))
        .execute(),
    );
  }
}

export function highest(a: Figures, b: Figures): Figures {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), a[2] === null ? b[2] : Math.max(a[2], b[2] ?? 0)];
}

function higher(column: string): RawBuilder<number> {
  const [stored, given] = [sql.ref(`queue_samples.${column}`), sql.ref(`excluded.${column}`)];
  return sql`case when ${stored} is null or ${given} > ${stored} then ${given} else ${stored} end`;
}

export async function saveSamples(db: Database, source: number, samples: Of<'sample'>[]): Promise<void> {
  const steps = new Map<string, { queue: string; step: number; at: number; peak: Figures; last: Figures }>();
  for (const { id, at: time, peak, last } of samples) {
    for (const step of Object.values(SAMPLE_STEPS)) {
      const at = time - (time % step);
      const key = `${id} ${step} ${at}`;
      steps.set(key, { queue: id, step, at, peak: highest(peak, steps.get(key)?.peak ?? peak), last });
    }
  }
  const updated = {
    ...excluded('pending', 'admitted', 'quota_use'),
    peak_pending: higher('peak_pending'),
    peak_admitted: higher('peak_admitted'),
    peak_use: higher('peak_use'),
  };
  await inChunks([...steps.values()], (some) =>
    db
      .insertInto('queue_samples')
      .values(
        some.map(
          ({
            peak: [peak_pending, peak_admitted, peak_use],
            last: [pending, admitted, quota_use],
            ...key
          }) => ({
            source,
            ...key,
            peak_pending,
            peak_admitted,
            peak_use,
            pending,
            admitted,
            quota_use,
          }),
        ),
      )
      .onConflict((conflict) => conflict.columns(['source', 'queue', 'step', 'at']).doUpdateSet(updated))
      .execute(),
  );
}
