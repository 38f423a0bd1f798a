import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@/lib/kube/errors';

// Only ends a hang, so it allows for a slow and busy machine.
const LIMIT_MS = 150_000;
const POLL_MS = 100;

/** Polls until `check` gives something truthy. A check that throws counts as "not yet". */
export async function waitFor<T>(what: string, check: () => Promise<T> | T): Promise<NonNullable<T>> {
  const deadline = Date.now() + LIMIT_MS;
  let lastError = '';
  while (Date.now() < deadline) {
    try {
      const value = await check();
      if (value) return value;
    } catch (error) {
      lastError = ` (${messageOf(error)})`;
    }
    await sleep(POLL_MS);
  }
  throw new Error(`Gave up waiting for ${what}${lastError}`);
}
