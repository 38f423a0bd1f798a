import type { Remote } from 'comlink';
import { group } from 'd3-array';
import { TokenBucket } from 'limiter';
import { LRUCache } from 'lru-cache';
import PQueue from 'p-queue';
import type { Cluster } from '@/lib/cluster/cluster';
import type { Forecasts, NewWork, OutlookRequest } from '@/lib/cluster/forecasts';
import type { SchedulerSource } from '@/lib/cluster/source';
import type { Pool } from '@/lib/forecast/admission';
import { decline, type Wait } from '@/lib/forecast/forecast';
import type { Drained } from '@/lib/forecast/outlook';
import { toProblem } from '@/lib/kube/problem';
import { fromSeconds, toSeconds } from '@/lib/ledger/entries';
import type { Ledger } from '@/lib/ledger/ledger';
import type { KeptForecast } from '@/lib/ledger/reports/forecasts';
import type { Declined, Forecast, Outlook } from '@/lib/model/forecast/forecast';
import type { WaitEstimate } from '@/lib/model/quota/change';
import type { QueueRecord, WorkRecord } from '@/lib/model/records';
import type { WhyCode } from '@/lib/model/workloads/why';
import { NOT_COMPETING, obstacleTo, STOPPED } from './obstacles';
import { joinDrained, joinEmptyTimes, timeRangeOf } from './outlook';
import { plansRevision, reopensAt } from './planned-stops';
import type { ForecastService } from './service';
import { type Snapshot, traitsOf } from './snapshot';
import { grantorOf, type Group, groupOf, type Taken, takeSnapshot } from './take-snapshot';

/** For the replays of one request, over all its pools. */
const BUDGET_MS = 400;
/** In milliseconds of replays. However many people look, they take a fifth of the time once the first 15 s are spent. */
const ALLOWANCE = { bucketSize: 15_000, tokensPerInterval: 200, interval: 'second' } as const;
const TIMEOUT_MS = 20_000;
/** A forecast is made again after the first of these while someone looks, and is not shown after the second. */
const [FRESH_MS, SHOWN_MS] = [15_000, 120_000];
const MAX_KEPT = 5_000;
const MAX_POOLS = 50;

const NO_LEDGER = decline(
  'noLedger',
  'Forecasts need past run times, and Sluice has no ledger to take them from.',
);

interface Made {
  forecast: Forecast;
  at: number;
  /** When someone last looked at it. */
  askedAt: number;
  group: string;
  /** What it was made for. */
  basis: string;
  pool: Group['pool'];
  stops: number;
}

/** One source's forecasts, for the work that someone looks at. */
export class Forecaster implements Forecasts {
  private readonly made = new LRUCache<string, Made>({ max: MAX_KEPT });
  /** One at a time, and each takes all that is wanted by then, so that viewers of one pool share its replays. */
  private readonly turns = new PQueue({ concurrency: 1 });
  private readonly wanted = new Map<string, WorkRecord>();
  private readonly allowance = Object.assign(new TokenBucket(ALLOWANCE), { content: ALLOWANCE.bucketSize });
  private spentMs = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly source: SchedulerSource,
    private readonly ledger: Ledger,
  ) {}

  obstacleTo(work: WorkRecord, why: WhyCode | undefined): Declined | undefined {
    const obstacle = obstacleTo(this.cluster, this.source, work.queue, why);
    if (obstacle) return obstacle;
    if (work.state !== 'pending' || !work.rankedAt) return NOT_COMPETING;
    return this.ledger.enabled ? undefined : NO_LEDGER;
  }

  of(work: WorkRecord): Forecast | undefined {
    const made = this.made.get(work.uid);
    return made?.basis === this.basisOf(work) && this.cluster.clock.now() - made.at < SHOWN_MS
      ? made.forecast
      : undefined;
  }

  async learn(all: WorkRecord[]): Promise<boolean> {
    for (const { uid } of all) {
      const made = this.made.peek(uid);
      if (made) made.askedAt = this.cluster.clock.now();
    }
    const due = all.filter((work) => this.isDue(work));
    if (due.length === 0) return false;
    for (const work of due) this.wanted.set(work.uid, work);
    await this.turns.add(() => this.forecastWanted());
    return true;
  }

  /** Makes forecasts to keep the score by. Never rejects. */
  async keep(work: WorkRecord[], budgetMs: number): Promise<void> {
    const kept = await this.turns.add(() => this.forecast(work, budgetMs));
    if (kept.length === 0) return;
    const write = async (): Promise<void> => {
      const key = await this.ledger.keyOf(this.cluster, this.source);
      await this.ledger.read((service) => service.keepForecasts(key, kept), { catchUp: false });
    };
    // The ledger's own writes report a database that fails.
    await write().catch(() => {});
  }

  async ofNewWork(work: NewWork): Promise<Forecast> {
    const { cluster, source } = this;
    const queue = source.store.queue(work.queue);
    const obstacle = obstacleTo(cluster, source, work.queue, undefined);
    if (obstacle || !queue) return obstacle ?? NOT_COMPETING;
    const taken = await takeSnapshot(cluster, source, groupOf(source, queue));
    const { namespace, ...request } = work;
    const place = { queue: work.queue, grantedBy: grantorOf(source, work.queue), namespace };
    const traits = traitsOf({ kind: '', name: '', requests: work.requests }, place);
    const kind = taken.kinds.push({ request, traits, booked: undefined }) - 1;
    const row = { kind, submitted: taken.now, rankedAt: taken.now, since: NaN, notBefore: NaN };
    for (const [column, value] of Object.entries(row)) taken.work[column as keyof typeof row].push(value);
    const waits = await this.ask(taken, (service, snapshot) =>
      service.waits(snapshot, [taken.work.kind.length - 1], BUDGET_MS),
    );
    return this.describe(Array.isArray(waits) ? (waits[0] as Wait) : waits, work.queue, taken.now);
  }

  async waitsUnder(pool: Pool, work: WorkRecord[]): Promise<WaitEstimate[]> {
    const taken = await takeSnapshot(this.cluster, this.source, { ...pool, pool });
    const places = work.map(({ uid }) => taken.places.get(uid));
    const targets = places.filter((place) => place !== undefined);
    const waits = await this.ask(taken, (service, snapshot) => service.waits(snapshot, targets, BUDGET_MS));
    return places.map((place) => {
      const wait = Array.isArray(waits) ? (waits[targets.indexOf(place ?? -1)] ?? NOT_COMPETING) : waits;
      if ('declined' in wait) return wait;
      const [low, likely = 0, high = 0] = wait.replayed?.evidence.replay.map(Math.round) ?? [];
      return low === undefined
        ? decline('unavailable', 'The line is too long to replay.')
        : { low, likely, high };
    });
  }

  async outlook({ queues, from: fromMs, backlogRuns, drainAt }: OutlookRequest): Promise<Outlook> {
    const { cluster, source } = this;
    const now = toSeconds(cluster.clock.now());
    const from = Math.max(now, toSeconds(fromMs ?? 0));
    const answer = (declined: Declined): Outlook =>
      drainAt === undefined ? { emptyAt: declined } : { atDrain: declined };
    const admitsMore = backlogRuns || from > now;
    const all = new Set(
      queues.flatMap((id) => [source.store.queue(id) ?? [], source.store.descendants(id)].flat()),
    );
    const hasWork = ({ id }: QueueRecord): boolean =>
      Object.entries(source.store.tally(id).counts).some(
        ([state, count]) => count > 0 && state !== 'suspended',
      );
    const groups = this.grouped(
      [...all].filter((queue) => from > now || hasWork(queue)),
      (queue) => queue,
    );
    if (!source.watches.workIsCertain)
      return answer(decline('unavailable', 'Sluice cannot see all the work now.'));
    if (groups.length === 0) return {};
    if (groups.length > MAX_POOLS)
      return answer(
        decline(
          'unavailable',
          `It covers more than ${MAX_POOLS} separate pools of quota, too many to replay.`,
        ),
      );
    if (admitsMore && groups.some(([{ pool }]) => !pool))
      return answer(decline('unavailable', 'More work starts first, and its admission cannot be replayed.'));
    const [stopping, budgetMs] = [
      { queues: [...all].map(({ id }) => id), from, backlogRuns },
      BUDGET_MS / groups.length,
    ];
    const each = async <Result>(
      question: (service: Remote<ForecastService>, snapshot: Snapshot) => Promise<Result>,
    ): Promise<(Result | Declined)[]> => {
      const answers: (Result | Declined)[] = [];
      for (const [one] of groups)
        answers.push(await this.ask(await takeSnapshot(cluster, source, one), question));
      return answers;
    };
    if (drainAt === undefined)
      return {
        emptyAt: joinEmptyTimes(
          await each<number[] | Declined>((service, snapshot) =>
            service.emptyTimes(snapshot, stopping, budgetMs),
          ),
          from,
        ),
      };
    const at = Math.max(from, toSeconds(drainAt));
    return {
      atDrain: joinDrained(
        await each<(Drained | undefined)[] | Declined>((service, snapshot) =>
          service.drainedAt(snapshot, stopping, at, budgetMs),
        ),
        at,
      ),
    };
  }

  private basisOf({ queue, priority, rankedAt, waitingSince }: WorkRecord): string {
    return `${queue} ${priority} ${rankedAt} ${waitingSince}`;
  }

  private isDue(work: WorkRecord): boolean {
    const [made, queue] = [this.made.peek(work.uid), this.source.store.queue(work.queue)];
    if (!queue) return false;
    const isCurrent =
      made?.basis === this.basisOf(work) &&
      made.stops === plansRevision(this.cluster) &&
      made.pool === this.source.driver.admission?.poolOf(queue);
    return !isCurrent || this.cluster.clock.now() - made.at >= FRESH_MS;
  }

  private async forecastWanted(): Promise<void> {
    if (this.wanted.size === 0) return;
    await this.allowance.removeTokens(Math.min(this.spentMs, ALLOWANCE.bucketSize));
    const due = [...this.wanted.values()].filter((one) => this.isDue(one));
    this.wanted.clear();
    const startedAt = performance.now();
    await this.forecast([...due, ...this.soonDueBeside(due)], BUDGET_MS);
    this.spentMs = performance.now() - startedAt;
  }

  /** What others look at in the same pools. Otherwise each viewer would have the pool replayed at a time of their own. */
  private soonDueBeside(due: WorkRecord[]): WorkRecord[] {
    const { store } = this.source;
    const now = this.cluster.clock.now();
    const groups = new Set(this.grouped(due, (work) => store.queue(work.queue)).map(([{ key }]) => key));
    const taken = new Set(due.map(({ uid }) => uid));
    return [...this.made].flatMap(([uid, made]) => {
      const isWanted = now - made.at >= FRESH_MS / 3 && now - made.askedAt < FRESH_MS / 2;
      const work = isWanted && groups.has(made.group) && !taken.has(uid) ? store.work(uid) : undefined;
      return work?.state === 'pending' ? [work] : [];
    });
  }

  private grouped<Item>(items: Item[], queueOf: (item: Item) => QueueRecord | undefined): [Group, Item[]][] {
    const placed = items.flatMap((item) => {
      const queue = queueOf(item);
      return queue ? [{ item, group: groupOf(this.source, queue) }] : [];
    });
    return [...group(placed, (one) => one.group.key).values()].map((some) => [
      some[0]?.group as Group,
      some.map(({ item }) => item),
    ]);
  }

  private async forecast(all: WorkRecord[], budgetMs: number): Promise<KeptForecast[]> {
    const { cluster, source } = this;
    const groups = this.grouped(all, (work) => source.store.queue(work.queue));
    const kept: KeptForecast[] = [];
    for (const [one, members] of groups) {
      const bases = members.map((work) => this.basisOf(work));
      const stops = plansRevision(cluster);
      const taken = await takeSnapshot(cluster, source, one);
      const places = members
        .map(({ uid }) => taken.places.get(uid))
        .map((place) => (Number.isNaN(taken.work.since[place ?? -1]) ? place : undefined));
      const targets = places.filter((place) => place !== undefined);
      const waits = await this.ask(taken, (service, snapshot) =>
        service.waits(snapshot, targets, budgetMs / groups.length),
      );
      let next = 0;
      for (const [index, { uid, queue }] of members.entries()) {
        const wait =
          places[index] === undefined
            ? NOT_COMPETING
            : Array.isArray(waits)
              ? (waits[next++] as Wait | Declined)
              : waits;
        const forecast = this.describe(wait, queue, taken.now);
        this.made.set(uid, {
          forecast,
          at: cluster.clock.now(),
          askedAt: this.made.peek(uid)?.askedAt ?? -Infinity,
          group: one.key,
          basis: bases[index] ?? '',
          pool: one.pool,
          stops,
        });
        if ('declined' in forecast || 'declined' in wait) continue;
        const { evidence, blend } = wait.replayed ?? {};
        const [earliest, latest] = [toSeconds(forecast.earliest), toSeconds(forecast.latest)];
        const trial = evidence ? JSON.stringify({ evidence, blend }) : '';
        kept.push({
          uid,
          queue,
          granted_by: grantorOf(source, queue),
          made_at: taken.now,
          earliest,
          latest,
          trial,
        });
      }
    }
    return kept;
  }

  private describe(wait: Wait | Declined, queue: string, now: number): Forecast {
    if ('declined' in wait) return wait;
    const { waits, replayed } = wait;
    // Past waits begin once the queue is open again.
    const from = replayed ? now : toSeconds(reopensAt(this.cluster, this.source, queue, false));
    if (from === Infinity) return STOPPED;
    return {
      ...timeRangeOf(waits, from),
      method: replayed ? 'replay' : 'pastWaits',
      behind: replayed?.behind,
      madeAt: fromSeconds(now),
    };
  }

  private async ask<Result>(
    { places, ...taken }: Taken,
    question: (service: Remote<ForecastService>, snapshot: Snapshot) => Promise<Result>,
  ): Promise<Result | Declined> {
    try {
      if (!this.ledger.enabled) return NO_LEDGER;
      const snapshot = { ...taken, source: await this.ledger.keyOf(this.cluster, this.source) };
      // ./worker.ts adds it to the ledger's service.
      const forecastsOf = (service: unknown): Remote<ForecastService> =>
        (service as { forecasts: Remote<ForecastService> }).forecasts;
      return await this.ledger.read((service) => question(forecastsOf(service), snapshot), {
        catchUp: false,
        timeoutMs: TIMEOUT_MS,
      });
    } catch (error) {
      const { code, message } = toProblem(error);
      return code === 'ledgerOff' ? NO_LEDGER : decline('unavailable', message);
    }
  }
}
