// Many replays of one present, each with run times and later arrivals of its own.

import { randomLcg } from 'd3-random';
import { remembered } from '@/lib/model/common/intern';
import type { Booked } from '@/lib/model/records';
import type { AdmissionModel, Shape } from './admission';
import { Arrivals } from './arrivals';
import type { History, PastJob, Traits } from './history';
import { Replay, type StopChange } from './replay';
import { type Distribution, RunTimes } from './run-times';

export interface PresentJob {
  traits: Traits;
  shape: Shape;
  rankedAt: number;
  /** While it holds quota. */
  run?: { since: number; booked: Booked } | undefined;
  /** It is backing off until then. */
  notBefore?: number | undefined;
}

export interface Present {
  model: AdmissionModel;
  history: History;
  now: number;
  jobs: readonly PresentJob[];
  /** In the order of time. */
  stops: readonly StopChange[];
}

export interface Effort {
  replays: number;
  /** For each replay. */
  maxSteps: number;
  /** For all of them. At least MIN_REPLAYS are made. */
  isSpent?(): boolean;
  /** Cuts off even those. Fair sharing among many queues can take minutes to replay. */
  isOverrun?(): boolean;
}

export const REPLAYS = 160;
const MIN_REPLAYS = 5;
/** The same present gives the same forecast, so one that is made again does not jump. */
const SEED = 17;

/** Watches one future. The present jobs are numbered by their place in `Present.jobs`, and later arrivals go on from there. */
export interface Observer {
  /** Whether a later arrival is taken, as the next number. By default all are. */
  accepts?(job: Traits, at: number): boolean;
  /** What it asks about is settled. */
  isDone(at: number): boolean;
  /** The replay does not go on to this time. */
  until?: number;
  started?(job: number, at: number): void;
  evicted?(job: number, at: number): void;
  ended?(job: number, at: number): void;
}

/** Steps that irrational strides take through the chances cover them more evenly than random ones do. */
const STRIDES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37].map((prime) => Math.sqrt(prime) % 1);

export class Futures {
  private readonly runTimes: RunTimes;
  private readonly arrivals: Arrivals;
  private readonly distributions = new Map<Traits, Distribution>();
  private readonly random: () => number;
  private readonly offsets: Float64Array;
  private readonly delayed: number[];
  /** One submitter's waiting jobs of one size often run equally long, so most replays draw for them together. */
  private readonly firstAlike: number[];
  private made = 0;

  constructor(private readonly present: Present) {
    const { history, now, jobs } = present;
    this.runTimes = new RunTimes(history, now);
    this.arrivals = new Arrivals(history.arrivals, now);
    this.random = randomLcg(SEED);
    this.offsets = new Float64Array(jobs.length + 1).map(this.random);
    const firsts = new Map<string, number>();
    this.firstAlike = jobs.map(({ traits, run }, job) =>
      run ? job : remembered(firsts, `${traits.size} ${traits.submitter}`, () => job),
    );
    this.delayed = [...jobs.keys()]
      .filter((job) => this.dueAt(job) > now)
      .sort((a, b) => this.dueAt(b) - this.dueAt(a));
  }

  allows({ replays, isSpent }: Effort): boolean {
    return this.made < replays && (this.made < MIN_REPLAYS || !isSpent?.());
  }

  /**
   * Plays the next future, for at most `maxSteps` events. Gives the time that it reached, which is Infinity if nothing
   * more would ever happen.
   */
  play(observer: Observer, { maxSteps, isOverrun }: Effort): number {
    const { model, now, jobs, stops } = this.present;
    const round = this.made++;
    if (isOverrun?.()) return now;
    const shareOf = (job: number): number =>
      ((this.offsets[job] as number) + round * (STRIDES[job % STRIDES.length] as number)) % 1;
    const later: PastJob[] = [];
    const runSeconds = (job: number): number => {
      const present = jobs[job];
      return present
        ? this.runOf(
            present.traits,
            present.run?.since,
            shareOf(round % 3 > 0 ? (this.firstAlike[job] as number) : job),
          )
        : this.runOfCopy(later[job - jobs.length] as PastJob);
    };
    const replay: Replay = new Replay(
      model,
      now,
      {
        runSeconds,
        started: (job) => observer.started?.(job, replay.now),
        evicted: (job) => observer.evicted?.(job, replay.now),
        ended: (job) => observer.ended?.(job, replay.now),
      },
      stops,
    );
    for (let job = 0; job < jobs.length; job++) {
      const { shape, rankedAt, run, notBefore = now } = jobs[job] as PresentJob;
      if (run)
        replay.restore(
          job,
          shape,
          rankedAt,
          run.since,
          run.booked,
          Math.max(now + 1, run.since + runSeconds(job)),
        );
      else if (notBefore <= now) replay.submit(job, shape, rankedAt);
    }
    const [stretch, delayed] = [this.arrivals.stretch(shareOf(jobs.length)), [...this.delayed]];
    for (let [time, steps] = [now, 0]; time < (observer.until ?? Infinity); steps++) {
      replay.moveTo(time);
      while (delayed.length > 0 && this.dueAt(delayed.at(-1)) <= time) {
        const job = delayed.pop() as number;
        const { shape, rankedAt } = jobs[job] as PresentJob;
        replay.submit(job, shape, rankedAt);
      }
      for (; steps > 0 && stretch.next <= time; steps++) {
        const job = stretch.take();
        if (job.shape && !job.service && (observer.accepts?.(job, time) ?? true))
          replay.submit(jobs.length + later.push(job) - 1, job.shape, time);
      }
      replay.settle();
      if (observer.isDone(time) || steps >= maxSteps || isOverrun?.()) return time;
      const own = Math.min(replay.next, delayed.length > 0 ? this.dueAt(delayed.at(-1)) : Infinity);
      // Arrivals free no quota, so once all that is left never ends, nothing more can start.
      if (own === Infinity && observer.until === undefined) return Infinity;
      time = Math.min(own, stretch.next);
    }
    return observer.until ?? Infinity;
  }

  private dueAt(job: number | undefined): number {
    return this.present.jobs[job ?? -1]?.notBefore ?? 0;
  }

  private runOf(traits: Traits, since: number | undefined, share: number): number {
    const age = since === undefined ? 0 : this.present.now - since;
    return remembered(this.distributions, traits, () => this.runTimes.of(traits, age))(share);
  }

  private runOfCopy(job: PastJob): number {
    return job.finished === undefined
      ? this.runOf(job, job.started, this.random())
      : job.finished - (job.started ?? 0);
  }
}
