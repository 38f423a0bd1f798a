// A schedule makes a stop for each window of a repeat. It is stored as a QueueStopSchedule.

import { z } from 'zod';
import { actionOptionsSchema, outcomeSchema, previewSchema } from '../actions/action';
import { batchResultSchema } from '../actions/batch';
import { LIMITS } from '../common/limits';
import { timeSchema } from '../common/schemas';
import { CONSENTS } from '../vocabulary';
import { permissionSchema, stopListSchema, stopSelectorSchema } from './stop';
import { STOP_ACTIONS } from './vocabulary';

export const weeksSchema = z
  .object({
    every: z.int().min(2).max(52),
    from: z.iso
      .date({ error: 'must be a date such as 2027-01-05' })
      .describe('The first day of the first week'),
  })
  .describe('Keeps only the windows of one week in so many, which cron cannot say');

const windowTimesSchema = z.object({ start: timeSchema, drainAt: timeSchema.optional(), until: timeSchema });

const comingWindowSchema = windowTimesSchema.partial({ until: true }).extend({
  stop: z.string().optional().describe('The name of its QueueStop, once that is made'),
  skipped: z.boolean().optional(),
});
export type ComingWindow = z.infer<typeof comingWindowSchema>;

export const scheduleSchema = z.object({
  name: z.string(),
  cluster: z.string(),
  schedule: z.string().describe('Cron'),
  timeZone: z.string(),
  duration: z.string(),
  drainAfter: z.string().optional(),
  weeks: weeksSchema.optional(),
  repeats: z.string().describe('`schedule` and `weeks` in words'),
  suspend: z.boolean(),
  action: z.enum(STOP_ACTIONS),
  reason: z.string(),
  consent: z.array(z.enum(CONSENTS)).optional(),
  queues: z.array(z.string()).describe('Those that it names or selects, and that the viewer may see'),
  selector: stopSelectorSchema.optional(),
  by: z.string().optional().describe('Who last saved it through Sluice. Absent if it was applied directly'),
  activeStop: z.string().optional().describe('The QueueStop of the window that is under way'),
  nextStop: z.string().optional().describe('The QueueStop of the next window. Ending it skips that window'),
  windows: z.array(comingWindowSchema).describe('The next five, and the skipped ones among them'),
  missed: z
    .object({ from: timeSchema, until: timeSchema })
    .optional()
    .describe('The last period in which windows began and no Sluice was acting. They were not run'),
  trouble: z.string().optional().describe('What needs a person'),
  change: permissionSchema.describe('May the viewer edit, suspend or delete it'),
});
export type Schedule = z.infer<typeof scheduleSchema>;

const unavailableSchema = stopListSchema.shape.unavailable;

export const scheduleListSchema = z.object({
  schedules: z.array(scheduleSchema),
  unavailable: unavailableSchema.describe('The clusters whose schedules are missing or out of date, and why'),
});
export type ScheduleList = z.infer<typeof scheduleListSchema>;

const changeOptionsSchema = actionOptionsSchema.pick({ dryRun: true, plan: true, waitSeconds: true });
const durationSchema = z.string().max(64);

const scheduleFieldsSchema = actionOptionsSchema.pick({ reason: true, consent: true }).extend({
  schedule: z.string().trim().max(LIMITS.cronLength).describe('Cron, with five fields'),
  timeZone: z.string().trim().max(64).describe('An IANA name, such as Europe/Berlin'),
  duration: durationSchema.describe('Such as 6h or 1h30m'),
  drainAfter: durationSchema.nullish().describe('For `hold`: how long after its start it turns into a drain'),
  weeks: weeksSchema.strict().nullish(),
  suspend: z.boolean().nullish(),
  action: z.enum(STOP_ACTIONS),
  queues: z.array(z.string().max(600)).min(1).max(LIMITS.batchQueues).nullish(),
  selector: stopSelectorSchema.nullish().describe('Needs the rights on every queue of its kinds'),
});

export const newScheduleSchema = scheduleFieldsSchema
  .extend({
    ...changeOptionsSchema.shape,
    name: z
      .string()
      .regex(/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/, 'must be at most 63 small letters, digits and dashes')
      .nullish()
      .describe('The default is made from the request'),
  })
  .refine(({ queues, selector }) => !queues !== !selector, 'give either queues or a selector');
export type NewSchedule = z.infer<typeof newScheduleSchema>;

export const scheduleEditSchema = scheduleFieldsSchema
  .partial()
  .extend({
    ...changeOptionsSchema.shape,
    clear: z
      .array(z.enum(['drainAfter', 'weeks']))
      .max(2)
      .nullish()
      .describe('Fields to take away. One that is absent or `null` stays as it is'),
  })
  .refine(({ queues, selector }) => !queues || !selector, 'give either queues or a selector');
export type ScheduleEdit = z.infer<typeof scheduleEditSchema>;

export const scheduleDeleteSchema = changeOptionsSchema.extend({
  reason: actionOptionsSchema.shape.reason.describe('Goes into the log'),
});
export type ScheduleDelete = z.infer<typeof scheduleDeleteSchema>;

export const scheduleAnswerSchema = previewSchema.extend({
  outcome: outcomeSchema,
  schedule: scheduleSchema.describe('In a preview, as it would be. After a delete, as it was'),
  results: z.array(batchResultSchema).describe('For each queue, whether a window could stop it now'),
});
export type ScheduleAnswer = z.infer<typeof scheduleAnswerSchema>;

export const WINDOW_STATES = ['planned', 'active', 'ended', 'skipped', 'missed'] as const;

const calendarWindowSchema = comingWindowSchema.omit({ skipped: true }).extend({
  id: z.string().describe('Stays the same once its QueueStop is made, and when that is moved'),
  cluster: z.string(),
  schedule: z.string().optional().describe('The name of its QueueStopSchedule. Absent for a single stop'),
  state: z.enum(WINDOW_STATES),
  action: z.enum(STOP_ACTIONS),
  reason: z.string(),
  queues: z.array(z.string()).describe('The first few that the viewer may see'),
  queueCount: z.int(),
});
export type CalendarWindow = z.infer<typeof calendarWindowSchema>;

export const windowListSchema = z.object({
  windows: z.array(calendarWindowSchema),
  truncated: z
    .array(z.string())
    .describe('The schedules that have more windows in the period than are listed'),
  unavailable: unavailableSchema.describe('The clusters whose windows are missing or out of date, and why'),
});
export type WindowList = z.infer<typeof windowListSchema>;
