// What becomes of the work of queues that are to be stopped. Each function gives one value for each replay.

import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { type Effort, Futures, type Observer, type Present } from './futures';
import type { Traits } from './history';

export interface Stopping {
  /** The ids of the queues that their work is submitted to. */
  queues: string[];
  from: number;
  /** Whether the work that waits at `from` still starts. */
  backlogRuns: boolean;
}

export interface Drained {
  workloads: number;
  lostHours: Amounts;
}

/** Follows the stopped queues' jobs through one future. */
class OwnJobs implements Omit<Observer, 'isDone'> {
  readonly unfinished = new Map<number, Traits>();
  readonly runningSince = new Map<number, number>();
  lastEnd = 0;
  private count: number;

  constructor(
    { jobs }: Present,
    private readonly queues: ReadonlySet<string>,
    private readonly from: number,
  ) {
    this.count = jobs.length;
    for (const [job, { traits, run }] of jobs.entries()) {
      if (!queues.has(traits.queue)) continue;
      this.unfinished.set(job, traits);
      if (run) this.runningSince.set(job, run.since);
    }
  }

  readonly accepts = (job: Traits, at: number): boolean => {
    if (this.queues.has(job.queue) && at >= this.from) return false;
    if (this.queues.has(job.queue)) this.unfinished.set(this.count, job);
    this.count++;
    return true;
  };

  readonly started = (job: number, at: number): void => {
    if (this.unfinished.has(job)) this.runningSince.set(job, at);
  };

  readonly evicted = (job: number, at: number): void => {
    if (this.runningSince.delete(job)) this.lastEnd = at;
  };

  readonly ended = (job: number, at: number): void => {
    this.evicted(job, at);
    this.unfinished.delete(job);
  };
}

function playAll<Result>(
  present: Present,
  stopping: Stopping,
  effort: Effort,
  play: (futures: Futures, own: OwnJobs) => Result,
): Result[] {
  const { from, backlogRuns } = stopping;
  const queues = new Set(stopping.queues);
  // From then on, this stop takes the place of any that were planned.
  const planned = present.stops.filter(({ at, queue }) => backlogRuns || at < from || !queues.has(queue));
  const holds = backlogRuns ? [] : [...queues].map((queue) => ({ at: from, queue, stop: 'hold' as const }));
  const futures = new Futures({ ...present, stops: [...planned, ...holds].sort((a, b) => a.at - b.at) });
  const results: Result[] = [];
  while (futures.allows(effort)) results.push(play(futures, new OwnJobs(present, queues, from)));
  return results;
}

/** When their last work has ended. Infinity for never, and NaN where the replay was cut off. */
export function emptyTimes(present: Present, stopping: Stopping, effort: Effort): number[] {
  return playAll(present, stopping, effort, (futures, own) => {
    const left = stopping.backlogRuns ? own.unfinished : own.runningSince;
    const reached = futures.play({ ...own, isDone: (at) => at >= stopping.from && left.size === 0 }, effort);
    if (left.size === 0 && reached >= stopping.from) return Math.max(stopping.from, own.lastEnd);
    const neverEnds = [...left.keys()].some((job) => own.unfinished.get(job)?.service);
    return neverEnds || reached === Infinity ? Infinity : NaN;
  });
}

/** What still runs at `drainAt`. Undefined where the replay was cut off. */
export function drainedAt(
  present: Present,
  stopping: Stopping,
  drainAt: number,
  effort: Effort,
): (Drained | undefined)[] {
  return playAll(present, stopping, effort, (futures, own) => {
    if (futures.play({ ...own, until: drainAt, isDone: () => false }, effort) < drainAt) return undefined;
    const lostHours: Amounts = {};
    for (const [job, since] of own.runningSince)
      addAmounts(lostHours, own.unfinished.get(job)?.requests ?? {}, (drainAt - since) / 3600);
    return { workloads: own.runningSince.size, lostHours };
  });
}
