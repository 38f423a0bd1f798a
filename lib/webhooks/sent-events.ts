import { createHash } from 'node:crypto';
import { MINUTE_MS } from '@/lib/model/common/clock';
import type { WebhookEvent } from './event';

/** What comes back sooner than this is not news: a queue that flaps, or a budget just after a restart. */
export const FORGET_MS = 10 * MINUTE_MS;

interface Entry {
  /** It was delivered or given up on. Otherwise it waits in the outbox. */
  settled: boolean;
  goneAt?: number | undefined;
}

/** Short, as it is stored, and it tells a reader of the Lease no names. */
function hashOf({ key }: WebhookEvent): string {
  return createHash('sha256').update(key).digest('base64url').slice(0, 8);
}

/** Which of the events that hold now one webhook has already had. */
export class SentEvents {
  private readonly entries = new Map<string, Entry>();

  /** Takes all that hold now, and gives those that are new. */
  takeNew(current: WebhookEvent[], now: number): WebhookEvent[] {
    const byHash = new Map(current.map((event) => [hashOf(event), event]));
    const before = [...this.entries];
    this.entries.clear();
    const known = new Map(before.filter(([, { goneAt = now }]) => now - goneAt < FORGET_MS));
    const news = [...byHash].filter(([hash]) => !known.has(hash)).map(([, event]) => event);
    for (const hash of byHash.keys()) this.entries.set(hash, { settled: known.get(hash)?.settled ?? false });
    for (const [hash, { settled, goneAt = now }] of known)
      if (!byHash.has(hash)) this.entries.set(hash, { settled, goneAt });
    return news;
  }

  settle(events: WebhookEvent[]): void {
    for (const event of events) {
      const entry = this.entries.get(hashOf(event));
      if (entry) entry.settled = true;
    }
  }

  /** In the order in which `takeNew` got them, and then those that have gone. */
  settled(): string[] {
    return [...this.entries].flatMap(([hash, { settled }]) => (settled ? hash : []));
  }

  /** On taking over. What was never settled becomes new again. */
  adopt(hashes: string[]): void {
    const all = [...this.settled(), ...hashes];
    this.entries.clear();
    for (const hash of all) this.entries.set(hash, { settled: true });
  }
}
