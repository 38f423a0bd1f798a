import { z } from 'zod';

export const sessionSchema = z.object({
  user: z.object({ name: z.string() }),
  auth: z.string(),
  readOnly: z.boolean(),
  demo: z.boolean(),
  version: z.string(),
  clusters: z.array(z.string()),
  tenant: z.boolean().describe('The viewer may list nothing cluster-wide'),
  canSignOut: z.boolean(),
  mayAct: z.boolean().describe('False when Sluice is read-only, and for a tenant who may change nothing'),
  mayChangeQuota: z.boolean().describe('Of some queue. The API server has the last word'),
  mayCreateQueues: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;

export const signInSchema = z.object({
  auth: z.string(),
  clusters: z.array(z.string()).describe('To choose from, where a token has to name its cluster'),
  failure: z.string().optional().describe("Why this browser's visit to the identity provider just failed"),
  ended: z.string().optional().describe("Why this browser's session has ended"),
});
export type SignIn = z.infer<typeof signInSchema>;

export const signOutSchema = z.object({
  next: z.string().optional().describe("Where to go to end the provider's or the proxy's session too"),
});
export type SignOut = z.infer<typeof signOutSchema>;
