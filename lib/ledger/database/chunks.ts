import { type RawBuilder, sql } from 'kysely';

const MAX_CHUNK = 256;

/** Sizes are powers of two, so that a few prepared statements serve every number of rows. */
export function* chunksOf<Item>(items: readonly Item[]): Generator<Item[]> {
  for (let start = 0; start < items.length;) {
    const size = Math.min(MAX_CHUNK, 2 ** Math.floor(Math.log2(items.length - start)));
    yield items.slice(start, (start += size));
  }
}

export async function inChunks<Item, Row>(
  items: readonly Item[],
  run: (chunk: Item[]) => Promise<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (const chunk of chunksOf(items)) rows.push(...(await run(chunk)));
  return rows;
}

/** For an upsert: sets each of the columns to the value that was to be inserted. */
export function excluded<Column extends string>(...columns: Column[]): Record<Column, RawBuilder<never>> {
  const pairs = columns.map((column) => [column, sql.ref(`excluded.${column}`)]);
  return Object.fromEntries(pairs) as Record<Column, RawBuilder<never>>;
}
