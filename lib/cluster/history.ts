import { inSlices } from '@/lib/kube/slices';
import { type Clock, pause } from '@/lib/model/common/clock';
import type { HistoryRange } from '@/lib/model/queues/history';
import { fullest } from '@/lib/model/queues/quota';
import type { QueueRecord } from '@/lib/model/records';
import type { QueueState } from '@/lib/model/vocabulary';
import { Series } from '@/lib/store/series';
import { Spans } from '@/lib/store/spans';
import type { SourceChanges, SourceRules } from './source-parts';

export type RecentRange = Extract<HistoryRange, '1h' | '6h'>;

export const FIGURES = ['pending', 'admitted', 'quotaUse'] as const;

/** Together these take 5 KB per queue. */
export const RANGES: Record<RecentRange, { stepMs: number; length: number }> = {
  '1h': { stepMs: 15_000, length: 240 },
  '6h': { stepMs: 120_000, length: 180 },
};

// Several samples per step, so that a busy process misses no step.
const SAMPLE_MS = 5_000;
const STOPS_KEPT = 50;
const GAPS_KEPT = 1_000;

/** All that is remembered of one queue. */
export interface Track {
  uid: string;
  since: number;
  series: Record<RecentRange, Series>;
  stops: Spans<QueueState>;
  /** The last reading, until the queue changes. */
  figures: number[] | undefined;
}

function newTrack(uid: string, since: number): Track {
  const series = ({ stepMs, length }: (typeof RANGES)[RecentRange]): Series =>
    new Series(stepMs, length, FIGURES.length);
  return {
    uid,
    since,
    series: { '1h': series(RANGES['1h']), '6h': series(RANGES['6h']) },
    stops: new Spans(STOPS_KEPT),
    figures: undefined,
  };
}

/** The last hours of one source's queues, in this process's memory. */
export class History {
  readonly gaps = new Spans<true>(GAPS_KEPT);
  /** When the first queue was counted. */
  since: number | undefined;
  private readonly tracks = new Map<string, Track>();
  private current = false;

  constructor(
    private readonly source: SourceRules,
    private readonly clock: Clock,
  ) {}

  trackOf({ id, uid }: QueueRecord): Track | undefined {
    const track = this.tracks.get(id);
    return track?.uid === uid ? track : undefined;
  }

  /** The queue's figures now, and their highest since `time`, which lies within the last hour. */
  figuresOf(id: string, time: number): { peak: number[]; last: number[] } | undefined {
    this.sample(id);
    const { figures: last, series } = this.tracks.get(id) ?? {};
    if (!last || !series) return undefined;
    const [now, { stepMs, length }] = [this.clock.now(), RANGES['1h']];
    const peak = [...last];
    for (let at = Math.max(time, now - stepMs * length); at <= now; at += stepMs)
      peak.forEach((figure, index) => (peak[index] = Math.max(figure, series['1h'].at(at, index) ?? figure)));
    return { peak, last };
  }

  async record(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await pause(this.clock, SAMPLE_MS, signal);
      await inSlices([...this.tracks.keys()], (id) => this.sample(id));
    }
  }

  /** Stops are noted as they happen, so that one between two samples is not missed. */
  advance({ queues, everything }: SourceChanges): void {
    const { source } = this;
    const now = this.clock.now();
    if (everything) this.followStatus(now);
    for (const id of queues) {
      const queue = source.store.queue(id);
      if (!queue) this.tracks.delete(id);
      if (!queue || !this.current) continue;
      const track = this.trackOf(queue) ?? newTrack(queue.uid, now);
      this.tracks.set(id, track);
      this.since ??= now;
      const { state } = source.queueStatus(queue);
      track.stops.set(now, state === 'open' || state === 'unknown' ? undefined : state);
      track.figures = undefined;
    }
  }

  private followStatus(now: number): void {
    this.current = this.source.watches.countsAreCurrent;
    if (this.current || this.since === undefined) return this.gaps.set(now, undefined);
    // A frozen watch is noticed late, so the gap starts when the data went stale and covers the samples since.
    const { status, since } = this.source.describe();
    this.gaps.set(status === 'stale' ? Date.parse(since) : now, true);
  }

  private sample(id: string): void {
    const queue = this.source.store.queue(id);
    const track = queue && this.trackOf(queue);
    if (!track || !this.current) return;
    track.figures ??= this.read(queue);
    for (const series of Object.values(track.series)) series.record(this.clock.now(), track.figures);
  }

  /** A parent is counted with its subtree, as its row is. */
  private read(queue: QueueRecord): number[] {
    const { store, driver } = this.source;
    const tally = store.tally(queue.id);
    const quota = fullest(driver.quota.ofQueue(queue, tally));
    const { pending, admitted } = (store.hasSubtree(queue.id) ? store.subtreeTally(queue.id) : tally).counts;
    return [pending, admitted, quota ? quota.used / quota.of : NaN];
  }
}
