import { z } from 'zod';
import { accepted, textResponse } from '@/lib/api/responses';
import { contextsFor, route, viaOf, type ViewerCall } from '@/lib/api/route';
import { clusterQuerySchema } from '@/lib/model/common/input';
import {
  newScheduleSchema,
  type ScheduleAnswer,
  scheduleAnswerSchema,
  scheduleDeleteSchema,
  scheduleEditSchema,
  scheduleSchema,
} from '@/lib/model/stops/schedule';
import { findSchedule } from '@/lib/stops/schedules/describe';
import { CALENDAR_TYPE, iCalendarOf } from '@/lib/stops/schedules/icalendar';
import type { Asker } from '@/lib/stops/schedules/preview';
import { createSchedule, deleteSchedule, editSchedule } from '@/lib/stops/schedules/requests';
import { onlyContext } from '@/lib/viewer/context';
import { readWindows, windowsQuerySchema } from '@/lib/views/schedules';

const CHANGE = {
  method: 'POST',
  query: clusterQuerySchema,
  answer: scheduleAnswerSchema,
  mayAccept: true,
} as const;

async function change(
  call: ViewerCall,
  make: (asker: Asker) => Promise<ScheduleAnswer>,
): Promise<ScheduleAnswer | Response> {
  const context = onlyContext(await contextsFor(call));
  const answer = await make({ engine: call.runtime.engine, context, viewer: call.viewer, via: viaOf(call) });
  return answer.outcome === 'accepted' ? accepted(answer) : answer;
}

export const scheduleRoutes = [
  route({
    ...CHANGE,
    path: '/api/v1/schedules',
    summary: 'Preview or create a schedule, which makes a stop for each of its windows',
    body: newScheduleSchema,
    handle: (call) => change(call, (asker) => createSchedule(asker, call.body, call.signal)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/schedules/{name}',
    summary: 'One schedule, with its next five windows',
    query: clusterQuerySchema,
    answer: z.object({ schedule: scheduleSchema }),
    handle: async (call) => ({
      schedule: findSchedule(onlyContext(await contextsFor(call)), call.parameter).schedule,
    }),
  }),
  route({
    ...CHANGE,
    path: '/api/v1/schedules/{name}',
    summary: 'Preview or change the fields given, such as `suspend`',
    body: scheduleEditSchema,
    handle: (call) => change(call, (asker) => editSchedule(asker, call.parameter, call.body, call.signal)),
  }),
  route({
    ...CHANGE,
    path: '/api/v1/schedules/{name}/delete',
    summary: 'Preview or delete a schedule. A window that is under way ends',
    body: scheduleDeleteSchema,
    handle: (call) => change(call, (asker) => deleteSchedule(asker, call.parameter, call.body, call.signal)),
  }),
  route({
    method: 'GET',
    path: '/api/v1/windows.ics',
    summary: 'The windows of a period as an iCalendar file',
    query: windowsQuerySchema,
    answer: 'text/calendar',
    async handle(call) {
      const text = iCalendarOf(readWindows(await contextsFor(call), call.query), call.runtime.clock.now());
      const response = textResponse(text, CALENDAR_TYPE);
      response.headers.set('Content-Disposition', 'attachment; filename="windows.ics"');
      return response;
    },
  }),
];
