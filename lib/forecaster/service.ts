import { LRUCache } from 'lru-cache';
import type { AdmissionModel } from '@/lib/forecast/admission';
import { forecastWaits, fromPastWaits, lacksRunTimes, type Wait } from '@/lib/forecast/forecast';
import { type Effort, type Present, type PresentJob, REPLAYS } from '@/lib/forecast/futures';
import type { PastJob } from '@/lib/forecast/history';
import { type Drained, drainedAt, emptyTimes, type Stopping } from '@/lib/forecast/outlook';
import type { Scope, SourceKey } from '@/lib/ledger/requests';
import type { LedgerService } from '@/lib/ledger/service';
import type { Declined } from '@/lib/model/forecast/forecast';
import { ADMISSION_RULES } from '@/lib/schedulers/admission';
import { Past } from './past';
import type { Snapshot, WorkKind } from './snapshot';

const MIN_STEPS = 3000;
/** The ledger's writes and reports wait for this thread meanwhile. */
const OVERRUN_MS = 1_500;
/** The past is read again once this many times as long as the last reading has gone by. */
const READING_SHARE = 100;

/** Admits nothing, so a replay only ends the work that runs. */
const NO_ADMISSION: AdmissionModel = {
  shapeOf: ({ queue }) => ({ grantedBy: queue, neverFits: undefined }),
  start: () => ({
    submit() {},
    restore() {},
    remove() {},
    setStop() {},
    settle() {},
    assignmentOf: () => undefined,
  }),
  quotaOf: () => 0,
};

function effortOf({ jobs }: Present, budgetMs: number): Effort {
  const started = performance.now();
  const isPast = (ms: number) => (): boolean => performance.now() - started > ms;
  const maxSteps = MIN_STEPS + jobs.length;
  return { replays: REPLAYS, maxSteps, isSpent: isPast(budgetMs), isOverrun: isPast(OVERRUN_MS) };
}

function scopeOf(source: SourceKey, now: number): Scope {
  return { sources: [{ ...source, name: '', scope: 'all', seesGrantors: true }], filter: {}, now };
}

/** The forecasts' side of the second thread. */
export class ForecastService {
  // A model keeps each shape that it has seen, so it is not kept for ever.
  private readonly models = new LRUCache<string, AdmissionModel>({ max: 50, ttl: 600_000 });
  private readonly pasts = new Map<string, { past: Promise<Past>; until: number }>();

  constructor(private readonly ledger: LedgerService) {}

  /** For each of `targets`, by its place in the snapshot. */
  async waits(snapshot: Snapshot, targets: number[], budgetMs: number): Promise<(Wait | Declined)[]> {
    const past = await this.pastOf(snapshot);
    const present = this.presentOf(snapshot, past);
    if (snapshot.pool)
      return forecastWaits(present, targets, past.trialsOf(snapshot.queues), effortOf(present, budgetMs));
    return targets
      .map((target) => present.jobs[target] as PresentJob)
      .map(({ traits, rankedAt }) =>
        fromPastWaits(present.history, traits, Math.max(0, present.now - rankedAt)),
      );
  }

  async emptyTimes(snapshot: Snapshot, stopping: Stopping, budgetMs: number): Promise<number[] | Declined> {
    const present = this.presentOf(snapshot, await this.pastOf(snapshot));
    return lacksRunTimes(present.history) ?? emptyTimes(present, stopping, effortOf(present, budgetMs));
  }

  async drainedAt(
    snapshot: Snapshot,
    stopping: Stopping,
    at: number,
    budgetMs: number,
  ): Promise<(Drained | undefined)[] | Declined> {
    const present = this.presentOf(snapshot, await this.pastOf(snapshot));
    return lacksRunTimes(present.history) ?? drainedAt(present, stopping, at, effortOf(present, budgetMs));
  }

  private pastOf({ source, now }: Snapshot): Promise<Past> {
    const [key, started] = [`${source.scheduler} ${source.cluster}`, performance.now()];
    const known = this.pasts.get(key);
    if (known && known.until > started) return known.past;
    const reading = { past: Past.read(this.ledger, scopeOf(source, now)), until: Infinity };
    this.pasts.set(key, reading);
    reading.past.then(
      () => (reading.until = started + READING_SHARE * (performance.now() - started)),
      () => this.pasts.delete(key),
    );
    return reading.past;
  }

  private modelOf({ source, pool }: Snapshot): AdmissionModel {
    const rules = ADMISSION_RULES.get(source.scheduler);
    if (!pool || !rules) return NO_ADMISSION;
    const key = `${source.scheduler} ${JSON.stringify(pool.setup)}`;
    const model = this.models.get(key) ?? rules(pool.setup as never);
    if (!this.models.has(key)) this.models.set(key, model);
    return model;
  }

  private presentOf(snapshot: Snapshot, past: Past): Present {
    const { now, stops, kinds, work, queues } = snapshot;
    const model = this.modelOf(snapshot);
    const shapes = kinds.map(({ request }) => model.shapeOf(request));
    const jobs = work.kind.map((kind, index): PresentJob & { traits: PastJob } => {
      const [{ traits, booked = [] }, shape] = [kinds[kind] as WorkKind, shapes[kind] as PresentJob['shape']];
      const [submitted = now, rankedAt = now, since = NaN] = [
        work.submitted[index],
        work.rankedAt[index],
        work.since[index],
      ];
      const run = Number.isNaN(since) ? undefined : { since: Math.min(since, now), booked };
      return {
        traits: { ...traits, shape, submitted, started: run?.since, finished: undefined },
        shape,
        rankedAt,
        run,
        notBefore: work.notBefore[index] || undefined,
      };
    });
    return {
      model,
      now,
      stops,
      jobs,
      history: past.historyOf(
        queues,
        model,
        jobs.map(({ traits }) => traits),
      ),
    };
  }
}
