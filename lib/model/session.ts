import { z } from 'zod';

export const sessionSchema = z.object({
  user: z.object({ name: z.string() }),
  auth: z.string(),
  readOnly: z.boolean(),
  demo: z.boolean(),
  version: z.string(),
  clusters: z.array(z.string()),
});
export type Session = z.infer<typeof sessionSchema>;
