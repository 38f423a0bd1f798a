import { DAY_MS } from '@/lib/model/common/clock';
import { formatSpan, parseDuration } from '@/lib/model/common/typed-time';
import type {
  NewSchedule,
  Schedule,
  ScheduleAnswer,
  ScheduleDelete,
  ScheduleEdit,
} from '@/lib/model/stops/schedule';
import { apiPaths } from '@/lib/paths';
import { requestJson } from './request';
import type { StopRef } from './stops';

const waitSeconds = 4;

export function createSchedule(cluster: string, request: NewSchedule): Promise<ScheduleAnswer> {
  return requestJson(apiPaths.schedules(cluster), { body: { ...request, waitSeconds } });
}

export function editSchedule(schedule: StopRef, edit: ScheduleEdit): Promise<ScheduleAnswer> {
  return requestJson(apiPaths.schedule(schedule), { body: { ...edit, waitSeconds } });
}

export function deleteSchedule(schedule: StopRef, request: ScheduleDelete): Promise<ScheduleAnswer> {
  return requestJson(apiPaths.schedule(schedule, '/delete'), { body: { ...request, waitSeconds } });
}

/** "At 18:00, every Tuesday (Europe/Berlin), for 12h, draining after 4h". */
export function describeRepeat({ repeats, timeZone, duration, drainAfter }: Schedule): string {
  const length = (span: string): string => formatSpan(parseDuration(span).ms ?? 0);
  return `${repeats} (${timeZone}), for ${length(duration)}${drainAfter ? `, draining after ${length(drainAfter)}` : ''}`;
}

/** The last outage in which windows were missed, while that is news. */
export function recentlyMissed({ missed }: Schedule, now: number): Schedule['missed'] {
  return missed && now - Date.parse(missed.until) < 7 * DAY_MS ? missed : undefined;
}
