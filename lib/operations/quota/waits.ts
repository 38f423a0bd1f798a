import { decline } from '@/lib/forecast/forecast';
import type { Pool } from '@/lib/forecast/admission';
import { remembered } from '@/lib/model/common/intern';
import type { QuotaAnswer, WaitEstimate } from '@/lib/model/quota/change';
import type { WorkRecord } from '@/lib/model/records';
import { byRank } from '@/lib/model/workloads/pending-order';
import type { Projection } from '@/lib/schedulers/editor';
import type { Comparison } from './impact';

const MAX_QUEUES = 6;
const NO_MODEL = decline('unavailable', 'Its admission cannot be replayed.');

interface Sample {
  queue: string;
  waiting: number;
  work: WorkRecord;
}

function sampleOf({ source: { store } }: Comparison, queue: string): Sample[] {
  const feeders = store.children(queue).filter(({ feedsParent }) => feedsParent);
  const line = [queue, ...feeders.map(({ id }) => id)].flatMap((id) => store.lineOf(id).members).sort(byRank);
  const work = line[Math.floor((line.length - 1) / 2)];
  return work ? [{ queue, waiting: line.length, work }] : [];
}

async function estimate(
  { source }: Comparison,
  projection: Projection,
  samples: Sample[],
): Promise<Map<Sample, WaitEstimate>> {
  const pools = new Map<string, [Pool, Sample[]]>();
  for (const sample of samples) {
    const [pool, queue] = [projection.poolOf(sample.queue), source.store.queue(sample.queue)];
    if (pool && queue && source.driver.admission?.poolOf(queue))
      remembered(pools, pool.key, (): [Pool, Sample[]] => [pool, []])[1].push(sample);
  }
  const estimates = new Map<Sample, WaitEstimate>();
  for (const [pool, some] of pools.values()) {
    const waits = await source.forecasts?.waitsUnder(
      pool,
      some.map(({ work }) => work),
    );
    for (const [index, sample] of some.entries()) estimates.set(sample, waits?.[index] ?? NO_MODEL);
  }
  return estimates;
}

/** For the first few of `comparison.ids` that have waiting work. The edited queues come first. */
export async function waitsOf(comparison: Comparison): Promise<QuotaAnswer['waits']> {
  const samples: Sample[] = [];
  for (const id of comparison.ids)
    if (samples.length < MAX_QUEUES && !comparison.source.store.queue(id)?.feedsParent)
      samples.push(...sampleOf(comparison, id));
  const before = await estimate(comparison, comparison.before, samples);
  const after = await estimate(comparison, comparison.after, samples);
  return samples.map((sample) => ({
    queue: sample.queue,
    waiting: sample.waiting,
    before: before.get(sample) ?? NO_MODEL,
    after: after.get(sample) ?? NO_MODEL,
  }));
}
