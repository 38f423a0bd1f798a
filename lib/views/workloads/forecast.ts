import { setTimeout as delay } from 'node:timers/promises';
import type { Forecast } from '@/lib/model/forecast/forecast';
import type { WhyCode } from '@/lib/model/workloads/why';
import type { Workload } from '@/lib/model/workloads/workload';
import type { ViewerContext } from '@/lib/viewer/context';
import { type FoundWork, isWaiting } from '@/lib/viewer/work-search';

const WAIT_MS = 2_000;

/** A request is answered without the forecasts that take long. */
export function orLate<Result>(forecast: Promise<Result>, late: Result): Promise<Result> {
  const done = new AbortController();
  const timeout = delay(WAIT_MS, late, { signal: done.signal }).catch(() => late);
  return Promise.race([forecast, timeout]).finally(() => done.abort());
}

export function forecastOf(
  { from: { source, access }, work }: FoundWork,
  why: WhyCode | undefined,
): Forecast | undefined {
  if (!isWaiting(work) || !source.forecasts) return undefined;
  const forecast = source.forecasts.obstacleTo(work, why) ?? source.forecasts.of(work);
  if (!forecast || access.seesAll) return forecast;
  // The model's words can name the queue above, and the counts are of others' work.
  if ('declined' in forecast)
    return forecast.declined.code === 'neverFits' ? source.forecasts.obstacleTo(work, 'neverFits') : forecast;
  return access.discloses ? forecast : { ...forecast, behind: undefined };
}

export async function learnForecasts(contexts: ViewerContext[], workloads: Workload[]): Promise<boolean> {
  const learning = contexts
    .flatMap(({ cluster }) => cluster.sources)
    .flatMap(({ store, forecasts }) => {
      const waiting = workloads.flatMap(({ uid, state, why }) => {
        const work = state === 'pending' ? store.work(uid) : undefined;
        return work && !forecasts?.obstacleTo(work, why?.code) ? [work] : [];
      });
      return (waiting.length > 0 && forecasts?.learn(waiting)) || [];
    });
  if (learning.length === 0) return false;
  return (await orLate(Promise.all(learning), [true])).includes(true);
}
