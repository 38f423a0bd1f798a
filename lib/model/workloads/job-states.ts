import { z } from 'zod';
import { anyOf, clusterQuerySchema } from '../common/input';
import { WORK_STATES } from '../vocabulary';

export const jobStatesQuerySchema = clusterQuerySchema.extend({
  job: anyOf(z.string()).describe('UIDs of jobs: of `topOwner`, or else of `owner`, or else of the workload'),
});

const jobStateSchema = z.object({
  job: z.string(),
  state: z.enum(WORK_STATES).describe('Of its least advanced workload. Once all have ended, of the newest'),
  workload: z.string().describe('The UID of that workload'),
  wasAdmitted: z.boolean().describe('It is admitted, or has ended after it was'),
});
export type JobState = z.infer<typeof jobStateSchema>;

export const jobStatesSchema = z.object({
  jobs: z.array(jobStateSchema),
  complete: z
    .boolean()
    .describe('False while a source is behind, when a job that is missing may still exist'),
});
export type JobStates = z.infer<typeof jobStatesSchema>;
