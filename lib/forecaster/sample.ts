import type { Cluster } from '@/lib/cluster/cluster';
import type { SchedulerSource } from '@/lib/cluster/source';
import { MINUTE_MS } from '@/lib/model/common/clock';
import type { Forecaster } from '.';
import { groupOf } from './take-snapshot';

export const SAMPLE_MS = MINUTE_MS;
const MAX_CANDIDATES = 200;
const SAMPLE_SIZE = 10;
const BUDGET_MS = 100;

/** Once a minute, has a few forecasts of one pool kept, whether anyone looks or not. It rests while no work comes to wait. */
export function keepScore(
  cluster: Cluster,
  source: SchedulerSource,
  forecaster: Forecaster,
  signal: AbortSignal,
): void {
  const { store, driver } = source;
  let candidates: string[] = [];
  let cancel: (() => void) | undefined;
  let turn = 0;

  function sample(): void {
    const explainer = driver.work.explainer(() => true);
    const waiting = candidates.flatMap((uid) => {
      const work = store.work(uid);
      const queue = work?.state === 'pending' ? store.queue(work.queue) : undefined;
      return work && queue ? [{ work, pool: groupOf(source, queue).key }] : [];
    });
    [candidates, cancel] = [[], undefined];
    const pools = [...new Set(waiting.map(({ pool }) => pool))].sort();
    const chosen = pools[turn++ % pools.length];
    const work = waiting.flatMap((one) => (one.pool === chosen ? [one.work] : [])).slice(-SAMPLE_SIZE);
    const open = work.filter((one) => !forecaster.obstacleTo(one, explainer.why(one)?.code));
    if (open.length > 0) void forecaster.keep(open, BUDGET_MS);
  }

  store.followWork((before, after) => {
    if (after?.state !== 'pending' || before?.state === 'pending' || signal.aborted) return;
    // Work that the first list finds has not just come.
    if (source.watches.coverage === 'none') return;
    if (candidates.length < MAX_CANDIDATES) candidates.push(after.uid);
    cancel ??= cluster.clock.after(SAMPLE_MS, sample);
  });
  signal.addEventListener('abort', () => cancel?.());
}
