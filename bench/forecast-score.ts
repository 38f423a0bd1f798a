// The score shares no code with the forecasts that it judges.

export interface ScoredJob {
  size: number;
  submitted: number;
  started: number;
  forecast: number[] | undefined;
}

export interface Score {
  jobs: number;
  /** Scored as the worse of the two baselines. */
  declined: number;
  loss: number;
  recent: number;
  bySize: number;
  coverage: number;
}

const LEVELS = [0.1, 0.5, 0.9];
const WARM_UP = 20;

const waitOf = ({ started, submitted }: ScoredJob): number => started - submitted;
const classOf = ({ size }: ScoredJob): number => Math.floor(Math.log2(size) / 2);

function percentiles(jobs: ScoredJob[]): number[] {
  const waits = Float64Array.from(jobs.map(waitOf)).sort();
  return LEVELS.map((level) => {
    const place = level * (waits.length - 1);
    const [low = 0, high = 0] = [waits[Math.floor(place)], waits[Math.ceil(place)]];
    return low + (high - low) * (place % 1);
  });
}

function pinball(forecast: number[], wait: number): number {
  const errors = forecast.map((seconds) => Math.log(wait + 60) - Math.log(seconds + 60));
  return (
    LEVELS.reduce(
      (sum, level, index) =>
        sum + Math.max(...[level, level - 1].map((slope) => slope * (errors[index] ?? 0))),
      0,
    ) / LEVELS.length
  );
}

/** `all` is in the order of arrival. Each baseline knows only the waits that had ended by then. */
export function scoreOf(all: ScoredJob[]): Score {
  const waited = all.filter((job) => waitOf(job) > 0);
  const byEnd = waited.toSorted((a, b) => a.started - b.started);
  const score = { jobs: waited.length - WARM_UP, declined: 0, loss: 0, recent: 0, bySize: 0, coverage: 0 };
  let ended = 0;
  for (const job of waited.slice(WARM_UP)) {
    while ((byEnd[ended]?.started ?? Infinity) <= job.submitted) ended++;
    const known = byEnd.slice(Math.max(0, ended - 1500), ended);
    const alike = known.filter((other) => classOf(other) === classOf(job));
    const recent = pinball(percentiles(known.slice(-200)), waitOf(job));
    const bySize = alike.length < 10 ? recent : pinball(percentiles(alike.slice(-100)), waitOf(job));
    const [earliest = Infinity, , latest = 0] = job.forecast ?? [];
    score.recent += recent / score.jobs;
    score.bySize += bySize / score.jobs;
    score.loss += (job.forecast ? pinball(job.forecast, waitOf(job)) : Math.max(recent, bySize)) / score.jobs;
    if (!job.forecast) score.declined++;
    if (earliest <= waitOf(job) && waitOf(job) <= latest) score.coverage += 1 / score.jobs;
  }
  return score;
}
