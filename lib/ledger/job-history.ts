// The rules by which observations of a workload become its periods, evictions and timeline. A job's periods in one
// flavor never overlap, whatever is observed, and observing the same thing again changes nothing.

import { addAmounts, type Amounts } from '@/lib/model/common/quantity';
import { isUnfinished, type WorkState } from '@/lib/model/vocabulary';
import type { Milestone } from '@/lib/model/workloads/workload-detail';
import type { Account, JobDetails, Observation } from './entries';

/** A time in which a workload held the same amounts of one flavor. */
export interface Period {
  account: Account;
  amounts: Amounts;
  /** When the run began of which this is a part. */
  runSince: number;
  since: number;
  until: number | undefined;
  /** The wait that ended at `since`, where there was one and its start is known. */
  wait: number | undefined;
  /** One of its ends fell in a gap. */
  estimated: boolean;
}

export interface PastEviction {
  at: number;
  account: Account;
  reason: string;
  preemption: NonNullable<Observation['eviction']>['preemption'];
  /** Amount times seconds. Undefined when the run was not seen. */
  lost: Amounts | undefined;
  estimated: boolean;
}

export type Step = [kind: Milestone['kind'], at: number, reason?: string];

export interface JobHistory {
  account: Account;
  details: JobDetails;
  state: WorkState;
  createdAt: number;
  finishedAt: number | undefined;
  deletedAt: number | undefined;
  timeline: Step[];
  periods: Period[];
  /** Only those that are new or changed. `timeline` tells of the others. */
  evictions: PastEviction[];
}

export interface Moment {
  at: number;
  /** When the workload was not being watched before `at`: since when. */
  unseenSince?: number | undefined;
}

/** How long after an eviction of some pods the rest may follow, as when the job restarts. */
const EVICTION_SECONDS = 60;

const openPeriods = (job: JobHistory): Period[] => job.periods.filter(({ until }) => until === undefined);
const releasedAt = (job: JobHistory): number =>
  job.periods.reduce((latest, { until = 0 }) => Math.max(latest, until), 0);
const lastStep = (job: JobHistory, ...kinds: Step[0][]): number | undefined =>
  job.timeline.findLast(([kind]) => kinds.includes(kind))?.[1];

const isSuspended = (job: JobHistory): boolean =>
  job.timeline.findLast(([kind]) => kind === 'suspended' || kind === 'requeued')?.[0] === 'suspended';

function note(job: JobHistory, ...step: Step): void {
  if (job.timeline.some(([kind, at]) => kind === step[0] && at === step[1])) return;
  const place = job.timeline.findLastIndex(([, at]) => at <= step[1]) + 1;
  job.timeline.splice(place, 0, step[2] ? step : [step[0], step[1]]);
}

/** Without the cluster's own time, it ends when it was last known to go on. */
function close(
  job: JobHistory,
  time: number | undefined,
  { at, unseenSince }: Moment,
  latest = Infinity,
): void {
  for (const period of openPeriods(job)) {
    period.until = Math.max(period.since, Math.min(time ?? unseenSince ?? at, latest));
    period.estimated ||= time === undefined && unseenSince !== undefined;
  }
}

function open(
  job: JobHistory,
  seen: Observation,
  start: Omit<Period, 'account' | 'amounts' | 'until'>,
): void {
  for (const [flavor, amounts] of seen.booked ?? [])
    job.periods.push({ ...start, account: { ...seen.account, flavor }, amounts, until: undefined });
}

function beginRun(job: JobHistory, seen: Observation, moment: Moment): void {
  const late = moment.unseenSince !== undefined;
  const before = job.periods.at(-1);
  // Pods that are replaced leave the time of the job's phase as it was, which is before they were lost.
  const restart = before && (seen.since ?? 0) < releasedAt(job) ? (seen.changedAt ?? moment.at) : undefined;
  const resumes = before !== undefined && !seen.sinceMoves && (seen.since ?? Infinity) < releasedAt(job);
  const since = Math.max(resumes ? 0 : (restart ?? seen.since ?? moment.at), releasedAt(job));
  const unseenRun = seen.eviction !== undefined && seen.eviction.at === undefined && (late || !before);
  const waitingSince = Math.max(job.createdAt, releasedAt(job), lastStep(job, 'requeued', 'evicted') ?? 0);
  const estimated = late && (seen.since === undefined || Boolean(seen.sinceMoves));
  const wait = resumes || unseenRun || estimated ? undefined : Math.max(0, since - waitingSince);
  open(job, seen, { runSince: resumes ? before.runSince : since, since, wait, estimated });
  if (!resumes) note(job, seen.sinceMoves ? 'running' : 'reserved', since);
}

function holdsTheSame(periods: Period[], { booked = [] }: Observation): boolean {
  const held = periods.map(({ account, amounts }) => [account.flavor, amounts]);
  return JSON.stringify(held) === JSON.stringify(booked);
}

function followRun(job: JobHistory, seen: Observation, moment: Moment): void {
  const periods = openPeriods(job);
  const [current] = periods;
  const runSince = job.periods.at(-1)?.runSince ?? -Infinity;
  const isLaterRun = seen.since !== undefined && seen.since > runSince && !(seen.sinceMoves && current);
  if (current && !isLaterRun) {
    const until = seen.until !== undefined && seen.until >= current.runSince ? seen.until : undefined;
    if (!seen.holding) return close(job, until, moment);
    if (holdsTheSame(periods, seen)) return;
    close(job, seen.changedAt ?? moment.at, moment);
    const estimated = moment.unseenSince !== undefined;
    return open(job, seen, { runSince, since: releasedAt(job), wait: undefined, estimated });
  }
  close(job, undefined, moment, seen.since);
  // A run that began and ended unseen is recovered from what the object still tells.
  const missed = isLaterRun && (seen.since ?? 0) >= releasedAt(job) && (seen.until ?? 0) > releasedAt(job);
  if (seen.holding || missed) beginRun(job, seen, moment);
  if (!seen.holding) close(job, seen.until, moment);
}

function heldAt(periods: Period[], time: number): Amounts {
  const held = periods.filter(({ since, until = Infinity }) => since <= time && time < until);
  return held.reduce((total, { amounts }) => addAmounts(total, amounts), {});
}

/** What it held when it was evicted and did not keep, times the length of the run until then. */
function lostBy(job: JobHistory, at: number, partial: boolean): Amounts | undefined {
  const reach = partial ? EVICTION_SECONDS : 0;
  const last = job.periods.findLast(({ since, runSince }) => since < at || (since === at && runSince === at));
  if (!last || ((last.until ?? Infinity) < at - reach && !last.estimated)) return undefined;
  const run = job.periods.filter(({ runSince }) => runSince === last.runSince);
  const before = run
    .filter(({ since }) => since === last.since)
    .reduce<Amounts>((total, { amounts }) => addAmounts(total, amounts), {});
  const end = job.state === 'succeeded' ? releasedAt(job) - 1 : Infinity;
  const kept = partial ? heldAt(run, Math.min(at + reach, end)) : {};
  const seconds = Math.min(at, run.at(-1)?.until ?? at) - last.runSince;
  return Object.fromEntries(
    Object.entries(before).map(([name, amount]) => [name, Math.max(0, amount - (kept[name] ?? 0)) * seconds]),
  );
}

function followEviction(job: JobHistory, { eviction, since }: Observation, { at: now }: Moment): void {
  if (!eviction) return;
  const { reason, preemption, partial = false } = eviction;
  const known = lastStep(job, 'evicted', 'suspended') ?? -Infinity;
  const earlier = job.periods.findLast(({ runSince }) => runSince < (since ?? 0));
  if (eviction.at === undefined && (since === undefined || known >= (earlier?.runSince ?? 0))) return;
  let at = eviction.at ?? earlier?.until ?? since ?? now;
  // Each pod has an event of its own, and what the eviction took shows only after it.
  if (partial && at >= known && at < known + EVICTION_SECONDS) at = known;
  if (at < known || (at === known && (!partial || now > at + 2 * EVICTION_SECONDS))) return;
  note(job, reason.startsWith('Deactivated') ? 'suspended' : 'evicted', at, reason);
  const estimated = eviction.at === undefined;
  const lost = estimated && !earlier ? undefined : lostBy(job, at, partial);
  const account = job.periods.findLast((period) => period.since <= at)?.account ?? job.account;
  job.evictions = [
    ...job.evictions.filter((one) => one.at !== at),
    { at, account, reason, preemption, lost, estimated },
  ];
}

function followState(job: JobHistory, seen: Observation, moment: Moment): void {
  const { state } = seen;
  // A job's parts are deleted one by one, and the last may still read as unfinished.
  if (job.finishedAt !== undefined && isUnfinished(state) && !seen.holding) return;
  if (state === 'suspended' && !seen.holding && !isSuspended(job)) note(job, 'suspended', moment.at);
  if (seen.admittedAt !== undefined && !seen.sinceMoves) note(job, 'admitted', seen.admittedAt);
  if (seen.runningAt !== undefined) note(job, 'running', seen.runningAt);
  if (isUnfinished(state)) job.finishedAt = undefined;
  else if (job.finishedAt === undefined) {
    job.finishedAt = Math.max(seen.finishedAt ?? moment.unseenSince ?? moment.at, releasedAt(job));
    note(job, 'finished', job.finishedAt, seen.details.detail);
  }
  // Finished work may no longer tell what it asked for.
  const requests =
    Object.keys(seen.details.requests).length > 0 ? seen.details.requests : job.details.requests;
  job.details = { ...seen.details, requests };
  job.state = state;
}

export function newHistory({ account, details, createdAt }: Observation): JobHistory {
  return {
    account: { ...account, flavor: '' },
    details,
    state: 'pending',
    createdAt,
    finishedAt: undefined,
    deletedAt: undefined,
    timeline: [],
    periods: [],
    evictions: [],
  };
}

export function applyObservation(job: JobHistory, seen: Observation, moment: Moment): void {
  job.deletedAt = undefined;
  if (job.state === 'suspended' && isSuspended(job) && seen.state !== 'suspended' && isUnfinished(seen.state))
    note(job, 'requeued', Math.min(moment.at, seen.holding ? (seen.since ?? Infinity) : Infinity));
  followRun(job, seen, moment);
  const flavor = job.periods.at(-1)?.account.flavor ?? '';
  job.account = { ...seen.account, flavor };
  followEviction(job, seen, moment);
  followState(job, seen, moment);
}

export function applyDeletion(job: JobHistory, moment: Moment): void {
  close(job, undefined, moment);
  job.deletedAt = Math.max(moment.unseenSince ?? moment.at, releasedAt(job), job.createdAt);
}
