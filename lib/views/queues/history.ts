import { FIGURES, RANGES, type RecentRange } from '@/lib/cluster/history';
import { isoTime } from '@/lib/model/common/clock';
import type { QueueHistory, Sparkline } from '@/lib/model/queues/history';
import { inScope } from '@/lib/model/records';
import type { Span } from '@/lib/store/spans';
import type { Located, ViewerContext } from '@/lib/viewer/context';

const SPARKLINE_POINTS = 40;

type Points = (number | null)[];

/** The steps from when recording began to the newest that has a sample, at most a range of them. */
function recorded(
  { cluster, source, queue }: Located,
  range: RecentRange,
): { from: number; points: (figure: (typeof FIGURES)[number]) => Points } {
  const { stepMs, length } = RANGES[range];
  const now = cluster.clock.now();
  const series = source.history.trackOf(queue)?.series[range];
  const startOf = (time: number): number => time - (time % stepMs);
  const from = Math.max(startOf(source.history.since ?? now), startOf(now) - (length - 1) * stepMs);
  const gaps = source.history.gaps.since(from);
  const inGap = (time: number): boolean =>
    gaps.some((gap) => gap.from < time + stepMs && (gap.to ?? Infinity) > time);
  const times = Array.from({ length: (startOf(now) - from) / stepMs + 1 }, (_, step) => from + step * stepMs);
  // The step under way may not have had its first sample yet, which is no gap.
  if (!inGap(startOf(now)) && (series?.at(now, 0) ?? null) === null) times.pop();
  const points = (figure: (typeof FIGURES)[number]): Points =>
    times.map((time) => {
      const value = inGap(time) ? null : (series?.at(time, FIGURES.indexOf(figure)) ?? null);
      return value && Math.round(value * 1000) / 1000;
    });
  return { from, points };
}

/** Recorded counts cover every namespace, and cannot be narrowed to the viewer's afterwards. */
function seesCounts({ source, queue, access }: Located): boolean {
  return inScope(access.workScope(source), queue.namespace ?? '');
}

function period({ from, to }: Span<unknown>): QueueHistory['gaps'][number] {
  return { from: isoTime(from), to: to === undefined ? undefined : isoTime(to) };
}

/** From this process's memory, and not yet redacted. */
export function recentHistory(located: Located, range: RecentRange): QueueHistory {
  const { history } = located.source;
  const track = history.trackOf(located.queue);
  const { from, points } = recorded(located, range);
  return {
    from: isoTime(from),
    stepSeconds: RANGES[range].stepMs / 1000,
    recordedSince: track ? isoTime(track.since) : null,
    pending: points('pending'),
    admitted: points('admitted'),
    quotaUse: points('quotaUse'),
    countsHidden: false,
    stops: (track?.stops.since(from) ?? []).map((stop) => ({ ...period(stop), state: stop.value })),
    gaps: history.gaps.since(from).map(period),
  };
}

export function redactHistory(located: Located, history: QueueHistory): QueueHistory {
  const { source, queue, access } = located;
  const countsHidden = !seesCounts(located);
  const grantor = source.store.grantorOf(queue);
  // Its quota, and a stop that it inherited, reveal facts about its parent.
  const seesAbove = !grantor || access.seesQueue(source, grantor);
  const shown = (seen: boolean, values: Points): Points => (seen ? values : values.map(() => null));
  return {
    ...history,
    pending: shown(!countsHidden, history.pending),
    admitted: shown(!countsHidden, history.admitted),
    quotaUse: shown(seesAbove, history.quotaUse),
    countsHidden,
    stops: history.stops.map((stop) => (seesAbove ? stop : { ...stop, state: 'inactive' })),
  };
}

/** Each point is the highest of `group` steps. A gap stays a gap, however short. */
export function thinned(points: Points, group: number): Points {
  return Array.from({ length: Math.ceil(points.length / group) }, (_, index) => {
    const some = points.slice(index * group, (index + 1) * group);
    return some.includes(null) ? null : Math.max(...(some as number[]));
  });
}

export function sparklinesOf(context: ViewerContext, ids: string[]): Sparkline[] {
  return ids.flatMap((id) => {
    const source = context.cluster.sourceOf(id);
    const queue = source?.store.queue(id);
    const located = source && queue && { ...context, source, queue };
    if (!located || !context.access.seesQueue(source, queue) || !seesCounts(located)) return [];
    const { from, points } = recorded(located, '1h');
    const pending = points('pending');
    const group = Math.max(1, Math.ceil(pending.length / SPARKLINE_POINTS));
    return {
      id,
      from: isoTime(from),
      stepSeconds: (group * RANGES['1h'].stepMs) / 1000,
      pending: thinned(pending, group),
      admitted: thinned(points('admitted'), group),
    };
  });
}
