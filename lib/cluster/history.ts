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
  /** The last reading. It stands for every later sample until the queue changes, and is filled in when needed. */
  last: { figures: number[]; at: number } | undefined;
}

function newSeries(width: number): Track['series'] {
  const series = ({ stepMs, length }: (typeof RANGES)[RecentRange]): Series =>
    new Series(stepMs, length, width);
  return { '1h': series(RANGES['1h']), '6h': series(RANGES['6h']) };
}

function newTrack(uid: string, since: number): Track {
  return { uid, since, series: newSeries(FIGURES.length), stops: new Spans(STOPS_KEPT), last: undefined };
}

/** The last hours of one source's queues, in this process's memory. */
export class History {
  readonly gaps = new Spans<true>(GAPS_KEPT);
  /** When the first queue was counted. */
  since: number | undefined;
  private readonly tracks = new Map<string, Track>();
  private readonly changed = new Set<string>();
  /** The steps in which samples were taken, and the time of the latest. */
  private readonly sampled = newSeries(1);
  private sampledAt = -Infinity;
  private current = false;

  constructor(
    private readonly source: SourceRules,
    private readonly clock: Clock,
  ) {}

  trackOf({ id, uid }: QueueRecord): Track | undefined {
    const track = this.tracks.get(id);
    if (track?.uid !== uid) return undefined;
    this.fillIn(track);
    return track;
  }

  /** The queue's figures now, and their highest since `time`, which lies within the last hour. */
  figuresOf(id: string, time: number): { peak: number[]; last: number[] } | undefined {
    this.sample(id);
    const { last: { figures: last } = {}, series } = this.tracks.get(id) ?? {};
    if (!last || !series || this.changed.has(id)) return undefined;
    const [now, { stepMs, length }] = [this.clock.now(), RANGES['1h']];
    const peak = [...last];
    for (let at = Math.max(time, now - stepMs * length); at <= now; at += stepMs)
      peak.forEach((figure, index) => (peak[index] = Math.max(figure, series['1h'].at(at, index) ?? figure)));
    return { peak, last };
  }

  async record(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await pause(this.clock, SAMPLE_MS, signal);
      await inSlices([...this.changed], (id) => this.sample(id));
      if (this.current) this.noteSample();
    }
  }

  /** Stops are noted as they happen, so that one between two samples is not missed. */
  advance({ queues, everything }: SourceChanges): void {
    const { source } = this;
    const now = this.clock.now();
    if (everything) this.followStatus(now);
    for (const id of queues) {
      const queue = source.store.queue(id);
      if (!queue && this.tracks.delete(id)) this.changed.delete(id);
      if (!queue || !this.current) continue;
      const known = this.tracks.get(id);
      const track = known?.uid === queue.uid ? known : newTrack(queue.uid, now);
      this.tracks.set(id, track);
      this.since ??= now;
      const { state } = source.queueStatus(queue);
      track.stops.set(now, state === 'open' || state === 'unknown' ? undefined : state);
      this.changed.add(id);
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
    const figures = (!this.changed.delete(id) && track.last?.figures) || this.read(queue);
    track.last = { figures, at: this.clock.now() };
    for (const series of Object.values(track.series)) series.record(track.last.at, figures);
  }

  private noteSample(): void {
    this.sampledAt = this.clock.now();
    for (const series of Object.values(this.sampled)) series.record(this.sampledAt, [1]);
  }

  /** Records the samples that a queue was spared because it had not changed. */
  private fillIn({ last, series }: Track): void {
    if (!last || last.at >= this.sampledAt) return;
    for (const range of Object.keys(RANGES) as RecentRange[]) {
      const { stepMs, length } = RANGES[range];
      const from = Math.max(last.at, this.sampledAt - stepMs * length);
      for (let at = from - (from % stepMs); at <= this.sampledAt; at += stepMs)
        if (this.sampled[range].at(at, 0)) series[range].record(at, last.figures);
    }
    last.at = this.sampledAt;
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
