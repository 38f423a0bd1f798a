import { backoffMs } from '@/lib/model/common/backoff';
import { type Clock, isoTime, MINUTE_MS, pause } from '@/lib/model/common/clock';
import type { Logger } from '@/lib/model/common/logger';
import type { WebhookEvent } from './event';
import { type Message, messagesFor, type Origin } from './messages';
import { post } from './post';
import type { Webhook } from './settings';
import type { Delivery } from './state';

/** Events are gathered until none has come for this long, and for ten such waits at most. */
export const QUIET_MS = 3_000;
const GATHER_ROUNDS = 10;
/** The limit: after sending, a webhook gets nothing for this long. */
export const REST_MS = 30_000;
/** They span about ten minutes, which outlasts a receiver's restart. */
export const TRIES = 8;
const RETRY = { firstMs: 5_000, maxMs: 5 * MINUTE_MS };

export interface OutboxOptions {
  webhook: Webhook;
  origin: Origin;
  clock: Clock;
  logger: Logger;
  /** Aborts when this replica stops acting. What is left is then its successor's to send. */
  signal: AbortSignal;
  /** Asked before each try, as a Lease can run out before `signal` tells. */
  leads(): boolean;
  /** As the last acting replica left it. */
  delivery: Delivery;
  /** These were delivered or given up on. */
  settled(events: WebhookEvent[]): void;
}

/** Sends one webhook's events in order, one request at a time. Nothing waits for it, and it has no timer while empty. */
export class Outbox {
  delivery: Delivery;
  private waiting: WebhookEvent[] = [];
  private busy = false;

  constructor(private readonly options: OutboxOptions) {
    this.delivery = options.delivery;
  }

  add(events: WebhookEvent[]): void {
    this.waiting = this.waiting.concat(events);
    if (!this.busy && this.waiting.length > 0) void this.sendAll();
  }

  private async sendAll(): Promise<void> {
    const { webhook, origin, clock, signal } = this.options;
    this.busy = true;
    while (this.waiting.length > 0 && !signal.aborted) {
      for (let round = 0, count = 0; round < GATHER_ROUNDS && count < this.waiting.length; round++) {
        count = this.waiting.length;
        await pause(clock, QUIET_MS, signal);
      }
      for (const message of messagesFor(this.waiting.splice(0), webhook.format, origin, clock.now()))
        await this.deliver(message);
      await pause(clock, REST_MS, signal);
    }
    this.busy = false;
  }

  private async deliver(message: Message): Promise<void> {
    const { webhook, origin, clock, logger, signal, leads, settled } = this.options;
    const about = { cluster: origin.cluster, webhook: webhook.name, events: message.events.length };
    for (let tries = 1; ; tries++) {
      while (!leads() && !signal.aborted) await pause(clock, QUIET_MS, signal);
      if (signal.aborted) return;
      const failure = await post(webhook, message, clock, signal);
      const now = isoTime(clock.now());
      const { failing, lost } = this.delivery;
      if (!failure) {
        this.delivery = { deliveredAt: now, lost };
        logger.debug(about, 'a webhook took a message');
        return settled(message.events);
      }
      if (signal.aborted) return;
      const { cause, final, retryAfterMs = 0 } = failure;
      if (failing?.cause !== cause) logger.warn({ ...about, cause }, 'a webhook fails');
      this.delivery = { ...this.delivery, failing: { since: failing?.since ?? now, cause } };
      if (final || tries === TRIES) {
        this.delivery.lost = { count: (lost?.count ?? 0) + message.events.length, at: now };
        logger.warn({ ...about, cause }, 'gave up on a message to a webhook');
        return settled(message.events);
      }
      await pause(clock, Math.max(backoffMs(RETRY, tries - 1), Math.min(retryAfterMs, RETRY.maxMs)), signal);
    }
  }
}
