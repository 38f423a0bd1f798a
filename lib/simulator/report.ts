// A replay of a file of jobs, and its sums.

import { extent, max, mean, quantileSorted } from 'd3-array';
import { type SimulatedJob, simulate, type SimulationOptions } from '@/lib/forecast/simulation';
import { remembered } from '@/lib/model/common/intern';
import { compareNames } from '@/lib/model/common/words';
import { byScarcity } from '@/lib/model/queues/quota';
import type { ListedJob } from './jobs-file';
import type { Queues } from './queues-file';

export interface JobReport {
  name: string;
  line: number;
  namespace: string;
  queue: string;
  /** The id of the queue that grants its quota. */
  grantedBy: string | null;
  submitted: string;
  /** Its first admission. */
  started: string | null;
  finished: string | null;
  waitSeconds: number | null;
  preemptions: number;
  neverStarts?: string | undefined;
  /** With forecasts: its wait in seconds as forecast on its arrival, or null where that declined. */
  forecast?: { p10: number; p50: number; p90: number } | null | undefined;
}

export interface ResourceReport {
  resource: string;
  quota: number;
  /** The amount held, in base units, times the hours. */
  hours: number;
  /** The part of that in runs that were preempted. */
  lostHours: number;
  /** `hours` as a share of the queue's own quota over the whole replay. Null without quota. */
  utilisation: number | null;
}

export interface QueueReport {
  /** The id of a queue that grants quota. */
  queue: string;
  jobs: number;
  neverStart: number;
  preemptions: number;
  waitSeconds: Record<'mean' | 'p50' | 'p90' | 'max', number | null>;
  resources: ResourceReport[];
}

export interface Report {
  /** The first arrival, and the last arrival or end. */
  from: string;
  to: string;
  queues: QueueReport[];
  /** With forecasts: how many jobs waited and had one, and how many of those started within its range. */
  forecasts?: { scored: number; withinRange: number } | undefined;
  jobs: JobReport[];
}

const HOUR = 3600;

function leftOut({ recorded, namespace, queue }: ListedJob): SimulatedJob {
  const neverStarts =
    recorded === 'none'
      ? 'It never ran, so its run time is not known. Fill in run_seconds to replay it.'
      : `There is no queue ${namespace}/${queue} in --queues.`;
  return { started: undefined, finished: undefined, grantedBy: undefined, runs: [], neverStarts };
}

const timeOf = (seconds: number): string => new Date(seconds * 1000).toISOString().replace('.000Z', 'Z');
const preemptionsOf = ({ runs, finished }: SimulatedJob): number =>
  runs.length - Number(finished !== undefined);

function describeJob(job: ListedJob, result: SimulatedJob, forecasts: boolean): JobReport {
  const { name, line, namespace, queue, submitted } = job;
  const { started, finished, neverStarts, grantedBy = null } = result;
  const [p10 = 0, p50 = 0, p90 = 0] = result.forecast?.map(Math.round) ?? [];
  return {
    ...{ name, line, namespace, queue, grantedBy },
    submitted: timeOf(submitted),
    started: started === undefined ? null : timeOf(started),
    finished: finished === undefined ? null : timeOf(finished),
    waitSeconds: started === undefined ? null : started - submitted,
    preemptions: preemptionsOf(result),
    neverStarts,
    forecast: forecasts ? (result.forecast ? { p10, p50, p90 } : null) : undefined,
  };
}

function sumUp(
  queue: string,
  members: [JobReport, SimulatedJob][],
  queues: Queues,
  span: number,
): QueueReport {
  const waits = members.flatMap(([{ waitSeconds }]) => waitSeconds ?? []).sort((a, b) => a - b);
  const held = new Map<string, { all: number; lost: number }>();
  const heldOf = (resource: string) => remembered(held, resource, () => ({ all: 0, lost: 0 }));
  for (const resource of queues.resources) if (queues.model.quotaOf(queue, resource) > 0) heldOf(resource);
  for (const [{ preemptions }, { runs }] of members)
    for (const [index, { since, until, booked }] of runs.entries())
      for (const [resource, amount] of booked.flatMap(([, amounts]) => Object.entries(amounts))) {
        heldOf(resource).all += amount * (until - since);
        if (index < preemptions) heldOf(resource).lost += amount * (until - since);
      }
  const rounded = (value: number | undefined): number | null =>
    value === undefined ? null : Math.round(value);
  return {
    queue,
    jobs: members.length,
    neverStart: members.length - waits.length,
    preemptions: members.reduce((sum, [{ preemptions }]) => sum + preemptions, 0),
    waitSeconds: {
      mean: rounded(mean(waits)),
      p50: rounded(quantileSorted(waits, 0.5)),
      p90: rounded(quantileSorted(waits, 0.9)),
      max: waits.at(-1) ?? null,
    },
    resources: [...held]
      .sort(([a], [b]) => byScarcity(a, b))
      .map(([resource, { all, lost }]) => {
        const quota = queues.model.quotaOf(queue, resource);
        const utilisation = quota * span > 0 ? all / (quota * span) : null;
        return { resource, quota, hours: all / HOUR, lostHours: lost / HOUR, utilisation };
      }),
  };
}

function scoreOf(jobs: JobReport[]): Report['forecasts'] {
  const hits = jobs.flatMap(({ waitSeconds: wait, forecast }) =>
    wait && forecast ? forecast.p10 <= wait && wait <= forecast.p90 : [],
  );
  return { scored: hits.length, withinRange: hits.filter(Boolean).length };
}

/** `progress` is told the share of the jobs that has arrived. */
export function replay(
  queues: Queues,
  listed: ListedJob[],
  {
    forecasts = false,
    progress,
  }: Pick<SimulationOptions, 'forecasts'> & { progress?: (share: number) => void } = {},
): Report {
  const traced = listed.map((job) => {
    const queue = queues.queueOf(job.namespace, job.queue);
    return queue && job.recorded !== 'none' ? { ...job, queue } : undefined;
  });
  const known = traced.filter((job) => job !== undefined);
  const simulated = simulate(queues.model, known, {
    forecasts,
    progress: (arrived) => progress?.(arrived / known.length),
  });
  let next = 0;
  const results = listed.map((job, index) =>
    traced[index] ? (simulated[next++] as SimulatedJob) : leftOut(job),
  );
  const jobs = listed.map((job, index) => describeJob(job, results[index] as SimulatedJob, forecasts));
  const byQueue = new Map(queues.grantors.map(({ id }): [string, [JobReport, SimulatedJob][]] => [id, []]));
  for (const [index, result] of results.entries())
    if (result.grantedBy)
      remembered(byQueue, result.grantedBy, () => []).push([jobs[index] as JobReport, result]);
  const [from = 0, last = 0] = extent(known.length > 0 ? known : listed, ({ submitted }) => submitted);
  const to = Math.max(last, max(simulated, ({ runs }) => runs.at(-1)?.until) ?? 0);
  return {
    from: timeOf(from),
    to: timeOf(to),
    queues: [...byQueue]
      .sort(([a], [b]) => compareNames(a, b))
      .map(([queue, members]) => sumUp(queue, members, queues, to - from)),
    forecasts: forecasts ? scoreOf(jobs) : undefined,
    jobs,
  };
}
