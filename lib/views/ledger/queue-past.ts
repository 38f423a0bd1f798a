import { FIGURES, RANGES } from '@/lib/cluster/history';
import { DAY, fromSeconds, toSeconds } from '@/lib/ledger/entries';
import type { Ledger } from '@/lib/ledger/ledger';
import type { QueuePast } from '@/lib/ledger/reports/queue-past';
import type { HistoryRange, QueueHistory } from '@/lib/model/queues/history';
import type { Located } from '@/lib/viewer/context';
import { recentHistory, redactHistory } from '../queues/history';
import { ask, scopedSource } from './scope';

/** In seconds. Each step is a whole number of the ledger's, or a part of one. */
const LONG_RANGES = {
  '24h': { step: 300, steps: 288 },
  '7d': { step: 3600, steps: 168 },
  '30d': { step: 4 * 3600, steps: 180 },
  '90d': { step: 12 * 3600, steps: 180 },
  '1y': { step: DAY, steps: 365 },
};
/** The last hours are in memory too, and are not kept waiting longer for a database. */
const RECENT_TIMEOUT_MS = 2_000;

type Span = QueueHistory['gaps'][number];

function fromLedger(past: QueuePast, start: number, step: number): QueueHistory {
  const skipped = Math.min(Math.max(0, Math.floor((past.since - start) / step)), past.points.length - 1);
  const points = past.points.slice(skipped);
  const [pending = [], admitted = [], quotaUse = []] = FIGURES.map((_, index) =>
    points
      .map((figures) => figures?.[index] ?? null)
      .map((value) => value && Math.round(value * 1000) / 1000),
  );
  const stops = past.states.flatMap(({ since, state }, index) => {
    const until = past.states[index + 1]?.since;
    if (state === 'open' || state === 'unknown' || state === 'deleted') return [];
    return [{ state, from: fromSeconds(since), to: until === undefined ? undefined : fromSeconds(until) }];
  });
  const from = fromSeconds(start + skipped * step);
  return {
    from,
    stepSeconds: step,
    recordedSince: fromSeconds(past.since),
    pending,
    admitted,
    quotaUse,
    countsHidden: false,
    stops,
    gaps: past.gaps,
  };
}

/** The ledger's part up to when this process began to count, then its own, which has shorter steps. */
function joined(earlier: QueueHistory, recent: QueueHistory, since: number): QueueHistory {
  const steps = (Date.parse(recent.from) - Date.parse(earlier.from)) / 1000 / recent.stepSeconds;
  if (steps < 0) return { ...recent, recordedSince: earlier.recordedSince };
  const before = <One extends Span>(spans: One[]): One[] =>
    spans
      .filter(({ from }) => toSeconds(from) < since)
      .map((span) => ({ ...span, to: fromSeconds(Math.min(span.to ? toSeconds(span.to) : since, since)) }));
  const [pending = [], admitted = [], quotaUse = []] = FIGURES.map((figure) => {
    // Both have a part of the step in which this process began.
    const shared = [earlier[figure][steps], recent[figure][0]].filter((value) => typeof value === 'number');
    const first = shared.length > 0 ? Math.max(...shared) : null;
    return [...earlier[figure].slice(0, steps), first, ...recent[figure].slice(1)];
  });
  return {
    ...earlier,
    pending,
    admitted,
    quotaUse,
    stops: [...before(earlier.stops), ...recent.stops],
    gaps: [...before(earlier.gaps), ...recent.gaps],
  };
}

async function readPast(
  ledger: Ledger,
  located: Located,
  { step, steps }: { step: number; steps: number },
  timeoutMs?: number,
): Promise<QueueHistory | undefined> {
  const now = toSeconds(located.cluster.clock.now());
  const from = now - (now % step) - (steps - 1) * step;
  const sources = ledger.enabled ? [await scopedSource(ledger, located, located.source)] : [];
  const request = { queue: located.queue.id, from, step, steps };
  const past = await ask(
    { ledger, contexts: [located] },
    (service) => service.queuePast({ sources, filter: {}, now }, request),
    timeoutMs,
  );
  return past && fromLedger(past, from, step);
}

export async function historyOf(
  ledger: Ledger,
  located: Located,
  range: HistoryRange,
): Promise<QueueHistory> {
  if (range !== '1h' && range !== '6h')
    return redactHistory(
      located,
      (await readPast(ledger, located, LONG_RANGES[range])) ?? recentHistory(located, '6h'),
    );
  const { stepMs, length } = RANGES[range];
  const since = located.source.history.since ?? Infinity;
  // For a queue that was made since, the ledger has at most an earlier one of its name.
  const existed = toSeconds(located.queue.createdAt) < toSeconds(since);
  const reachesBack = ledger.enabled && existed && since > located.cluster.clock.now() - stepMs * length;
  // Without the ledger's part, `recordedSince` says where the chart begins.
  const earlier = reachesBack
    ? await readPast(ledger, located, { step: stepMs / 1000, steps: length }, RECENT_TIMEOUT_MS).catch(
        () => undefined,
      )
    : undefined;
  const recent = recentHistory(located, range);
  return redactHistory(located, earlier ? joined(earlier, recent, toSeconds(since)) : recent);
}
