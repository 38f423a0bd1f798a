import { z } from 'zod';
import { actionOptionsSchema, outcomeSchema, previewSchema } from '../actions/action';
import { stopSchema } from './stop';

export const stopMoveSchema = actionOptionsSchema
  .pick({ until: true, drainAt: true, reason: true, dryRun: true, plan: true, waitSeconds: true })
  .extend({
    start: actionOptionsSchema.shape.start.describe('For a stop that has not begun. Its other times stay'),
    clear: z
      .array(z.enum(['until', 'drainAt']))
      .max(2)
      .nullish()
      .describe('Times to take away. One that is absent or `null` stays as it is'),
  });
export type StopMove = z.infer<typeof stopMoveSchema>;

export const stopMoveAnswerSchema = previewSchema.extend({
  outcome: outcomeSchema,
  stop: stopSchema.describe('In a preview, as it would be'),
  steps: z.array(z.string()).describe('What was done; in a preview, what would be'),
  record: z.string().optional().describe('Its name among the actions'),
});
export type StopMoveAnswer = z.infer<typeof stopMoveAnswerSchema>;
