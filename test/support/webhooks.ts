import type { WebhookEvent } from '@/lib/webhooks/event';
import { parseWebhooks } from '@/lib/webhooks/settings';

export const webhooksIn = (text: string) => parseWebhooks({ name: 'FILE', bytes: Buffer.from(text) });

export const webhook = (fields: object) =>
  webhooksIn(JSON.stringify({ webhooks: [{ name: 'ops', format: 'cloudevents', ...fields }] }))[0]!;

export function webhookEvent(key: string, fields: Partial<WebhookEvent> = {}): WebhookEvent {
  return {
    type: 'preemption',
    key,
    subject: key,
    title: 'Title',
    message: key,
    link: '/',
    details: {},
    ...fields,
  };
}
