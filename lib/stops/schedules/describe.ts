import type { Cluster } from '@/lib/cluster/cluster';
import type { Right } from '@/lib/kube/access';
import { Problem } from '@/lib/model/common/problem';
import { compareNames } from '@/lib/model/common/words';
import { repeatInWords, spanAt, timesOfSpan } from '@/lib/model/stops/repeat';
import type { ComingWindow, Schedule, ScheduleList } from '@/lib/model/stops/schedule';
import { briefOf, firstAction } from '@/lib/stops/resource/record';
import type { ScheduleSpec } from '@/lib/stops/resource/schedule-definition';
import { type ScheduleRecord, stopSpecOf } from '@/lib/stops/resource/schedule-record';
import type { ViewerContext } from '@/lib/viewer/context';
import { authorizationOf, mayChange, queueIdsOf, rightsForStop, seesQueueId } from '../describe';
import { BLOCKED } from './status';
import {
  isOutdated,
  isPending,
  isUnderWay,
  skippedStarts,
  stopsOfSchedule,
  unmadeWindows,
  type WindowStop,
} from './windows';

const WINDOWS_SHOWN = 5;

/** Those of any one of its stops. */
export function rightsForSchedule(cluster: Cluster, spec: ScheduleSpec): Right[] {
  return rightsForStop(
    cluster,
    stopSpecOf(spec, { start: 0, drainAt: spec.drainAfter ? 1 : undefined, end: 2 }),
  );
}

/** The schedule's queues that the viewer may see. Undefined if the schedule is not theirs to see. */
export function seenQueues(
  context: ViewerContext,
  { spec: { template } }: ScheduleRecord,
): { queues: string[]; whole: boolean } | undefined {
  const { seesAll } = context.access;
  const all = queueIdsOf(context.cluster, template);
  const queues = all.filter((id) => seesQueueId(context, id)).sort(compareNames);
  if (!seesAll && queues.length === 0) return undefined;
  return { queues, whole: seesAll || (queues.length === all.length && !template.selector) };
}

function byStart(a: ComingWindow, b: ComingWindow): number {
  return a.start.localeCompare(b.start);
}

function skippedWindows(schedule: ScheduleRecord, own: WindowStop[], now: number): ComingWindow[] {
  return skippedStarts(schedule, own, now).map((start) => ({
    ...timesOfSpan(spanAt(schedule.spec, start)),
    skipped: true,
  }));
}

function comingWindows(
  schedule: ScheduleRecord,
  own: WindowStop[],
  waiting: WindowStop[],
  now: number,
): ComingWindow[] {
  const made = waiting.map(briefOf).map(({ name, start, drainAt, until }) => ({
    start,
    drainAt,
    until,
    stop: name,
  }));
  const later = unmadeWindows(schedule, own, now, { after: now, most: WINDOWS_SHOWN });
  const coming = [...made, ...later.map(timesOfSpan)].sort(byStart).slice(0, WINDOWS_SHOWN);
  const skipped = skippedWindows(schedule, own, now).filter(
    ({ start }) => start < (coming.at(-1)?.start ?? ''),
  );
  return [...coming, ...skipped].sort(byStart);
}

/** Why it makes no stops, though it is meant to. The cluster's refusal can name other tenants' queues. */
export function faultOfSchedule(
  { fault, paused, status }: ScheduleRecord,
  seesAll: boolean,
): string | undefined {
  if (paused) return undefined;
  if (fault) return `It makes no stops. ${fault}`;
  const blocked = status.conditions?.find(({ reason }) => reason === BLOCKED);
  return blocked && (seesAll ? blocked.message : 'The stop for the next window cannot be made.');
}

export function describeSchedule(context: ViewerContext, record: ScheduleRecord): Schedule | undefined {
  const { cluster, access } = context;
  const seen = seenQueues(context, record);
  if (!seen) return undefined;
  const { template, suspend = false, ...repeat } = record.spec;
  const now = cluster.clock.now();
  const own = stopsOfSchedule(cluster.stops.all(), record);
  const standing = own.filter((stop) => !isOutdated(record, stop, now));
  const waiting = standing.filter((stop) => isPending(stop, now));
  const [next] = waiting;
  const authorization = next && authorizationOf(next, access.seesAll);
  const lost =
    authorization?.status === 'lost' ? `${authorization.message} Its windows still run.` : undefined;
  return {
    name: record.name,
    cluster: cluster.name,
    ...repeat,
    repeats: record.fault ? repeat.schedule : repeatInWords(repeat),
    suspend,
    action: firstAction(template),
    reason: template.reason,
    consent: template.consent,
    queues: seen.queues,
    selector: access.seesAll ? template.selector : undefined,
    by: record.lastChange?.user,
    activeStop: standing.findLast((stop) => isUnderWay(stop, now))?.name,
    nextStop: next?.name,
    windows: comingWindows(record, own, waiting, now),
    missed: record.status.missed,
    trouble: faultOfSchedule(record, access.seesAll) ?? lost,
    change: mayChange(context, { over: false, whole: seen.whole }, () =>
      rightsForSchedule(cluster, record.spec),
    ),
  };
}

/** A schedule that the viewer may not see gets the same error as a missing one. */
export function findSchedule(
  context: ViewerContext,
  name: string,
): { record: ScheduleRecord; schedule: Schedule } {
  const { schedules } = context.cluster;
  const record = schedules.get(name);
  const schedule = record && describeSchedule(context, record);
  if (record && schedule) return { record, schedule };
  throw new Problem('notFound', `There is no schedule of that name. ${schedules.fault ?? ''}`.trim());
}

export function listSchedules(contexts: ViewerContext[]): ScheduleList {
  const schedules = contexts.flatMap((context) =>
    context.cluster.schedules.all().flatMap((record) => describeSchedule(context, record) ?? []),
  );
  return {
    schedules: schedules.sort((a, b) => compareNames(a.name, b.name)),
    unavailable: contexts.flatMap(({ cluster: { name, schedules: store } }) =>
      store.fault ? [{ cluster: name, message: store.fault }] : [],
    ),
  };
}
