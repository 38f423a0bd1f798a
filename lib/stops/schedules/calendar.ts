// All windows of a period: the stops that exist, and those that the schedules will make.

import { isoTime } from '@/lib/model/common/clock';
import { LIMITS } from '@/lib/model/common/limits';
import { spanAt, timesOfSpan } from '@/lib/model/stops/repeat';
import type { CalendarWindow, WindowList } from '@/lib/model/stops/schedule';
import type { QueueStop } from '@/lib/model/stops/stop';
import { firstAction, type StopRecord } from '@/lib/stops/resource/record';
import type { ScheduleRecord } from '@/lib/stops/resource/schedule-record';
import type { ViewerContext } from '@/lib/viewer/context';
import { describeStop } from '../describe';
import { seenQueues } from './describe';
import { isOutdated, skippedStarts, stopsOfSchedule, unmadeWindows } from './windows';

export interface Period {
  from: number;
  to: number;
}

const QUEUES_NAMED = 5;

function idOf(uid: string, start: number): string {
  return `${uid}-${start / 1000}`;
}

function someOf(queues: string[]): Pick<CalendarWindow, 'queues' | 'queueCount'> {
  return { queues: queues.slice(0, QUEUES_NAMED), queueCount: queues.length };
}

function stateOf({ phase, calledOff, ending }: QueueStop): CalendarWindow['state'] {
  if (calledOff) return 'skipped';
  if (phase === 'Missed') return 'missed';
  return phase === 'Ended' || ending ? 'ended' : phase === 'Active' ? 'active' : 'planned';
}

function windowOfStop(context: ViewerContext, record: StopRecord): CalendarWindow[] {
  const { window } = record;
  const { schedules, clock } = context.cluster;
  const owner = window && schedules.get(window.schedule.name);
  if (window?.withdrawn || (owner && isOutdated(owner, { ...record, window }, clock.now()))) return [];
  const stop = describeStop(context, record);
  if (!stop) return [];
  const { name, cluster, schedule, action, reason, start, drainAt, endedAt } = stop;
  const state = stateOf(stop);
  const endedEarly = state === 'ended' && endedAt !== undefined && !(stop.until && stop.until < endedAt);
  const until = endedEarly ? endedAt : (stop.until ?? (state === 'skipped' ? start : undefined));
  return [
    {
      id: window ? idOf(window.schedule.uid, window.start) : record.uid,
      ...{ cluster, schedule, stop: name, state, action, reason, start, until },
      drainAt: drainAt && until && until <= drainAt ? undefined : drainAt,
      ...someOf(stop.queues.map(({ id }) => id)),
    },
  ];
}

function windowsOfSchedule(
  context: ViewerContext,
  schedule: ScheduleRecord,
  { from, to }: Period,
  most: number,
): { windows: CalendarWindow[]; truncated: boolean } {
  const { cluster } = context;
  const seen = seenQueues(context, schedule);
  if (!seen || schedule.fault) return { windows: [], truncated: false };
  const { spec, uid, name } = schedule;
  const now = cluster.clock.now();
  const own = stopsOfSchedule(cluster.stops.all(), schedule);
  const after = from - spanAt(spec, 0).end;
  const unmade = unmadeWindows(schedule, own, now, { after, before: to, most: most + 1 });
  const deleted = skippedStarts(schedule, own, now).filter(
    (start) => !own.some(({ window }) => window.start === start),
  );
  const entry = (start: number, state: CalendarWindow['state']): CalendarWindow => ({
    id: idOf(uid, start),
    cluster: cluster.name,
    schedule: name,
    state,
    action: firstAction(spec.template),
    reason: spec.template.reason,
    ...timesOfSpan(spanAt(spec, start)),
    ...someOf(seen.queues),
  });
  return {
    windows: [
      ...unmade.slice(0, most).map(({ start }) => entry(start, 'planned')),
      ...deleted.map((start) => entry(start, 'skipped')),
    ],
    truncated: unmade.length > most,
  };
}

/** Those that overlap the period, by start. With `only`, those of the schedule of that name. */
export function listWindows(contexts: ViewerContext[], period: Period, only?: string): WindowList {
  const schedules = contexts.flatMap((context) =>
    context.cluster.schedules
      .all()
      .filter((schedule) => (!only || schedule.name === only) && seenQueues(context, schedule))
      .map((schedule) => ({ context, schedule })),
  );
  const share = Math.floor(LIMITS.listedWindows / Math.max(1, schedules.length));
  const projected = schedules.map(({ context, schedule }) => ({
    name: schedule.name,
    ...windowsOfSchedule(context, schedule, period, share),
  }));
  const made = contexts.flatMap((context) =>
    context.cluster.stops
      .all()
      .filter(({ window }) => !only || window?.schedule.name === only)
      .flatMap((stop) => windowOfStop(context, stop)),
  );
  const [from, to] = [isoTime(period.from), isoTime(period.to)];
  return {
    windows: [...made, ...projected.flatMap(({ windows }) => windows)]
      .filter(({ start, until }) => start < to && (!until || until > from))
      .sort((a, b) => a.start.localeCompare(b.start) || a.id.localeCompare(b.id)),
    truncated: projected.filter(({ truncated }) => truncated).map(({ name }) => name),
    unavailable: contexts.flatMap(({ cluster: { name, stops, schedules: store } }) => {
      const message = stops.fault ?? (store.absent ? undefined : store.fault);
      return message ? [{ cluster: name, message }] : [];
    }),
  };
}
