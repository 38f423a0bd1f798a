// How long a job will run: like its submitter's recent jobs, the more so the more they resemble it.

import { bisectRight } from 'd3-array';
import { DAY, type History, type PastJob, type Traits } from './history';

const OWN_JOBS = 60;
const POOL_JOBS = 400;
/** By how many newer jobs the submitter has. */
const RECENCY = Array.from({ length: OWN_JOBS }, (_, newer) => 0.98 ** newer / (newer + 1) ** 0.6);
const WEIGHTS = { sameLimit: 3, sameSize: 5, sameSeries: 8, pool: 1.5, stillRunning: 0.3 };

/** People start short jobs by day and long ones before they leave, so those of the same time of day count more. */
function sameHourWeight(past: number, submitted: number | undefined): number {
  if (submitted === undefined) return 1;
  return Math.exp(0.7 * (Math.cos(((past - submitted) / DAY) * 2 * Math.PI) - 0.5));
}

/** Gives the run time below which a share of the chances lies. */
export type Distribution = (share: number) => number;

/** For a job that has outlasted all that it can be compared with: it is as likely to double its age as not. */
function beyond(age: number, limit: number | undefined, share: number): number {
  const run = Math.max(age, 1) / (1 - share * 0.99);
  return limit === undefined ? run : age + Math.max(0, limit - age) * share;
}

export class RunTimes {
  private readonly runs: Float64Array;
  /** Run times as shares of their limits. */
  private readonly shares: Float64Array;

  constructor(
    private readonly history: History,
    private readonly now: number,
  ) {
    const recent = history.finished.slice(-POOL_JOBS);
    const runOf = ({ started = 0, finished = 0 }: PastJob): number => finished - started;
    this.runs = Float64Array.from(recent.map(runOf)).sort();
    this.shares = Float64Array.from(
      recent.flatMap((job) => (job.limitSeconds ? runOf(job) / job.limitSeconds : [])),
    ).sort();
  }

  /** Given that it has run for `age` seconds. */
  of(job: Traits, age: number): Distribution {
    const { limitSeconds: limit } = job;
    if (job.service) return () => limit ?? Infinity;
    const like = this.likeItsOwn(job, age);
    const [pool, scale] = limit && this.shares.length > 0 ? [this.shares, limit] : [this.runs, 1];
    const first = age > 0 ? bisectRight(pool, age / scale) : 0;
    const longer = pool.length - first;
    const own = like.upTo.at(-1) ?? 0;
    const total = own + (WEIGHTS.pool * (longer + 1)) / (pool.length + 1);
    return (share) => {
      const point = share * total;
      if (point < own) return like.runs[bisectRight(like.upTo, point)] as number;
      const rest = (point - own) / (total - own);
      const index = first + Math.floor(rest * (longer + (age > 0 ? 1 : 0)));
      const run =
        index < pool.length ? (pool[index] as number) * scale : beyond(age, limit, (rest * (longer + 1)) % 1);
      return Math.max(age, Math.min(run, limit ?? Infinity));
    };
  }

  private likeItsOwn(job: Traits, age: number): { runs: number[]; upTo: number[] } {
    const { limitSeconds: limit, size, series, submitted } = job;
    const starts = this.history.startsOf(job.submitter);
    const [runs, upTo] = [[] as number[], [] as number[]];
    let [total, newer] = [0, 0];
    for (let index = starts.length - 1; index >= Math.max(0, starts.length - OWN_JOBS); index--) {
      const past = starts[index] as PastJob;
      const { started = 0, finished, limitSeconds: its } = past;
      if (past === job) continue;
      // Leaving out those that still run would favour short jobs.
      const ran = (finished ?? this.now) - started;
      const whole = finished === undefined ? Math.min(beyond(ran, its, 0.5), its ?? Infinity) : ran;
      const run = Math.min(limit && its ? (whole * limit) / its : whole, limit ?? Infinity);
      const weight =
        (RECENCY[newer++] as number) *
        (finished === undefined ? WEIGHTS.stillRunning : 1) *
        (limit && its === limit ? WEIGHTS.sameLimit : 1) *
        (past.size === size ? WEIGHTS.sameSize : 1) *
        sameHourWeight(past.submitted, submitted) *
        (series && past.series === series ? WEIGHTS.sameSeries : 1);
      if (run <= age && age > 0) continue;
      runs.push(run);
      upTo.push((total += weight));
    }
    return { runs, upTo };
  }
}
