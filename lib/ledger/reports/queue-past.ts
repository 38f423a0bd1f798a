import type { Selectable } from 'kysely';
import type { Gap } from '@/lib/model/ledger/ledger';
import type { Tables } from '../database/schema';
import { highest, SAMPLE_STEPS } from '../database/write-queues';
import { type Figures, toSeconds } from '../entries';
import { gapsIn, type Selection } from './selection';

export interface QueuePastRequest {
  queue: string;
  from: number;
  step: number;
  steps: number;
}

export interface QueuePast {
  /** When the queue was first recorded. */
  since: number;
  /** The highest figures in each step. Undefined where it was not recorded at any time. */
  points: (Figures | undefined)[];
  states: { since: number; state: Tables['queue_states']['state'] }[];
  gaps: Gap[];
}

type Sample = Selectable<Tables['queue_samples']>;

const lastOf = (row: Sample): Figures => [row.pending, row.admitted, row.quota_use];
const peakOf = (row: Sample): Figures => [row.peak_pending, row.peak_admitted, row.peak_use];

/** Undefined for a queue that has not been recorded. */
export async function reportQueuePast(
  selection: Selection,
  { queue, from, step, steps }: QueuePastRequest,
): Promise<QueuePast | undefined> {
  const { db, sources } = selection;
  const source = sources[0]?.id ?? 0;
  const states = await db
    .selectFrom('queue_states')
    .select(['since', 'state'])
    .where('source', '=', source)
    .where('queue', '=', queue)
    .orderBy('since')
    .execute();
  const since = states[0]?.since;
  if (since === undefined) return undefined;
  const stored = step < SAMPLE_STEPS.long ? SAMPLE_STEPS.short : SAMPLE_STEPS.long;
  const samples = db
    .selectFrom('queue_samples')
    .selectAll()
    .where('source', '=', source)
    .where('queue', '=', queue);
  const before = (length: number): Promise<Sample | undefined> =>
    samples
      .where('step', '=', length)
      .where('at', '<=', from - length)
      .orderBy('at', 'desc')
      .limit(1)
      .executeTakeFirst();
  const earlier = (await before(stored)) ?? (await before(SAMPLE_STEPS.long));
  const rows = await samples
    .where('step', '=', stored)
    .where('at', '>', from - stored)
    .orderBy('at')
    .execute();
  const gaps = gapsIn(selection, Math.max(from, since), from + step * steps);
  const unrecorded = [[-Infinity, since], ...gaps.map((gap) => [toSeconds(gap.from), toSeconds(gap.to)])];

  let [carried, next] = [earlier && lastOf(earlier), 0];
  const points = Array.from({ length: steps }, (_, index) => {
    const start = from + index * step;
    for (let row = rows[next]; row && row.at + stored <= start; row = rows[++next]) carried = lastOf(row);
    let peak = (rows[next]?.at ?? Infinity) > start ? carried : undefined;
    for (let ahead = next, row = rows[ahead]; row && row.at < start + step; row = rows[++ahead])
      peak = highest(peakOf(row), peak ?? peakOf(row));
    return unrecorded.some(([a = 0, b = 0]) => a <= start && b >= Math.min(start + step, selection.now))
      ? undefined
      : peak;
  });
  const current = Math.max(
    0,
    states.findLastIndex((one) => one.since <= from),
  );
  return { since, points, states: states.slice(current), gaps };
}
