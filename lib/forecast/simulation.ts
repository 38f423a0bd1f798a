import { remembered } from '@/lib/model/common/intern';
import type { Booked } from '@/lib/model/records';
import type { AdmissionModel, Request, Shape } from './admission';
import type { Trial } from './calibration';
import { forecastWaits } from './forecast';
import { type PresentJob, REPLAYS } from './futures';
import { History, type PastJob, sizeOf } from './history';
import { Replay } from './replay';

/** A job of a trace. Times are seconds since 1970. */
export interface TraceJob extends Request {
  name: string;
  user?: string | undefined;
  submitted: number;
  runSeconds: number;
  limitSeconds?: number | undefined;
}

export interface SimulatedJob {
  /** Its first admission. Undefined if it never starts, and `neverStarts` then says why. */
  started: number | undefined;
  finished: number | undefined;
  neverStarts?: string | undefined;
  grantedBy: string | undefined;
  /** Each run but the last ended in a preemption, and the next began again from the start. */
  runs: { since: number; until: number; booked: Booked }[];
  /** The 10th, 50th and 90th percentile of its wait, as forecast on its arrival. Undefined where that declined. */
  forecast?: [number, number, number] | undefined;
}

export interface SimulationOptions {
  forecasts?: boolean | undefined;
  /** Called after each arrival, with how many there have been. */
  progress?: ((arrived: number) => void) | undefined;
}

const EFFORT = { replays: REPLAYS, maxSteps: 3000 };

/** What the console would know of a pool at each moment. */
class Forecaster {
  readonly history = new History();
  readonly jobs = new Map<number, PresentJob>();
  private readonly trials: Trial[] = [];
  private readonly awaited = new Map<number, Trial>();

  constructor(private readonly model: AdmissionModel) {}

  forecast(job: number, now: number): SimulatedJob['forecast'] {
    const { model, history } = this;
    const own = this.jobs.get(job);
    if (!own || own.run) return [0, 0, 0];
    const jobs = [...this.jobs.values()];
    const [wait] = forecastWaits(
      { model, history, now, jobs, stops: [] },
      [jobs.indexOf(own)],
      this.trials,
      EFFORT,
    );
    if (!wait || 'declined' in wait) return undefined;
    if (wait.replayed) {
      const trial = { ...wait.replayed, madeAt: now, startedAt: undefined };
      this.awaited.set(job, trial);
      this.trials.push(trial);
    }
    return wait.waits.map(Math.round) as SimulatedJob['forecast'];
  }

  started(job: number, at: number, booked: Booked): void {
    const [present, trial] = [this.jobs.get(job) as PresentJob, this.awaited.get(job)];
    this.history.start(present.traits as PastJob, at);
    present.run = { since: at, booked };
    if (trial) trial.startedAt = at;
    this.awaited.delete(job);
  }
}

function pastJobOf(job: TraceJob, shape: Shape): PastJob {
  const { queue, user, requests, limitSeconds, submitted } = job;
  const [grantedBy, submitter] = [shape.grantedBy ?? queue, user || queue];
  return {
    queue,
    grantedBy,
    submitter,
    requests,
    series: undefined,
    size: sizeOf(requests),
    limitSeconds,
    service: false,
    shape,
    submitted,
    started: undefined,
    finished: undefined,
  };
}

/** Results are in the order of `jobs`. Of jobs submitted in the same second, the earlier in the list comes first. */
export function simulate(
  model: AdmissionModel,
  jobs: readonly TraceJob[],
  options: SimulationOptions = {},
): SimulatedJob[] {
  const results = jobs.map((): SimulatedJob => ({
    started: undefined,
    finished: undefined,
    grantedBy: undefined,
    runs: [],
  }));
  const order = [...jobs.keys()].sort(
    (a, b) => (jobs[a] as TraceJob).submitted - (jobs[b] as TraceJob).submitted,
  );
  const jobAt = (id: number): TraceJob => jobs[order[id] as number] as TraceJob;
  const resultAt = (id: number): SimulatedJob => results[order[id] as number] as SimulatedJob;
  const pools = new Map<string, Forecaster>();
  const forecasters: (Forecaster | undefined)[] = [];
  const admitted: number[] = [];
  const endRun = (id: number): void => {
    const run = resultAt(id).runs.at(-1);
    if (run?.until === Infinity) run.until = replay.now;
  };
  const replay: Replay = new Replay(model, -Infinity, {
    runSeconds: (id) => Math.min(jobAt(id).runSeconds, jobAt(id).limitSeconds ?? Infinity),
    started: (id) => admitted.push(id),
    evicted(id) {
      endRun(id);
      const present = forecasters[id]?.jobs.get(id);
      if (present) present.run = undefined;
    },
    ended(id) {
      endRun(id);
      resultAt(id).finished = replay.now;
      const forecaster = forecasters[id];
      forecaster?.history.finish(forecaster.jobs.get(id)?.traits as PastJob, replay.now);
      forecaster?.jobs.delete(id);
    },
  });
  const settle = (): void => {
    replay.settle();
    for (const id of new Set(admitted.splice(0))) {
      // One that was preempted in the same moment never ran.
      const booked = replay.state.assignmentOf(id)?.booked;
      if (!booked) continue;
      resultAt(id).started ??= replay.now;
      resultAt(id).runs.push({ since: replay.now, until: Infinity, booked });
      forecasters[id]?.started(id, replay.now, booked);
    }
  };
  const playUntil = (time: number): void => {
    while (replay.next <= time && replay.next < Infinity) {
      replay.moveTo(replay.next);
      settle();
    }
  };

  for (const id of order.keys()) {
    const [job, result] = [jobAt(id), resultAt(id)];
    const shape = model.shapeOf(job);
    playUntil(job.submitted);
    replay.moveTo(job.submitted);
    replay.submit(id, shape, job.submitted);
    result.grantedBy = shape.grantedBy;
    result.neverStarts = shape.neverFits;
    const forecaster = options.forecasts
      ? remembered(pools, shape.pool ?? '', () => new Forecaster(model))
      : undefined;
    if ((forecasters[id] = forecaster)) {
      const past = pastJobOf(job, shape);
      forecaster?.history.arrive(past);
      forecaster?.jobs.set(id, { traits: past, shape, rankedAt: job.submitted });
    }
    settle();
    if (!shape.neverFits) result.forecast = forecaster?.forecast(id, replay.now);
    options.progress?.(id + 1);
  }
  playUntil(Infinity);
  for (const result of results)
    if (result.started === undefined)
      result.neverStarts ??= 'Its queue is stopped, or a job that never fits is ahead of it.';
  return results;
}
