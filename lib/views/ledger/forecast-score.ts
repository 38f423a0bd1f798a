import { fromSeconds, toSeconds } from '@/lib/ledger/entries';
import type { Ledger } from '@/lib/ledger/ledger';
import type { ForecastScore } from '@/lib/model/forecast/forecast';
import type { Located } from '@/lib/viewer/context';
import { ask, scopedSource } from './scope';

const RECENT = 200;

/** Of the work that the viewer may see. Work that still waits counts once it is later than its range. */
export async function forecastScoreOf(ledger: Ledger, located: Located): Promise<ForecastScore> {
  const now = toSeconds(located.cluster.clock.now());
  const sources = ledger.enabled ? [await scopedSource(ledger, located, located.source)] : [];
  const kept = await ask({ ledger, contexts: [located] }, (service) =>
    service.judgedForecasts({ sources, filter: {}, now }, RECENT, located.queue.id),
  );
  const judged = kept.filter(({ startedAt, latest }) => startedAt !== undefined || latest < now);
  const earlier = judged.filter(({ startedAt = now, earliest }) => startedAt < earliest).length;
  const later = judged.filter(({ startedAt = now, latest }) => startedAt > latest).length;
  const since = judged[0] && fromSeconds(judged[0].made_at);
  return { starts: judged.length, withinRange: judged.length - earlier - later, earlier, later, since };
}
