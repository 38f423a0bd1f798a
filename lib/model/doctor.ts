import { z } from 'zod';

export const findingSchema = z.object({
  subject: z.string(),
  status: z.enum(['ok', 'warning', 'failed']),
  message: z.string().describe('What was found, and the next step if there is one'),
});
export type Finding = z.infer<typeof findingSchema>;

export const doctorReportSchema = z.object({
  version: z.string().describe("Sluice's own"),
  checks: z.array(findingSchema.extend({ cluster: z.string() })),
});
export type DoctorReport = z.infer<typeof doctorReportSchema>;
