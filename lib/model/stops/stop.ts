// A stop is a request to hold, close or drain queues, now or in a time window. It is stored as a QueueStop.

import { z } from 'zod';
import { LIMITS } from '../common/limits';
import { conditionSchema, switchesSchema, timeSchema } from '../common/schemas';
import { STOP_ACTIONS, STOP_PHASES, STOP_RESULTS } from './vocabulary';

const instantSchema = z.iso.datetime({
  offset: true,
  error: 'must be an RFC 3339 time with its offset, such as 2027-01-05T18:00:00Z',
});

/** Any of these turns an action into a stop, which the controller carries out. */
export const stopTimesSchema = z.strictObject({
  start: instantSchema.nullish().describe('When the stop begins. The default is now'),
  drainAt: instantSchema.nullish().describe('For `hold`: when it turns into a drain'),
  until: instantSchema.nullish().describe('When each queue is put back as it was'),
});
export type StopTimes = z.infer<typeof stopTimesSchema>;

export const stopSelectorSchema = z.strictObject({
  kinds: z.array(z.string().max(63)).min(1).max(10),
  namespaces: z.array(z.string().max(63)).min(1).max(LIMITS.batchQueues).optional(),
  labels: z.record(z.string(), z.string().max(63)).optional(),
});
export type StopSelector = z.infer<typeof stopSelectorSchema>;

/** What a queue shows of a stop. It names no other queue. */
export const stopBriefSchema = z.object({
  name: z
    .string()
    .describe(
      'The name of its QueueStop, or its UID where it is on a queue above that the viewer is not shown',
    ),
  phase: z.enum(STOP_PHASES),
  action: z.enum(STOP_ACTIONS),
  reason: z.string(),
  by: z.string().optional().describe('Who asked Sluice for it. Absent if it was applied directly'),
  start: timeSchema,
  drainAt: timeSchema.optional(),
  until: timeSchema.optional().describe('Absent if it lasts until someone ends it'),
  thenDelete: z.boolean().optional().describe('Its queues are deleted once they are empty'),
});
export type StopBrief = z.infer<typeof stopBriefSchema>;

export const queueStopBriefSchema = stopBriefSchema.extend({
  inheritedFrom: z.string().optional().describe('The queue above that the stop is on'),
});
export type QueueStopBrief = z.infer<typeof queueStopBriefSchema>;

export const permissionSchema = z.object({ allowed: z.boolean(), reason: z.string().optional() });

export const stopSchema = stopBriefSchema.extend({
  cluster: z.string(),
  schedule: z.string().optional().describe('The name of the QueueStopSchedule that made it'),
  selector: stopSelectorSchema.optional(),
  ready: z.boolean().describe('It is in effect on every queue'),
  ending: z.boolean().describe('It is over, and its queues are being put back'),
  endedAt: timeSchema.optional(),
  endedBy: z.string().optional(),
  calledOff: z.boolean().describe('It was ended before it had begun'),
  movedBy: z.string().optional().describe('Who last moved its times through Sluice'),
  authorization: z
    .object({ status: z.enum(['held', 'lost', 'unknown']), message: z.string(), since: timeSchema })
    .optional()
    .describe('Whether the person who made it, or last moved it, still has the rights. It runs either way'),
  queues: z
    .array(
      z.object({
        id: z.string(),
        result: z.enum(STOP_RESULTS),
        message: z.string().optional(),
        before: switchesSchema.optional().describe('What the queue goes back to'),
      }),
    )
    .describe('Those that the viewer may see'),
  conditions: z.array(conditionSchema).describe('Empty unless the viewer may see all queues and work'),
  end: permissionSchema.describe('May the viewer end it'),
  move: permissionSchema.describe('May the viewer move its times'),
});
export type QueueStop = z.infer<typeof stopSchema>;

export const stopListSchema = z.object({
  stops: z.array(stopSchema),
  unavailable: z
    .array(z.object({ cluster: z.string(), message: z.string() }))
    .describe('The clusters whose stops are missing or out of date, and why'),
});
export type StopList = z.infer<typeof stopListSchema>;

export const stopAnswerSchema = z.object({ stop: stopSchema });
export type StopAnswer = z.infer<typeof stopAnswerSchema>;
