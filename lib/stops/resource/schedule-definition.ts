// The schema of the QueueStopSchedule custom resource. Only Sluice can check its cron and its time zone.

import { z } from 'zod';
import { type AddOn, customResourceDefinition, SLUICE_API } from '@/lib/kube/custom-resource';
import type { Resource } from '@/lib/kube/types';
import { LIMITS } from '@/lib/model/common/limits';
import { timeSchema } from '@/lib/model/common/schemas';
import { weeksSchema } from '@/lib/model/stops/schedule';
import { NEEDS_QUEUES, rules, stopSpecSchema, stopStatusSchema } from './definition';

export const SCHEDULES_RESOURCE: Resource = { ...SLUICE_API, plural: 'queuestopschedules' };
export const SCHEDULE_KIND = 'QueueStopSchedule';

const durationSchema = z
  .string()
  .max(32)
  .regex(/^([0-9]+(\.[0-9]+)?[hms])+$/);

const { queues, selector, action, reason, consent } = stopSpecSchema.shape;
const LONGEST = `${LIMITS.windowDays * 24}h`;

export const scheduleSpecSchema = z
  .object({
    schedule: z
      .string()
      .min(1)
      .max(LIMITS.cronLength)
      .describe('When each window starts, as cron with five fields. "0 18 * * TUE#2" is the second Tuesday.'),
    timeZone: z.string().min(1).max(64).describe('An IANA name, such as Europe/Berlin or UTC.'),
    duration: durationSchema.describe('How long each window lasts, such as 6h or 1h30m.'),
    drainAfter: durationSchema.optional().describe('How long after its start a Hold turns into a Drain.'),
    weeks: weeksSchema
      .extend({
        every: z.int().meta(rules({ 'every must be between 2 and 52': 'self >= 2 && self <= 52' })),
      })
      .optional()
      .describe('Keeps only the windows of one week in so many.'),
    suspend: z.boolean().optional().describe('No window starts. One that is under way runs to its end.'),
    template: z.object({ queues, selector, action, reason, consent }).meta({
      description: 'The QueueStop of each window, without its times.',
      ...rules(NEEDS_QUEUES),
    }),
  })
  .meta(
    rules({
      [`duration must be between 1s and ${LONGEST}`]: `duration(self.duration) >= duration('1s') && duration(self.duration) <= duration('${LONGEST}')`,
      'drainAfter needs action Hold': "!has(self.drainAfter) || self.template.action == 'Hold'",
      'drainAfter must be at least 1s, and less than duration':
        "!has(self.drainAfter) || (duration(self.drainAfter) >= duration('1s') && duration(self.drainAfter) < duration(self.duration))",
    }),
  );
export type ScheduleSpec = z.infer<typeof scheduleSpecSchema>;

export const scheduleStatusSchema = stopStatusSchema
  .pick({ observedGeneration: true, conditions: true })
  .extend({
    nextStop: z.string().optional(),
    nextStart: timeSchema.optional(),
    made: z
      .array(timeSchema)
      .optional()
      .describe('The starts of the latest windows that have had their stop, and never get another'),
    missed: z
      .object({ from: timeSchema, until: timeSchema })
      .optional()
      .describe('The last period in which windows began that had no stop'),
  });
export type ScheduleStatus = z.infer<typeof scheduleStatusSchema>;

export function scheduleDefinition(): AddOn {
  const ready = '.status.conditions[?(@.type=="Ready")]';
  return customResourceDefinition({
    kind: SCHEDULE_KIND,
    plural: SCHEDULES_RESOURCE.plural,
    description: 'Makes a QueueStop for each window of a repeating schedule, ahead of time.',
    spec: scheduleSpecSchema,
    status: scheduleStatusSchema,
    declarative: true,
    columns: {
      Schedule: '.spec.schedule',
      'Time zone': '.spec.timeZone',
      Duration: '.spec.duration',
      Action: '.spec.template.action',
      Status: `${ready}.reason`,
      Next: '.status.nextStart',
    },
    wideColumns: { Reason: '.spec.template.reason', Message: `${ready}.message` },
  });
}
