import { isoTime } from '@/lib/model/common/clock';
import { type ScheduleStatus, scheduleStatusSchema } from '@/lib/stops/resource/schedule-definition';
import type { ScheduleRecord } from '@/lib/stops/resource/schedule-record';
import { isOutdated, isPending, madeStarts, missedPeriod, type WindowStop } from './windows';

/** The reason of `Ready` while the next stop cannot be made. */
export const BLOCKED = 'Blocked';

export function sameStatus(a: ScheduleStatus, b: ScheduleStatus): boolean {
  return JSON.stringify(scheduleStatusSchema.parse(a)) === JSON.stringify(b);
}

function readiness(
  { fault, paused }: ScheduleRecord,
  next: WindowStop | undefined,
  obstacle: string | undefined,
): [reason: string, message: string] {
  if (fault) return ['Invalid', fault];
  if (paused) return ['Suspended', 'No window starts until it is resumed.'];
  if (obstacle) return [BLOCKED, `The stop for the next window cannot be made. ${obstacle}`];
  return next
    ? ['Scheduled', `The next window is the QueueStop ${next.name}.`]
    : ['Pending', 'The stop for the next window is being made.'];
}

export function statusOf(
  schedule: ScheduleRecord,
  own: WindowStop[],
  now: number,
  obstacle: string | undefined,
): ScheduleStatus {
  const { generation: observedGeneration } = schedule;
  const next = own.find((stop) => isPending(stop, now) && !isOutdated(schedule, stop, now));
  const [reason, message] = readiness(schedule, next, obstacle);
  const status = reason === 'Scheduled' ? 'True' : 'False';
  const earlier = schedule.status.conditions?.find((one) => one.status === status);
  const lastTransitionTime = earlier?.lastTransitionTime ?? isoTime(now);
  return {
    observedGeneration,
    conditions: [{ type: 'Ready', status, reason, message, lastTransitionTime, observedGeneration }],
    nextStop: next?.name,
    nextStart: next?.spec.start,
    made: madeStarts(schedule, own, now).map(isoTime),
    missed: missedPeriod(schedule, own, now),
  };
}
