import { z } from 'zod';
import { DAY_MS, MINUTE_MS } from '@/lib/model/common/clock';
import { clusterQuerySchema } from '@/lib/model/common/input';
import { LIMITS } from '@/lib/model/common/limits';
import { Problem } from '@/lib/model/common/problem';
import { parseDuration, parsePastTime } from '@/lib/model/common/typed-time';
import { scheduleListSchema, type WindowList, windowListSchema } from '@/lib/model/stops/schedule';
import { listWindows } from '@/lib/stops/schedules/calendar';
import { findSchedule, listSchedules } from '@/lib/stops/schedules/describe';
import type { ViewerContext } from '@/lib/viewer/context';
import { defineView } from './view';

const DEFAULT_DAYS = 90;

export const schedulesView = defineView({
  path: '/api/v1/schedules',
  summary: 'Repeating stops, each with its next five windows',
  query: clusterQuerySchema,
  answer: scheduleListSchema,
  read: listSchedules,
  dependsOn: ({ stops }) => stops,
  refreshMs: MINUTE_MS,
});

export const windowsQuerySchema = clusterQuerySchema.extend({
  from: z.string().optional().describe('RFC 3339, or a date in UTC. The default is now'),
  to: z
    .string()
    .optional()
    .describe(`The same, or a duration after \`from\`. The default is ${DEFAULT_DAYS}d`),
  schedule: z.string().max(253).optional().describe('Only the windows of this schedule'),
});

export function readWindows(
  contexts: ViewerContext[],
  query: z.infer<typeof windowsQuerySchema>,
): WindowList {
  const now = contexts[0]?.cluster.clock.now() ?? 0;
  const read = (field: string, text: string): number => {
    const { ms, error } = parsePastTime(text, { now, zone: 'UTC' });
    if (ms === undefined) throw new Problem('badRequest', `${field}: ${error}`);
    return ms;
  };
  const { schedule, to: end = `${DEFAULT_DAYS}d` } = query;
  const from = read('from', query.from ?? 'now');
  const { ms: length = read('to', end) - from } = parseDuration(end);
  if (length <= 0 || length > LIMITS.windowPeriodDays * DAY_MS)
    throw new Problem('badRequest', `to: must be after from, by at most ${LIMITS.windowPeriodDays} days.`);
  const [some = contexts[0]] = contexts.filter(({ cluster }) => schedule && cluster.schedules.get(schedule));
  if (schedule && some) findSchedule(some, schedule);
  return listWindows(contexts, { from, to: from + length }, schedule);
}

export const windowsView = defineView({
  path: '/api/v1/windows',
  summary: 'The windows of a period: stops, and those that schedules will make',
  query: windowsQuerySchema,
  answer: windowListSchema,
  read: readWindows,
  dependsOn: ({ stops }) => stops,
  refreshMs: MINUTE_MS,
});
