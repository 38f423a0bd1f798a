// What the acting replica notes on the controller's Lease: for its successor, and for `doctor` on any replica.

import { z } from 'zod';

export const STATE_ANNOTATION = 'sluice.dev/webhooks';

const deliverySchema = z.object({
  deliveredAt: z.string().optional(),
  failing: z.object({ since: z.string(), cause: z.string() }).optional(),
  /** The events that were given up on, and when that last happened. */
  lost: z.object({ count: z.number(), at: z.string() }).optional(),
});
export type Delivery = z.infer<typeof deliverySchema>;

const stateSchema = z.array(deliverySchema.extend({ name: z.string(), sent: z.array(z.string()) }));
export type WebhookState = z.infer<typeof stateSchema>[number];

/** An annotation that cannot be read costs at most some repeated messages. */
export function readState(annotation: string | undefined): WebhookState[] {
  try {
    return stateSchema.parse(JSON.parse(annotation ?? '[]'));
  } catch {
    return [];
  }
}
